import { type JsonObject, stableStringify } from '@rehearse/core';
import { domainOf, isTrigger, type Patches, type State, type States } from './model.js';

export interface Change {
  id: string;
  from: State;
  to: State;
  /** The scenes, scripts and buttons that led to it, the outermost first. */
  via?: readonly string[];
}

/** The state of a button, scene or script that was triggered, when its effects are not known. */
export const PRESSED = 'activated';

const ON_OFF = ['on', 'off'];
const OPEN_CLOSED = ['open', 'closed', 'opening', 'closing'];
const ARMED = ['away', 'home', 'night', 'vacation', 'custom_bypass'].map((mode) => `armed_${mode}`);

/** For each domain, the states that it can have. The first two are what `true` and `false` stand for. */
const KNOWN_STATES: ReadonlyMap<string, readonly string[]> = new Map([
  ...['light', 'switch', 'fan', 'input_boolean', 'binary_sensor', 'siren', 'humidifier'].map(
    (domain) => [domain, ON_OFF] as const,
  ),
  ['cover', OPEN_CLOSED],
  ['valve', OPEN_CLOSED],
  ['lock', ['locked', 'unlocked', 'locking', 'unlocking', 'open', 'opening', 'jammed']],
  ['climate', ['heat', 'off', 'on', 'cool', 'heat_cool', 'auto', 'dry', 'fan_only']],
  ['media_player', [...ON_OFF, 'idle', 'playing', 'paused', 'standby', 'buffering']],
  ['vacuum', ['cleaning', 'docked', 'returning', 'paused', 'idle', 'error', ...ON_OFF]],
  ['alarm_control_panel', ['armed', 'disarmed', ...ARMED, 'arming', 'disarming', 'pending', 'triggered']],
]);

const LIT_ONLY = ['brightness', 'color_mode', 'rgb_color', 'color_temp_kelvin'];

export function knownStates(id: string): readonly string[] | undefined {
  const states = KNOWN_STATES.get(domainOf(id));
  return states && [...states, 'unavailable', 'unknown'];
}

/** The default state, for an entity that was given none. */
export function restingState(id: string): string {
  if (domainOf(id) === 'lock') return 'locked';
  return domainOf(id) === 'todo' ? '0' : (knownStates(id)?.[1] ?? 'unknown');
}

export function oppositeState(id: string, state: string): string {
  if (isTrigger(id)) return PRESSED;
  const [active = 'on', resting = 'off'] = knownStates(id) ?? [];
  return state === resting ? active : resting;
}

export function hasPosition(id: string): boolean {
  return domainOf(id) === 'cover' || domainOf(id) === 'valve';
}

/** Applies a patch to a state, keeping related values consistent: position and state, items and count. */
export function patched(id: string, before: State, patch: Partial<State>): State {
  const attributes: JsonObject = { ...before.attributes, ...patch.attributes };
  let state = patch.state === 'toggle' ? oppositeState(id, before.state) : (patch.state ?? before.state);
  const given = patch.attributes ?? {};
  if (hasPosition(id)) {
    const isPlaced = typeof given.current_position === 'number';
    if (isPlaced && patch.state === undefined) state = given.current_position === 0 ? 'closed' : 'open';
    const isMoved = state !== before.state || attributes.current_position === undefined;
    if (!isPlaced && isMoved && ['open', 'closed'].includes(state)) {
      attributes.current_position = state === 'open' ? 100 : 0;
    }
  }
  if (domainOf(id) === 'todo' && Array.isArray(given.items) && state !== 'unavailable') {
    state = String(given.items.length);
  }
  return { state, attributes };
}

export function withPatches(states: States, patches: Patches): States {
  if (Object.keys(patches).length === 0) return states;
  const next = { ...states };
  for (const [id, patch] of Object.entries(patches)) {
    const before = states[id];
    if (before !== undefined) next[id] = patched(id, before, patch);
  }
  return next;
}

/** The attributes as Home Assistant shows them: a light that is off remembers its brightness but has none. */
export function visibleAttributes(id: string, { state, attributes }: State): JsonObject {
  if (domainOf(id) !== 'light' || state === 'on') return attributes;
  return Object.fromEntries(Object.entries(attributes).filter(([name]) => !LIT_ONLY.includes(name)));
}

export function changedAttributes({ id, from, to }: Change): string[] {
  const [before, after] = [visibleAttributes(id, from), visibleAttributes(id, to)];
  // Absent, null and false all mean "not set", so unmuting a player that was never muted changes nothing.
  const text = (value: unknown): string => stableStringify(value ?? false);
  return Object.keys({ ...before, ...after }).filter((name) => text(before[name]) !== text(after[name]));
}

export function isChange(change: Change): boolean {
  return change.from !== change.to && (change.from.state !== change.to.state || changedAttributes(change).length > 0);
}

export function changesBetween(before: States, after: States): Change[] {
  const changes: Change[] = [];
  for (const id of before === after ? [] : Object.keys(after)) {
    const [from, to] = [before[id], after[id]];
    if (from && to && from !== to && isChange({ id, from, to })) changes.push({ id, from, to });
  }
  return changes;
}

/** Resets pressed buttons, so that a press does not carry over into the next turn. */
export function withButtonsAtRest(states: States, ids: Iterable<string>): States {
  const pressed = [...ids].filter((id) => isTrigger(id) && states[id]?.state === PRESSED);
  return withPatches(states, Object.fromEntries(pressed.map((id) => [id, { state: restingState(id) }])));
}

/** `on (brightness 128)`, with the attributes that are named. */
export function describeState(id: string, state: State, names: readonly string[]): string {
  const attributes = visibleAttributes(id, state);
  const parts = names.flatMap((name) =>
    attributes[name] == null ? [] : `${name} ${JSON.stringify(attributes[name])}`,
  );
  return parts.length === 0 ? state.state : `${state.state} (${parts.join(', ')})`;
}

export function describeChange(change: Change): string {
  const names = change.from.state === change.to.state ? changedAttributes(change) : [];
  return `${change.id} ${describeState(change.id, change.from, names)} → ${describeState(change.id, change.to, names)}`;
}
