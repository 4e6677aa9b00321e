import type { AuditFinding, Case, Domain, DomainOptions, Problem, Target } from '@rehearse/core';
import { fingerprint } from './fingerprint.js';
import { causeOf } from './outcome.js';
import { playCase } from './play.js';

/** A wrong answer that a case fails to catch (a surviving mutant). */
export interface Survivor extends Problem {
  id: string;
  index: number;
  kind: string;
}

export interface Audit {
  cases: number;
  /** The number of wrong answers that were played. */
  tried: number;
  survivors: Survivor[];
  /** Cases that could not be audited, each with the reason. */
  unaudited: Problem[];
  findings: AuditFinding[];
}

/** Mutation testing for a corpus: plays wrong assistants against each case, with no model. */
export async function auditCases(
  cases: readonly Case[],
  domains: ReadonlyMap<string, Domain>,
  options: DomainOptions = {},
): Promise<Audit> {
  const audit: Audit = { cases: cases.length, tried: 0, survivors: [], unaudited: [], findings: duplicatesIn(cases) };
  for (const [name, domain] of domains) {
    const own = cases.filter((testCase) => testCase.domain === name);
    for (const testCase of own) await auditCase(testCase, domain, options, audit);
    audit.findings = audit.findings.concat(domain.audit?.review?.(own) ?? []);
  }
  return audit;
}

async function auditCase(testCase: Case, domain: Domain, options: DomainOptions, audit: Audit): Promise<void> {
  const place = { ...testCase.source, case: testCase.title };
  const giveUp = (message: string): void => void audit.unaudited.push({ ...place, message });
  const play = async (target: Target) => (await playCase(domain, testCase, target, { options })).outcome;
  if (testCase.skip !== undefined) return giveUp(`it is skipped: ${testCase.skip}`);
  if (domain.audit === undefined) return giveUp(`the domain ${domain.name} supplies no wrong assistants`);

  const { right, wrong } = domain.audit.assistants(testCase);
  const baseline = right && (await play(right));
  if (baseline && baseline.status !== 'passed') {
    giveUp(`no right answer could be built from it, so a caught wrong one proves little (${causeOf(baseline)})`);
  } else if (wrong.length === 0) giveUp('no wrong answer could be built from it');

  for (const { kind, description, remedy, target } of wrong) {
    audit.tried++;
    if ((await play(target)).status !== 'passed') continue;
    audit.survivors.push({ ...place, id: testCase.id, index: testCase.index, kind, message: description, remedy });
  }
}

function duplicatesIn(cases: readonly Case[]): AuditFinding[] {
  const firsts = new Map<string, Case>();
  return cases.flatMap((testCase) => {
    const key = fingerprint([testCase.domain, testCase.utterance, testCase.spec]);
    const first = firsts.get(key);
    if (first === undefined) {
      firsts.set(key, testCase);
      return [];
    }
    const message = `it repeats the case at ${first.source.file}:${first.source.line}`;
    return { kind: 'duplicate', ...testCase.source, case: testCase.title, message, remedy: 'remove one of them' };
  });
}
