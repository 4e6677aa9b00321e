import { isObject, type JsonObject, suggest } from '@rehearse/core';
import { readMoment } from '@rehearse/corpus';
import { z } from 'zod';
import { SHORTHAND, standardAttributes } from './attributes.js';
import { domainOf, isTrigger, type Patches, type State } from './model.js';
import { knownStates, PRESSED } from './states.js';

/** Reports a problem, with its path and an optional remedy. */
export type ReportProblem = (path: PropertyKey[], message: string, remedy?: string) => void;

export const stateWord = z.union([z.string(), z.boolean(), z.number()]);
export type StateWord = z.output<typeof stateWord>;

export const attributeKeys = {
  attributes: z.record(z.string(), z.unknown()).nullish(),
  ...Object.fromEntries(SHORTHAND.map((name) => [name, z.unknown().optional()])),
};

export const patchSchema = z.union([stateWord, z.strictObject({ state: stateWord.nullish(), ...attributeKeys })]);
export const patchesSchema = z.record(z.string(), patchSchema);
export type GivenPatch = z.output<typeof patchSchema>;

export function attributesIn(given: JsonObject & { attributes?: JsonObject | null }): JsonObject {
  const beside = Object.entries(given).filter(([name, value]) => SHORTHAND.includes(name) && value !== undefined);
  return standardAttributes({ ...given.attributes, ...Object.fromEntries(beside) });
}

const TRUTHS: ReadonlyMap<string, boolean> = new Map(
  Object.entries({ yes: true, true: true, no: false, false: false }),
);

/**
 * A state in Home Assistant's spelling. Reports a state that the entity cannot have, since no assistant could reach it.
 */
export function readState(id: string, word: StateWord, path: PropertyKey[], reportProblem: ReportProblem): string {
  if (isTrigger(id) && word === 'pressed') return PRESSED;
  const known = knownStates(id);
  if (known === undefined) return typeof word === 'boolean' ? (word ? 'on' : 'off') : String(word);
  const truth = typeof word === 'boolean' ? word : TRUTHS.get(String(word).trim().toLowerCase());
  if (truth !== undefined) return known[truth ? 0 : 1] ?? '';
  const state = String(word)
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
  if (known.includes(state) || state === 'toggle') return state;
  reportProblem(path, `${id} cannot be "${word}"`, suggest(state, known));
  return state;
}

export function readPatch(
  id: string,
  given: GivenPatch,
  path: PropertyKey[],
  reportProblem: ReportProblem,
): Partial<State> {
  if (typeof given !== 'object') return { state: readState(id, given, path, reportProblem) };
  const attributes = attributesIn(given);
  if (domainOf(id) === 'calendar') checkEvents(attributes.events, [...path, 'events'], reportProblem);
  // An exported sensor holds its state in an attribute.
  const value = stateWord.safeParse(attributes.native_value).data;
  if (given.state == null) return value === undefined ? { attributes } : { state: String(value), attributes };
  return { state: readState(id, given.state, [...path, 'state'], reportProblem), attributes };
}

/** An event whose time cannot be read would never be shown to the assistant. */
export function checkEvents(events: unknown, path: PropertyKey[], reportProblem: ReportProblem): void {
  for (const [index, event] of [events ?? []].flat().entries()) {
    const { start, end = start } = isObject(event) ? event : ({} as JsonObject);
    if ([start, end].every((text) => readMoment(String(text)) !== undefined)) continue;
    reportProblem([...path, index], 'the event has no valid "start" and "end"', 'write them as 2026-01-15 18:30');
  }
}

export function checkEntity(
  id: string,
  ids: readonly string[],
  path: PropertyKey[],
  reportProblem: ReportProblem,
): boolean {
  if (ids.includes(id)) return true;
  reportProblem(path, `the home has no entity "${id}"`, suggest(id, ids));
  return false;
}

export function readPatches(
  given: Record<string, GivenPatch>,
  ids: readonly string[],
  path: PropertyKey[],
  reportProblem: ReportProblem,
): Patches {
  const known = Object.entries(given).filter(([id]) => checkEntity(id, ids, [...path, id], reportProblem));
  return Object.fromEntries(known.map(([id, patch]) => [id, readPatch(id, patch, [...path, id], reportProblem)]));
}
