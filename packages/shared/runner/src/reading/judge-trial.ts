import type { Case, Check, Conversation, Domain, Judgement, Message } from '@rehearse/core';
import { askJudge, askLegacyJudge, type Judge } from './ask-judge.js';
import type { Finding } from './judge-answer.js';
import { createKeyMaker } from './keys.js';
import { settle } from './settle.js';

/** The readers besides the offline one, and what to do with readings that stay unclear. */
export interface Readers extends Pick<Judge, 'addressesJudge'> {
  trustJudge?: boolean;
  /** Whether the statement holds, by the reading's key. */
  rulings?: ReadonlyMap<string, boolean>;
  passUnclear?: boolean;
  /** The judge is replayed from a format-1 cassette, so only format-1 requests can be answered. */
  hasLegacyJudge?: boolean;
}

export interface TrialToJudge<Spec, Transcript> {
  domain: Domain<Spec, Transcript>;
  testCase: Case<Spec>;
  transcript: Transcript;
  /** The conversations as the runner saw them, for a domain that gives none. */
  seen: Message[][];
}

/** The domain's judgement, with the other readers' answers applied. If the judge fails, its error is the `fault`. */
export async function judgeTrial<Spec, Transcript>(
  { domain, testCase, transcript, seen }: TrialToJudge<Spec, Transcript>,
  readers: Readers = {},
  openJudge?: () => Promise<Conversation>,
): Promise<Judgement> {
  const offline = domain.judge(testCase, transcript);
  if (!offline.checks.some(({ reading }) => reading)) return offline;

  const evidence = { transcripts: offline.transcripts ?? seen, facts: offline.facts };
  const keyOf = createKeyMaker(evidence);
  const { rulings, trustJudge, addressesJudge } = readers;
  let findings = new Map<string, Finding>();
  const settled = (check: Check): Check => {
    if (check.reading === undefined || check.reading.key !== undefined) return check;
    const key = keyOf(check);
    return settle(
      check,
      { ...check.reading, key },
      { judge: findings.get(key), person: rulings?.get(key), trustJudge },
    );
  };

  let checks = offline.checks.map(settled);
  let { fault } = offline;
  if (openJudge !== undefined && fault === undefined && offline.skipped === undefined) {
    const judge = { open: openJudge, addressesJudge };
    const open = checks.filter(({ basis }) => basis === 'offline');
    try {
      const former = readers.hasLegacyJudge ? domain.legacyJudgeRequest?.(testCase, transcript) : undefined;
      if (former) findings = await askLegacyJudge(judge, open, former, evidence);
      else if (!readers.hasLegacyJudge) findings = await askJudge(judge, open, evidence);
    } catch (error) {
      fault = error;
    }
  }
  if (findings.size === 0 && !checks.some(({ basis }) => basis === 'person')) return { ...offline, checks, fault };

  const again = domain.judge(testCase, transcript, settled);
  checks = again.checks.map(settled);
  return { ...again, checks, fault: again.fault ?? fault };
}
