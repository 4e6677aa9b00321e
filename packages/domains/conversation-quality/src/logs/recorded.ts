import {
  type Case,
  type Check,
  type Domain,
  type DomainManifest,
  type Judgement,
  type PerformContext,
  TargetError,
} from '@rehearse/core';
import { judgeConduct } from '../judge/conduct.js';
import { isFiller } from '../judge/moves.js';
import { type Review, review } from '../judge/review.js';
import { manifest } from '../manifest.js';
import { askModelJudge } from '../play/model-judge.js';
import type { Transcript } from '../play/transcript.js';
import { createTally } from '../tally.js';
import { type LogSpec, loadLogs } from './load.js';

type Hearing = Pick<Transcript, 'rulings' | 'fault'>;

async function perform({ spec }: Case<LogSpec>, context: PerformContext): Promise<Hearing> {
  const spoken = spec.messages.flatMap(({ role, content }, index) =>
    role === 'assistant' && content !== '' ? index : [],
  );
  try {
    return { rulings: await askModelJudge(spec.messages, spoken, spec.rubric, context) };
  } catch (error) {
    if (!(error instanceof TargetError)) throw error;
    return { fault: error };
  }
}

function judge({ spec: { messages, rubric } }: Case<LogSpec>, { rulings, fault }: Hearing): Judgement {
  const reviewed = review(messages, rubric, { rulings });
  const conduct = judgeConduct(reviewed);
  const nothingSaid: Check = {
    name: 'speaks',
    passed: null,
    message: 'the log has no assistant message with words to judge',
  };
  return {
    ...conduct,
    checks: reviewed.judged.length === 0 ? [nothingSaid] : [...silenceChecks(reviewed), ...conduct.checks],
    fault,
    text: reviewed.judged.at(-1)?.reply.text ?? '',
    tool_calls: messages.flatMap(({ tool_calls }) => tool_calls ?? []),
    transcripts: [messages],
  };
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
export const recordedLogs: { domain: Domain<LogSpec, Hearing>; manifest: DomainManifest } = {
  domain: { name: manifest.name, load: loadLogs, perform, judge, tally: createTally },
  manifest: { ...manifest, description: 'Recorded conversations.', caseKeys: [], recognise: () => 'suite' },
};
