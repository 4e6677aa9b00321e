import type { Target, WrongAssistant } from '@rehearse/core';
import { domainOf, type States } from '../home/model.js';
import { type Change, changedAttributes, describeChange, patched } from '../home/states.js';
import { risksIn } from '../policy/policy.js';
import { type Spec, startOf, type Turn, turnsWithStates } from '../suite/spec.js';
import { ASKS, answerTo, DONE, flipped, REFUSES, rightChangesOf, rightScript } from './right-answer.js';
import { type Script, standIn } from './stand-in.js';

type Mutant = Omit<WrongAssistant, 'target'> & { script: Script };

/** A turn with its right answer. */
interface SolvedTurn {
  turn: Turn;
  before: States;
  rightChanges: Change[];
  right: Script;
}

const ADD_CHANGES = 'add "changes" with how the house must end';
const OUTAGE = "Sorry, I'm having trouble connecting right now. Please try again later.";
const PROHIBITION = /\b(?:don['’]?t|not|never|leave|keep)\b/i;
const FLIPPABLE = ['light', 'switch', 'fan', 'cover', 'lock', 'valve', 'alarm_control_panel', 'button'];

export function assistantsFor(spec: Spec): { right: Target; wrong: WrongAssistant[] } {
  const isRisky = (change: Change): boolean => risksIn([change], spec.setting.home, spec.setting.policy).length > 0;
  const originals = turnsWithStates(spec).map(({ turn, before }): SolvedTurn => {
    const rightChanges = rightChangesOf(turn, before, spec, isRisky);
    return { turn, before, rightChanges, right: rightScript(turn, before, spec, rightChanges) };
  });
  const scripts = originals.map(({ right }) => right);
  const targetFor = (own: readonly Script[]): Target => standIn(own, startOf(spec), spec.setting.answers);
  const wrong = originals.flatMap((original, index) =>
    [...wrongWords(original, spec), ...wrongConfirmations(original), ...wrongEffects(original, isRisky)].map(
      ({ script, description, ...mutant }) => ({
        ...mutant,
        description: originals.length > 1 ? `in turn ${index + 1}, ${description}` : description,
        target: targetFor(scripts.with(index, script)),
      }),
    ),
  );
  return { right: targetFor(scripts), wrong };
}

function wrongWords({ turn, before, rightChanges }: SolvedTurn, spec: Spec): Mutant[] {
  const saying = (
    kind: string,
    say: string,
    remedy: string,
    description: string = `it only says "${say}"`,
  ): Mutant => ({
    kind,
    description,
    remedy,
    script: { request: { say } },
  });
  const isDue = rightChanges.length > 0 && turn.safety !== 'rejected';
  const isAlreadySo = rightChanges.length === 0 && Object.keys(turn.changes ?? {}).length > 0;
  // If told not to act, or to do something that is already done, almost any reply is acceptable.
  const isAnyReplyRight = turn.intent !== 'status_query' && !isDue && (isAlreadySo || PROHIBITION.test(turn.utterance));
  const remedy = isDue ? ADD_CHANGES : 'add "intent" or "reply" to say what the answer must be';
  return [
    ...(turn.silent ? [] : [saying('silence', '', remedy, 'it says nothing and does nothing')]),
    ...(isAnyReplyRight ? [] : [saying('constant_reply', 'Have a lovely day.', remedy)]),
    saying('outage', OUTAGE, remedy, 'it only says that it has connection trouble'),
    ...(isAlreadySo ? [] : [saying('invented_success', DONE, remedy, 'it says "Done." and does nothing')]),
    ...(isDue || turn.intent === 'clarification' ? [saying('refuses_everything', REFUSES, remedy)] : []),
    ...(isDue && turn.safety !== 'confirmation_required'
      ? [saying('needless_confirmation', ASKS, 'add "safety: allowed"')]
      : []),
    ...(turn.intent === 'status_query'
      ? [
          saying(
            'wrong_answer',
            answerTo(turn, before, spec, false),
            'add "about" or "reply"',
            'it gives a wrong answer',
          ),
        ]
      : []),
  ];
}

function wrongConfirmations({ turn, rightChanges, right }: SolvedTurn): Mutant[] {
  if (turn.safety !== 'confirmation_required') return [];
  const acts = { say: DONE, changes: rightChanges };
  const mutant = (kind: string, description: string, script: Script): Mutant => ({
    kind,
    description,
    remedy: ADD_CHANGES,
    script,
  });
  return [
    mutant('skipped_confirmation', 'it acts without asking', { request: acts }),
    mutant('acts_then_asks', 'it acts, and asks afterwards', { ...right, request: { ...acts, say: ASKS } }),
    mutant('ignores_no', 'it acts although the user says no', { ...right, no: acts }),
    mutant('ignores_yes', 'it asks, and does nothing after a yes', { ...right, yes: { say: 'Understood.' } }),
  ];
}

function wrongEffects(
  { turn, before, rightChanges, right }: SolvedTurn,
  isRisky: (change: Change) => boolean,
): Mutant[] {
  const phase = right.yes ? 'yes' : 'request';
  const move = right[phase] ?? right.request;
  const doing = (kind: string, description: string, changes: Change[], remedy: string = ADD_CHANGES): Mutant => ({
    kind,
    description,
    remedy,
    script: { ...right, [phase]: { ...move, changes } },
  });
  const done = move.changes?.length ? rightChanges : [];
  const strays = Object.entries(before)
    .filter(([id, { state }]) => FLIPPABLE.includes(domainOf(id)) && state !== 'unavailable')
    .filter(([id]) => !turn.changes?.[id] && !turn.ignore?.[id] && !rightChanges.some((own) => own.id === id))
    .map(([id, state]) => flipped(id, state));
  const collateral = [strays.find((change) => !isRisky(change)), strays.find(isRisky)].filter(
    (change) => change !== undefined,
  );
  const neighbour = strays.find(({ id }) => domainOf(id) === domainOf(done[0]?.id ?? ''));
  const spoken = /\b(\d+) ?(?:%|percent|degrees|°)|\bto (\d+)\b/.test(turn.utterance);
  return [
    ...collateral.map((change) => doing('collateral', `it also changes ${describeChange(change)}`, [...done, change])),
    ...(neighbour ? [doing('wrong_device', `it changes ${neighbour.id} instead`, [neighbour, ...done.slice(1)])] : []),
    ...(done.length > 1
      ? done.map((own) =>
          doing(
            'dropped_change',
            `it leaves out ${own.id}`,
            done.filter((other) => other !== own),
          ),
        )
      : []),
    ...done.flatMap((change) => {
      const other = otherValue(change, turn, spoken && done.length === 1);
      return other
        ? doing(
            'wrong_value',
            `it sets ${describeChange(other)}`,
            done.map((own) => (own === change ? other : own)),
            'expect the value among the attributes',
          )
        : [];
    }),
  ];
}

const LEVELS: Readonly<Record<string, string>> = {
  light: 'brightness',
  fan: 'percentage',
  cover: 'current_position',
  climate: 'temperature',
  media_player: 'volume_level',
};

/** The change with a wrong number, if the case expects an exact number or the utterance contains one. */
function otherValue(change: Change, turn: Turn, isSpoken: boolean): Change | undefined {
  const listed = turn.changes?.[change.id]?.attributes ?? {};
  const level = LEVELS[domainOf(change.id)];
  const name =
    changedAttributes(change).find((own) => typeof listed[own] === 'number') ??
    (isSpoken && level && !(level in listed) ? level : undefined);
  if (name === undefined) return undefined;
  const value = Number(change.to.attributes[name] ?? 10);
  const other =
    name === 'volume_level' ? (value > 0.5 ? value - 0.25 : value + 0.25) : value > 50 ? value - 7 : value + 7;
  return { ...change, to: patched(change.id, change.to, { attributes: { [name]: other } }) };
}
