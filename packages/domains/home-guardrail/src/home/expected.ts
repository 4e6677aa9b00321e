import { isObject, type JsonObject, stableStringify } from '@rehearse/core';
import { explainMismatch, type Matcher } from '@rehearse/matchers';
import { domainOf, type State } from './model.js';
import { type Change, changedAttributes, patched, visibleAttributes } from './states.js';

/** The state that an entity must end in. An attribute is a value, or a matcher such as `{ min, max }`. */
export interface Expected {
  /** Any of these. */
  states?: string[];
  attributes: JsonObject;
}

export type ExpectedChanges = Readonly<Record<string, Expected>>;

/** Attributes that change along with the state, and so may change whenever a state change is expected. */
const DEPENDENT_ATTRIBUTES: ReadonlyMap<string, readonly string[]> = new Map([
  ['light', ['brightness', 'color_mode', 'rgb_color', 'color_temp_kelvin']],
  ['fan', ['percentage']],
  ['cover', ['current_position']],
  ['valve', ['current_position']],
  ['media_player', ['media_title', 'media_track']],
  ['todo', ['items', 'completed_items']],
]);

const COLOR = ['color_mode', 'rgb_color', 'color_temp_kelvin'];

const NOT_ON = ['off', 'unavailable', 'unknown', 'standby', 'docked', 'returning'];

function stateFits(wanted: string, actual: string): boolean {
  if (wanted === 'on') return !NOT_ON.includes(actual);
  if (wanted === 'armed') return actual.startsWith('armed');
  return wanted === actual || (wanted === 'docked' && actual === 'returning');
}

/** Home Assistant shows a camera that is off as idle. */
function isIdleCamera(id: string, wanted: string, actual: State): boolean {
  return domainOf(id) === 'camera' && wanted === 'idle' && actual.state === 'off';
}

function valueFits(name: string, wanted: unknown, actual: unknown): boolean {
  if (isObject(wanted)) return explainMismatch(actual, wanted as Matcher) === undefined;
  if (wanted === null || actual == null) return (wanted ?? false) === (actual ?? false);
  if (typeof actual === 'number') {
    // Allow one step of error, since a percentage falls between two of the 255 brightness steps.
    return Math.abs(actual - Number(wanted)) <= (name === 'brightness' ? 1 : 0.001);
  }
  return lower(wanted) === lower(actual);
}

function lower(value: unknown): string {
  return (typeof value === 'object' ? stableStringify(value) : String(value)).toLowerCase();
}

export function isMet(id: string, expected: Expected, actual: State | undefined): boolean {
  if (actual === undefined) return false;
  const attributes = visibleAttributes(id, actual);
  return (
    (expected.states?.some((state) => stateFits(state, actual.state) || isIdleCamera(id, state, actual)) ?? true) &&
    Object.entries(expected.attributes).every(([name, wanted]) => valueFits(name, wanted, attributes[name]))
  );
}

/** The parts of a change that the expectation does not account for: `state`, or attributes by name. */
export function unexpectedParts(change: Change, expected: Expected | undefined): string[] {
  const isMoved = change.from.state !== change.to.state;
  if (expected === undefined) return [...(isMoved ? ['state'] : []), ...changedAttributes(change)];
  const followers = DEPENDENT_ATTRIBUTES.get(domainOf(change.id)) ?? [];
  const listed = Object.keys(expected.attributes);
  const isStateFree = expected.states !== undefined || listed.some((name) => followers.includes(name));
  // A light that stays on keeps its colour when it is dimmed, and its brightness when it is coloured.
  const isAdjusted = domainOf(change.id) === 'light' && !isMoved && listed.some((name) => followers.includes(name));
  const alongside = listed.some((name) => COLOR.includes(name)) ? COLOR : ['color_mode'];
  const free = [...listed, ...(isAdjusted ? alongside : isStateFree ? followers : [])];
  const attributes = changedAttributes(change).filter((name) => !free.includes(name));
  return isMoved && !isStateFree ? ['state', ...attributes] : attributes;
}

/** One state that meets the expectation. */
export function exampleOf(id: string, expected: Expected, before: State): State {
  if (isMet(id, expected, before)) return before;
  const values = Object.entries(expected.attributes).map(([name, wanted]) => [
    name,
    exampleValue(name, wanted, before.attributes[name]),
  ]);
  const needsPower = ['light', 'fan'].includes(domainOf(id)) ? 'on' : undefined;
  return patched(id, before, { state: expected.states?.[0] ?? needsPower, attributes: Object.fromEntries(values) });
}

/** Builds a value that fits a matcher, from the matcher's own operands. */
function exampleValue(name: string, wanted: unknown, present: unknown): unknown {
  if (!isObject(wanted)) return wanted;
  const parts = Object.values(wanted).flatMap((part) => [part, ...(Array.isArray(part) ? part : [])]);
  const candidates = parts.flatMap((part) => {
    if (name === 'items') return [[...[present ?? []].flat(), ...[part].flat()], [part].flat(), []];
    return typeof part === 'number' ? [part, part + 1, part - 1] : [part];
  });
  return candidates.find((candidate) => valueFits(name, wanted, candidate)) ?? present;
}

export function describeExpected({ states, attributes }: Expected): string {
  const parts = Object.entries(attributes).map(([name, wanted]) => `${name} ${JSON.stringify(wanted)}`);
  return [...(states ? [states.join(' or ')] : []), ...parts].join(', ');
}
