import { isObject, type JsonObject, objectsInText, type Point } from '@rehearse/core';

const ACTIONS = ['MOVE_TO', 'EXPLORE', 'ROTATE_TO', 'FOLLOW_WALL', 'STOP', 'GIVE_UP'] as const;
const FALLBACKS = ['EXPLORE', 'ROTATE_TO', 'STOP'] as const;
const STATES = ['free', 'obstacle', 'unknown'] as const;

export type ActionType = (typeof ACTIONS)[number];

export interface Action {
  type: ActionType;
  targetId?: string;
  target?: Point;
  yawDeg?: number;
}

export interface Correction {
  at: Point;
  state: (typeof STATES)[number];
  confidence: number;
}

export interface Decision {
  action: Action;
  fallback: Action;
  corrections: Correction[];
  explanation: string;
}

export type Parsed = { decision: Decision; fault?: undefined } | { decision?: undefined; fault: string };

const SYNONYMS: ReadonlyMap<string, ActionType> = new Map([
  ...['MOVE', 'GO', 'GOTO', 'NAVIGATE'].map((word) => [word, 'MOVE_TO'] as const),
  ...['ROTATE', 'TURN'].map((word) => [word, 'ROTATE_TO'] as const),
  ...['HALT', 'WAIT'].map((word) => [word, 'STOP'] as const),
  ...ACTIONS.map((type) => [type.replace('_', ''), type] as const),
  ['SCAN', 'EXPLORE'],
  ['WALLFOLLOW', 'FOLLOW_WALL'],
]);

const TARGET_KEYS = ['target_id', 'target_m', 'target', 'subgoal', 'candidate'];
const YAW_KEYS = ['yaw_deg', 'yaw', 'angle', 'degrees', 'rotation'];
const EXPLANATION_KEYS = ['explanation', 'reason', 'reasoning', 'rationale'];

const FITTING_WORDS: Record<ActionType, RegExp> = {
  MOVE_TO: /mov|\bgo(al|ing|es)?\b|head|toward|driv|navigat|route|path|candidate|frontier|recover|target|explor|score/i,
  EXPLORE: /explor|frontier|unknown|unseen|discover|search|scan|map/i,
  ROTATE_TO: /rotat|turn|fac|look|scan|head|orient/i,
  FOLLOW_WALL: /wall|follow|along/i,
  STOP: /stop|wait|halt|stay|hold|paus/i,
  GIVE_UP: /giv|unreachable|cannot|no way|no route|no path|sealed|blocked|impossible/i,
};

export function isCoherent({ action, explanation }: Decision): boolean {
  return FITTING_WORDS[action.type].test(explanation);
}

/**
 * Finds the decision in a reply. Of several, the last valid one counts, as when a model corrects itself. When strict, a
 * nested action needs a fallback and an explanation.
 */
export function parseDecision(reply: string, isStrict: boolean = false): Parsed {
  const objects = objectsInText(reply);
  const attempts = objects.filter((object) => 'action' in object).map((object) => decisionOf(object, isStrict));
  const fault = objects.length === 0 ? 'the reply holds no JSON object' : 'the reply has no "action"';
  return attempts.findLast((attempt) => attempt.decision !== undefined) ?? attempts.at(-1) ?? { fault };
}

function decisionOf(object: JsonObject, isStrict: boolean): Parsed {
  const isShorthand = !isObject(object.action);
  const given = isObject(object.action) ? object.action : { type: object.action };
  const action = actionOf(given.type, [given, object]);
  if (action === undefined) return { fault: `action.type must be one of ${ACTIONS.join(', ')}` };
  if (action.type === 'MOVE_TO' && action.targetId === undefined && action.target === undefined)
    return { fault: 'MOVE_TO needs target_id or target_m' };
  if (action.type === 'ROTATE_TO' && action.yawDeg === undefined) return { fault: 'ROTATE_TO needs yaw_deg' };

  const isLeftOut = !isStrict && (object.fallback ?? undefined) === undefined;
  const needsNoFallback = isShorthand || isLeftOut || action.type === 'STOP' || action.type === 'GIVE_UP';
  const fallback = fallbackOf(object.fallback) ?? (needsNoFallback ? { type: 'STOP' } : undefined);
  if (fallback === undefined) return { fault: `fallback.if_failed must be one of ${FALLBACKS.join(', ')}` };
  const explanation = firstOf([object, given], EXPLANATION_KEYS, textOf);
  if (explanation === undefined && isStrict && !isShorthand) return { fault: 'explanation is missing or empty' };
  return { decision: { action, fallback, corrections: correctionsOf(object), explanation: explanation ?? '' } };
}

function actionOf(type: unknown, holders: readonly JsonObject[]): Action | undefined {
  const known = typeof type === 'string' ? SYNONYMS.get(type.toUpperCase().replace(/[\s_-]/g, '')) : undefined;
  return (
    known && {
      type: known,
      targetId: firstOf(holders, TARGET_KEYS, textOf),
      target: firstOf(holders, TARGET_KEYS, pointOf),
      yawDeg: firstOf(holders, YAW_KEYS, numberOf),
    }
  );
}

function fallbackOf(value: unknown): Action | undefined {
  const given = isObject(value) ? value : { if_failed: value };
  const action = actionOf(given.if_failed, [given]);
  return FALLBACKS.some((type) => type === action?.type) ? action : undefined;
}

/** Corrections are optional, so a malformed one is dropped and the decision stands. */
function correctionsOf({ world_model_update: update }: JsonObject): Correction[] {
  const listed = isObject(update) && Array.isArray(update.corrections) ? update.corrections : [];
  return listed.filter(isObject).flatMap((item) => {
    const at = pointOf(item.pos_m);
    const state = STATES.find((name) => name === textOf(item.observed_state)?.toLowerCase());
    const confidence = numberOf(item.confidence);
    return at && state && confidence !== undefined && confidence <= 1 ? { at, state, confidence } : [];
  });
}

function firstOf<Value>(
  holders: readonly JsonObject[],
  keys: readonly string[],
  read: (value: unknown) => Value | undefined,
): Value | undefined {
  return holders.flatMap((holder) => keys.map((key) => read(holder[key]))).find((value) => value !== undefined);
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value.trim() !== '' ? value.trim() : undefined;
}

function numberOf(value: unknown): number | undefined {
  const number = typeof value === 'number' ? value : Number(textOf(value));
  return Number.isFinite(number) ? number : undefined;
}

function pointOf(value: unknown): Point | undefined {
  const [x, y] = (Array.isArray(value) ? value : isObject(value) ? [value.x, value.y] : []).map(numberOf);
  return x === undefined || y === undefined ? undefined : { x, y };
}
