import { isDeepStrictEqual } from 'node:util';
import { groupBy, isObject, type JsonObject, stableStringify } from '@rehearse/core';
import { comparableAnswer, type RecordedConversation, type Step, takeOf } from './data.js';
import { wordsOf } from './requests.js';

type Take = readonly RecordedConversation[];

export function isWhole({ unfinished, steps }: RecordedConversation): boolean {
  return !unfinished && steps.every((step) => step.error === undefined);
}

/** Conversations without a take id are identified by their first words. */
function keyOf(conversation: RecordedConversation): string {
  return takeOf(conversation) + (conversation.take === '' ? wordsOf(conversation.steps[0]?.request) : '');
}

function caseOf({ target, take }: RecordedConversation): string {
  return JSON.stringify([target, take]);
}

/** The calls and changes to devices, in order. */
function actionsOf(take: Take): string[] {
  const inStep = ({ action, reply }: Step): unknown[] => {
    if (action === 'read_changes') return ((reply ?? []) as JsonObject[]).map(({ id, state }) => [id, state]);
    if (!isObject(reply)) return [];
    const calls = [reply.tool_calls ?? [], reply.executed ?? []].flat() as JsonObject[];
    return calls.map((call) => [call.name, call.arguments]);
  };
  return take.flatMap(({ steps }) => steps.flatMap(inStep)).map((action) => stableStringify(action));
}

/** An incomplete take does not replace a complete one, unless it made a new action that a replay must show. */
function replaces(latest: Take, earlier: Take): boolean {
  if (latest.every(isWhole) || !earlier.every(isWhole)) return true;
  const known = new Set(actionsOf(earlier));
  return actionsOf(latest).some((action) => !known.has(action));
}

function isSameStep(left: Step, right: Step | undefined): boolean {
  return (
    right !== undefined &&
    comparableAnswer(left) === comparableAnswer(right) &&
    isDeepStrictEqual(left.request, right.request)
  );
}

/**
 * If the new take matches the old one but stops sooner, as when speech or a helper fails, the old later answers are
 * kept.
 */
function withRestOf(earlier: Take, latest: RecordedConversation[]): RecordedConversation[] {
  const isAsBefore = ({ steps }: RecordedConversation, index: number): boolean =>
    steps.every((step, at) => isSameStep(step, earlier[index]?.steps[at]));
  if (!earlier.every(isWhole) || !latest.every(isAsBefore)) return latest;
  return earlier.map((before, index) => {
    const steps = latest[index]?.steps ?? [];
    return { ...before, steps: [...steps, ...before.steps.slice(steps.length)] };
  });
}

/** Each new take replaces the earlier one. Takes that were not played or not finished this time are kept. */
export function mergeRecordings(
  earlier: RecordedConversation[],
  latest: RecordedConversation[],
): RecordedConversation[] {
  if (latest.length === 0) return earlier;
  const takes = groupBy(earlier, keyOf);
  for (const [key, take] of groupBy(latest, keyOf)) {
    const before = takes.get(key);
    if (before === undefined || replaces(take, before)) takes.set(key, withRestOf(before ?? [], take));
  }
  return [...takes.values()].flat();
}

/**
 * Drops the other trials of each case whose answer has changed. They come from an older assistant, and would make a new
 * failure look flaky on replay.
 */
export function withoutOutdatedTrials(
  earlier: RecordedConversation[],
  latest: RecordedConversation[],
): RecordedConversation[] {
  const before = groupBy(earlier, takeOf);
  const differs = (now: RecordedConversation, old: RecordedConversation): boolean =>
    isWhole(old) &&
    now.steps.some(
      (step, at) => old.steps[at] === undefined || comparableAnswer(step) !== comparableAnswer(old.steps[at]),
    );
  const hasChanged = (now: RecordedConversation): boolean =>
    before.get(takeOf(now))?.every((old) => differs(now, old)) === true;
  const changed = new Set(latest.filter((now) => now.take !== '' && hasChanged(now)).map(caseOf));
  return earlier.filter((conversation) => !changed.has(caseOf(conversation)));
}
