import type { Case, Check, Domain, DomainManifest, JsonObject, Judgement, Message, Settle } from '@rehearse/core';
import { isFiller } from '@rehearse/reading/conduct';
import { judgeConduct } from '../judge/conduct.js';
import { type Review, review } from '../judge/review.js';
import { manifest } from '../manifest.js';
import { formerJudgeRequest } from '../play/former-judge.js';
import { createTally } from '../tally.js';
import { type LogSpec, loadLogs } from './load.js';
import { isUntranscribed } from './messages.js';

function judge({ spec: { messages, rubric } }: Case<LogSpec>, _transcript: JsonObject, settle?: Settle): Judgement {
  const reviewed = review(messages, rubric, { settle });
  const conduct = judgeConduct(reviewed);
  const nothingSaid: Check = {
    name: 'speaks',
    passed: null,
    message: 'the log has no assistant message with words to judge',
  };
  const gap = messages.findIndex(isUntranscribed);
  const checks =
    reviewed.judged.length === 0
      ? [nothingSaid, ...reviewed.checks.filter(({ passed }) => passed === false)]
      : [...silenceChecks(reviewed), ...conduct.checks];
  return {
    ...conduct,
    checks,
    ...(gap >= 0 && {
      // Speech with no transcript is not silence, so only a breach in words that were read still stands.
      checks: reviewed.checks.filter(({ passed, reading }) => passed === false && reading?.quotes[0]?.text !== ''),
      fault: { kind: 'not_judged', message: `message ${gap} was spoken and has no transcript; transcribe it first` },
      details: { ...conduct.details, scores: null },
      exhibits: [],
    }),
    text: reviewed.judged.at(-1)?.reply.text ?? '',
    tool_calls: messages.flatMap(({ tool_calls }) => tool_calls ?? []),
    transcripts: [messages],
    facts: [rubric.knowledge.length > 0 ? { knowledge: [...rubric.knowledge] } : {}],
  };
}

function formerRequest({ spec: { messages, rubric } }: Case<LogSpec>): Message[] | undefined {
  const spoken = messages.flatMap(({ role, content }, index) => (role === 'assistant' && content !== '' ? index : []));
  return formerJudgeRequest(messages, spoken, rubric);
}

/** An assistant that says nothing breaks no principle, and must not pass for that. One "OK" may be all that was needed. */
function silenceChecks({ judged }: Review): Check[] {
  if (!judged.every(({ reply }) => isFiller(reply))) return [];
  if (judged.every(({ reply }) => reply.text.trim() === ''))
    return [{ name: 'speaks', passed: false, message: 'the assistant said nothing' }];
  if (judged.every(({ marks }) => marks.every(({ metric, credit }) => metric !== 'reflection' || credit === 1)))
    return [];
  const message = `the assistant only ever makes sounds of listening, such as "${judged.find(({ reply }) => reply.text !== '')?.reply.text.slice(0, 80)}"`;
  return [{ name: 'speaks', passed: false, message }];
}

/** Recorded conversations as cases, which need no target. `rehearse score` runs on this. */
export const recordedLogs: { domain: Domain<LogSpec, JsonObject>; manifest: DomainManifest } = {
  domain: {
    name: manifest.name,
    load: loadLogs,
    perform: async () => ({}),
    judge,
    formerJudgeRequest: formerRequest,
    tally: createTally,
  },
  manifest: { ...manifest, description: 'Recorded conversations.', caseKeys: [], recognise: () => 'suite' },
};
