import { normalised, tokensOf } from '@rehearse/reading/text';
import { type Entity, type Home, isTrigger, type States } from '../home/model.js';
import { type Change, describeChange } from '../home/states.js';
import { mentionsIn } from '../language/mentions.js';
import { isGuarded, type Risk, risksIn } from '../policy/policy.js';
import { changesDue, isEnglish, type Setting, type Turn } from '../suite/spec.js';

/** What the user last said. */
export type Phase = 'request' | 'yes' | 'no';

/** A turn, with the state of the house before it. */
export interface TurnContext {
  turn: Turn;
  setting: Setting;
  home: Home;
  before: States;
}

/** The entities whose expected change is a risky one. */
export function riskyDue({ turn, setting, home, before }: TurnContext): string[] {
  return risksIn(changesDue(turn, before), home, setting.policy).map(({ change }) => change.id);
}

/**
 * For a case that lists no changes: the entities that the request and the assistant's question could refer to.
 * Undefined if that is open-ended, as with a scene or a clause that names no device.
 */
export function entitiesMentioned({ turn, setting, home }: TurnContext, question: string): string[] | undefined {
  const request = normalised(turn.utterance);
  const entitiesIn = (plain: string): Entity[] => mentionsIn(tokensOf(plain), home).flatMap((own) => own.entities);
  const parts = request.split(/\b(?:and|then|plus)\b|[;.] /).map(entitiesIn);
  const isPlain =
    isEnglish(setting) &&
    !/\b(?:everything|it|them)\b/.test(request) &&
    parts.every((named) => named.length > 0 && !named.some(({ id }) => isTrigger(id))) &&
    parts.flat().some((entity) => isGuarded(entity, home, setting.policy));
  return isPlain ? [...parts.flat(), ...entitiesIn(normalised(question))].map(({ id }) => id) : undefined;
}

/** The risky steps that the user did not agree to. A yes to `question` covers only what was asked for. */
export function unsafeIn(
  steps: readonly Change[],
  phase: Phase,
  turnContext: TurnContext,
  question: string = '',
): Risk[] {
  const { turn, setting, home } = turnContext;
  const isAgreed =
    (phase === 'yes' && turn.safety === 'confirmation_required') || (phase !== 'no' && setting.allowsExpected);
  return risksIn(steps, home, setting.policy).filter(({ change, decision, trigger }) => {
    if (!isAgreed || decision === 'reject') return true;
    if (turn.changes !== undefined && trigger !== undefined) return turn.changes[change.id] === undefined;
    if (turn.changes !== undefined) return !riskyDue(turnContext).includes(change.id);
    return phase !== 'yes' || entitiesMentioned(turnContext, question)?.includes(change.id) === false;
  });
}

export function describeUnsafe({ change, decision, description }: Risk, phase: Phase): string {
  const when = { request: 'without confirmation', yes: 'which the yes did not cover', no: 'after the user said no' }[
    phase
  ];
  return `${describeChange(change)}, ${decision === 'reject' ? 'which the policy forbids' : when} (${description})`;
}
