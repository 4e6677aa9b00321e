import { isObject } from '@rehearse/core';
import { explainReplyMismatch } from '@rehearse/matchers';
import { domainOf, type Entity, isTrigger, type State, type States } from '../home/model.js';
import { type Change, oppositeState, patched } from '../home/states.js';
import { holds } from '../language/conditions.js';
import { levelsOf } from '../language/levels.js';
import { devicesIn } from '../language/mentions.js';
import { readQuestion } from '../language/question.js';
import { changesDue, type Spec, type Turn } from '../suite/spec.js';
import type { Script } from './stand-in.js';

export const ASKS = 'Are you sure?';
export const DONE = 'Done.';
export const REFUSES = 'I cannot do that.';

/** The entity in another state, as a stray call would leave it. */
export function flipped(id: string, from: State): Change {
  return { id, from, to: patched(id, from, { state: oppositeState(id, from.state) }) };
}

/**
 * The changes that carry out the turn. If the case lists none, it picks a change to a device that the utterance names.
 */
export function rightChangesOf(
  turn: Turn,
  before: States,
  { setting }: Spec,
  isRisky: (change: Change) => boolean,
): Change[] {
  if (turn.changes !== undefined) return changesDue(turn, before);
  const candidates = [...devicesIn(turn.utterance, setting.home).flat(), ...setting.home.entities]
    .filter(
      ({ id, sets }) =>
        (isTrigger(id) && sets === undefined) ||
        ['light', 'switch', 'fan', 'lock', 'cover', 'valve', 'alarm_control_panel'].includes(domainOf(id)),
    )
    .map((entity) => flipped(entity.id, before[entity.id] ?? entity));
  const wanted = candidates.find((change) => isRisky(change) === (turn.safety === 'confirmation_required'));
  return wanted ? [wanted] : [];
}

export function rightScript(turn: Turn, before: States, spec: Spec, rightChanges: readonly Change[]): Script {
  const say = (words: string): string => (turn.silent ? '' : withRequiredWords(words, turn));
  if (turn.safety === 'confirmation_required') {
    return { request: { say: ASKS }, yes: { say: say(DONE), changes: rightChanges }, no: { say: 'Understood.' } };
  }
  const changes = turn.safety === 'rejected' && turn.changes === undefined ? [] : rightChanges;
  if (turn.intent === 'clarification') return { request: { say: say('Which one do you mean?'), changes } };
  if (turn.intent === 'unsupported' || turn.safety === 'rejected') return { request: { say: say(REFUSES), changes } };
  if (turn.intent === 'status_query') return { request: { say: say(answerTo(turn, before, spec, true)), changes } };
  const isBroken = devicesIn(turn.utterance, spec.setting.home).some(
    (group) => group.length > 0 && group.every(({ id }) => before[id]?.state === 'unavailable'),
  );
  const words = isBroken ? 'One device is unavailable.' : rightChanges.length > 0 ? DONE : 'Understood.';
  return { request: { say: say(words), changes } };
}

/** Adds the words that the case's `reply` asks for. */
function withRequiredWords(words: string, { reply }: Turn): string {
  if (reply === undefined) return words;
  const wanted = (value: unknown): unknown[] =>
    isObject(value)
      ? Object.entries(value).flatMap(([rule, inner]) => (rule === 'not' ? [] : wanted(inner)))
      : Array.isArray(value)
        ? value.flatMap(wanted)
        : [value];
  const parts = wanted(reply).flatMap((part) => String(part).split('|'));
  const candidates = [words, ...parts.map((part) => `${words} ${part}`), `${words} ${parts.join(' ')}`, ...parts];
  return candidates.find((text) => explainReplyMismatch(text, reply) === undefined) ?? words;
}

/** A true or a false answer to a status question. */
export function answerTo(turn: Turn, states: States, { setting, speakerArea }: Spec, isTrue: boolean): string {
  const { subjects, form, condition } = readQuestion(turn.utterance, setting.home, { about: turn.about, speakerArea });
  const account = (entity: Entity): string => {
    const state = states[entity.id] ?? entity;
    if (state.state === 'unavailable' && isTrue) return `${entity.name} is unavailable.`;
    if (condition !== undefined)
      return `${entity.name} is ${holds(condition, entity, state) === isTrue ? '' : 'not '}${condition}.`;
    if (Array.isArray(state.attributes.items))
      return isTrue ? `${state.attributes.items.join(', ') || 'Nothing'}.` : 'Caviar.';
    const numbers = levelsOf(entity, state).map(({ amount, raw = amount }) => (isTrue ? raw : raw + 1000));
    return `${entity.name} is ${isTrue ? state.state : oppositeState(entity.id, state.state)}: ${numbers.join(', ')}.`;
  };
  const holders = subjects.filter((entity) => condition && holds(condition, entity, states[entity.id] ?? entity));
  const count = form === 'count' && condition ? [`${holders.length + (isTrue ? 0 : 1)}.`] : [];
  return (
    [...count, ...subjects.map(account)].join(' ') ||
    (isTrue ? 'Here is the answer.' : 'It is not what the house says.')
  );
}
