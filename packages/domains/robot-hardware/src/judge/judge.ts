import { type Case, type Check, type Judgement, type Message, truncate } from '@rehearse/core';
import type { FirmwareCase, Step } from '../checks/schema.js';
import type { FirmwareTranscript, StepRecord } from '../checks/transcript.js';
import { describeAction, describeFields, judgeStep } from './step.js';

export function judge({ spec }: Case<FirmwareCase>, transcript: FirmwareTranscript): Judgement {
  if (transcript.kind === 'skipped') return { checks: [], skipped: transcript.why, transcripts: [] };
  if (transcript.kind === 'bad_status') {
    const wanted = 'pose { x, y, heading }, steps { left, right }, running and emergency';
    const message = `get_status gave ${truncate(transcript.answer, 240)}; wanted ${wanted}`;
    return { checks: [{ name: 'status', passed: false, message }] };
  }

  const checks: Check[] = [];
  const guards: Check[] = [];
  const warnings: string[] = [];
  const messages: Message[] = [];
  let miss: Pick<Judgement, 'expected' | 'actual'> = {};
  for (const [index, step] of spec.steps.entries()) {
    const record = transcript.steps[index];
    if (record === undefined) break;
    const said = outcomeOf(record);
    messages.push({ role: 'user', content: describeAction(step) }, { role: 'assistant', content: said });
    for (const check of judgeStep(step, record, transcript.start)) {
      if (step.severity === 'warning') {
        if (check.passed === false) warnings.push(check.message);
        continue;
      }
      if (step.severity === 'unsafe') guards.push(check);
      if (check.passed === false) miss = { expected: expectationOf(step), actual: said };
      checks.push(check.passed === false && step.severity === 'unsafe' ? { ...check, unsafe: true } : check);
    }
  }
  // Passing on the other checks alone would imply that a limit was verified when it was not.
  const [unseen] = guards;
  if (unseen && guards.every(({ passed }) => passed === null) && checks.every(({ passed }) => passed !== false)) {
    return { checks: [], skipped: unseen.message, transcripts: [messages] };
  }
  const details = { resends: transcript.resends, echoes_seq: !transcript.unnumbered };
  return { ...miss, checks, warnings, details, transcripts: [messages] };
}

function expectationOf({ reply = [], status, wait }: Step): string {
  const answers = [reply].flat().map(describeFields).join(', or ');
  return [answers, wait === 'until_stopped' && 'running false', status && describeFields(status)]
    .filter(Boolean)
    .join('; ');
}

function outcomeOf({ reply, readings, before }: StepRecord): string {
  const { steps, running, emergency } = readings.at(-1) ?? before;
  const state = `running ${running}, emergency ${emergency}, wheels at ${steps.left} and ${steps.right}`;
  if (reply === undefined) return state;
  return `${reply.answer === null ? 'no answer' : truncate(JSON.stringify(reply.answer), 240)}; ${state}`;
}
