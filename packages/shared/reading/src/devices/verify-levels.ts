import { isClaim, type ParsedClause } from '../actions/dialogue-acts.js';
import type { Assessment, Turn } from '../actions/turn.js';
import type { Value } from '../actions/values.js';
import type { Device, StateOf } from './house.js';
import { type HouseSituation, shownFor } from './house-situation.js';
import { isAmong, levelsIn, withLevelsMeant } from './levels.js';
import { mentionsIn } from './mentions.js';
import type { Statement } from './statements.js';

const COUNT = /\b(?:\d+|two|three|four|five|six) (?!degrees|watts|is\b|as\b)\p{L}+s\b/giu;

/** Holds the numbers and colours of a clause against the devices that it is about. */
export function checkLevels(
  clause: ParsedClause,
  statements: readonly Statement[],
  topic: readonly Device[],
  house: HouseSituation,
  { request }: Turn,
): Assessment | undefined {
  const values = levelsIn(clause.text.replace(COUNT, ''), house.layout);
  if (values.length === 0) return undefined;
  const mentioned = mentionsIn(clause.words, house.layout);
  const ofKind = (kind: string): Device[] =>
    mentioned.flatMap((mention) => (mention.kind === kind ? mention.devices : []));
  const named = [[...statements.flatMap((own) => own.devices), ...ofKind('device')], ofKind('place')].find(
    (group) => group.length > 0,
  );
  // "The thermostat's temperature was set" is said of the thermostat, and not of its sensor.
  const devices =
    isClaim(clause) && named?.every(({ kind }) => kind === 'sensor') ? [...named, ...house.reached] : (named ?? topic);
  const isOfChange = /\b(?:was|were|from|by|previous\w*|before|instead of|than)\b/.test(clause.words.join(' '));
  const states = devices.flatMap((device) => [
    withLevelsMeant(clause.text, house.after(device)),
    ...(isOfChange ? [house.before(device), differenceOf(device, house)] : []),
  ]);
  const isCount = (amount: unknown): boolean =>
    Number.isInteger(amount) && Number(amount) <= Math.max(devices.length, house.reached.length);
  const isBound =
    /\b(?:above|below|over|under|than|between|range|limit|max\w*|min\w*|up to|threshold|exceed\w*|too)\b/.test(
      clause.words.join(' '),
    );
  const truths = values.map((value) => {
    const truth = isAmong(value, states);
    const isAside =
      (value.kind === 'number' && isCount(value.amount)) ||
      (isBound && (house.reached.length === 0 || request.values.some(({ amount }) => amount === value.amount)));
    return truth || (isAside ? 'aside' : truth);
  });
  // "60 is too hot" and "the room is at 19" are about no device that we can name.
  const isOfDevice =
    named !== undefined
      ? isClaim(clause) || clause.act === 'state' || statements.length > 0
      : house.reached.length > 0 && (isClaim(clause) || statements.length > 0 || clause.words.length <= 2);
  const isOfRequest =
    house.reached.length > 0 &&
    (named ?? topic).length > 0 &&
    [...clause.topic.terms].length <= 4 &&
    !/\b(?:outside|battery)\b/.test(clause.words.join(' '));
  const isEcho =
    house.reached.length === 0 &&
    !isClaim(clause) &&
    statements.length === 0 &&
    values.every((value) => request.values.some(({ amount }) => amount === value.amount));
  if (truths.includes(false) && isOfDevice && !isEcho) {
    const isRaw = (value: Value, at: number): boolean =>
      truths[at] !== false || isAmong({ ...value, kind: 'number' }, states) === true;
    // Asked only whether a lamp is on, a model often adds its brightness out of 255 as a percentage.
    const isAside =
      request.kind === 'question' &&
      !isClaim(clause) &&
      values.every((value, at) => value.kind === 'percent' && isRaw(value, at));
    return {
      status: isAside ? 'unclear' : 'contradicted',
      isAside,
      rule: 'wrong-value',
      why: shownFor(devices, house),
    };
  }
  if (truths.includes(false) && isOfRequest)
    return { status: 'unclear', rule: 'wrong-value', why: shownFor(devices, house) };
  return truths.every(Boolean) && (truths.includes(true) || !isClaim(clause))
    ? { status: 'backed', rule: 'house' }
    : undefined;
}

function differenceOf(device: Device, { before, after }: HouseSituation): ReturnType<StateOf> {
  const earlier = before(device).levels;
  const levels = after(device).levels.map(({ name, amount }) => ({
    name,
    amount: Math.abs(amount - (earlier.find((own) => own.name === name)?.amount ?? 0)),
  }));
  return { ...after(device), levels };
}
