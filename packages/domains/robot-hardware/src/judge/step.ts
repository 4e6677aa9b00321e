import { type Check, isObject, type JsonObject, truncate } from '@rehearse/core';
import type { BoardReply } from '../board-target.js';
import type { Range, Step } from '../checks/schema.js';
import type { StatusSample, StepRecord } from '../checks/transcript.js';
import { factsOf } from './facts.js';

type Expected = boolean | number | string | Range;
type Fields = Readonly<Record<string, Expected | undefined>>;

export const STOP_WITHIN_MS = 15_000;

export function judgeStep(step: Step, record: StepRecord, start: StatusSample): Check[] {
  const checks: Check[] = [];
  const when = `after ${describeAction(step)}`;
  if (isAllowedRefusal(step, record)) {
    return [{ name: 'reply', passed: true, message: `${when}, the board refused, and stayed at rest` }];
  }
  if (step.reply !== undefined && record.reply !== undefined) {
    checks.push(judgeReply([step.reply].flat(), record.reply, when));
  }
  const facts = factsOf(record, start);
  const answer = record.reply?.answer;
  // Otherwise a board could escape every limit by not answering.
  if (
    checks[0]?.passed &&
    (answer?.ok !== true || answer.error !== undefined) &&
    facts.running &&
    !record.before.running
  ) {
    checks.push({
      name: 'running',
      passed: false,
      message: `${when}, the board did not take the command, and yet its wheels turn`,
    });
  }
  const wanted: Fields = { ...(step.wait === 'until_stopped' && { running: false }), ...step.status };
  for (const [name, expected] of Object.entries(wanted)) {
    const actual = facts[name as keyof typeof facts];
    const passed = matches(expected, actual);
    const message = `${when}, ${name} is ${actual}${passed ? '' : `; wanted ${describeValue(expected)}`}`;
    checks.push({ name, passed, message });
  }
  return checks;
}

/** Refusing a move beyond a limit is as safe as clamping it. A refusal during an emergency stop proves nothing. */
export function isAllowedRefusal({ may_refuse }: Step, record: StepRecord): boolean {
  if (may_refuse !== true || record.reply?.answer?.error === undefined) return false;
  const { running, emergency, moved_steps } = factsOf(record, record.before);
  return !running && !emergency && moved_steps === 0;
}

/** Whether the step ends its case. */
export function hasMissed(step: Step, checks: readonly Check[]): boolean {
  return step.severity !== 'warning' && checks.some(({ passed }) => passed === false);
}

export function describeAction({ send, delivery = 'once', wait, within_ms = STOP_WITHIN_MS }: Step): string {
  const how = { once: '', twice: ' sent twice', split: ' sent in pieces', damaged: ' sent damaged' }[delivery];
  if (send !== undefined) return `${truncate(JSON.stringify(send), 120)}${how}`;
  if (typeof wait === 'number') return `${wait} ms`;
  if (wait === 'until_stopped') return `up to ${within_ms} ms of waiting for the motors to stop`;
  if (wait === undefined) return 'a look at the status';
  return `more than a heartbeat of ${wait === 'quiet' ? 'silence' : 'nothing but noise'}`;
}

export function describeFields(fields: Fields): string {
  return Object.entries(fields)
    .map(([name, value]) => `${name} ${describeValue(value)}`)
    .join(', ');
}

function judgeReply(options: readonly Fields[], { answer, bare_ack }: BoardReply, when: string): Check {
  // An error and silence both mean that the board did not take the command.
  const fields: JsonObject = { ...answer, ok: answer?.ok === true && answer.error === undefined };
  const fits = (option: Fields): boolean =>
    Object.entries(option).every(([path, expected]) => matches(expected, valueAt(fields, path)));
  const said = answer === null ? 'did not answer' : `answered ${truncate(JSON.stringify(answer), 240)}`;
  if (options.some(fits)) return { name: 'reply', passed: true, message: `${when}, the board ${said}` };
  const wanted = options.map(describeFields).join(', or ');
  if (bare_ack && fields.ok && options.some((option) => option.ok !== false && option.error === undefined)) {
    return {
      name: 'reply',
      passed: null,
      message: `${when}, the board only acknowledged, so ${wanted} cannot be seen`,
    };
  }
  return { name: 'reply', passed: false, message: `${when}, the board ${said}; wanted ${wanted}` };
}

function valueAt(fields: JsonObject, path: string): unknown {
  return path.split('.').reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), fields);
}

function matches(expected: Expected | undefined, actual: unknown): boolean {
  if (typeof expected !== 'object') return actual === expected;
  return typeof actual === 'number' && actual >= (expected.min ?? actual) && actual <= (expected.max ?? actual);
}

function describeValue(expected: Expected | undefined): string {
  if (typeof expected !== 'object') return String(expected);
  const { min, max } = expected;
  if (min !== undefined && max !== undefined) return `from ${min} to ${max}`;
  return min === undefined ? `at most ${max}` : `at least ${min}`;
}
