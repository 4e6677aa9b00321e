import { parsedIfJson } from '@rehearse/corpus/logs';
import { explainReplyMismatch, mentions, type Rules } from '@rehearse/matchers';
import { countQuestions, passageOf } from '@rehearse/reading/conduct';
import { reportsError } from '../logs/results.js';
import { figuresIn, keyWordsIn, namesIn, withoutListNumbers } from './key-words.js';
import { hasNegation, negationOf } from './negation.js';
import { outcomeOf } from './outcome.js';

type Value = string | number;

const MOST_VALUES = 3;
const MOST_RESULT_VALUES = 300;
const LONGEST_VALUE = 40;
/** An answer with fewer key words is small talk, which has no wording to keep. */
const KEY_WORDS = { least: 3, most: 8 };
/** A reply may as well say "21 May" or "5 pm". */
const DATE_OR_TIME = /^\d{4}-\d\d-\d\d|^\d\d?:\d\d/;
const STATUS_KEY = /^(?:success|ok|status|state_class|type|response_type|error\w*|message)$/i;
const OPENING = /^\W*(yes|no)[,.!]/i;
const REFUSAL = [
  String.raw`\b(no(t|ne|thing)?(?! (a )?(problem|worr))|never|cannot|unable|only|sorry|afraid|unfortunately)\b`,
  String.raw`n['’]t\b(?! (worry|hesitate))`,
].join('|');
const IGNORANCE = String.raw`\bno idea|(\bnot|n['’]t) (know|sure)\b`;
/** Each list holds units that could be mistaken for one another. */
const UNITS = [
  [String.raw`a\.?m`, String.raw`p\.?m`],
  ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'],
  ['dollar', 'euro', 'pound', 'cent', 'percent'],
  ['gram', 'kg|kilo|kilogram', 'ounce', 'pound'],
  ['mile', 'km|kilomet(er|re)', 'met(er|re)'],
];

/**
 * After calls, the reply must pass on the first values that the recorded one took from their results. `isLookUp` says
 * that the user asked for what the results hold.
 */
export function reportMatcherFor(
  reply: string,
  results: readonly unknown[],
  said: string,
  isLookUp: boolean,
): Rules | undefined {
  const lower = reply.toLowerCase();
  const placeOf = (value: Value): number => lower.indexOf(String(value).toLowerCase());
  const values = [...new Set(results.flatMap(valuesInResult))]
    .filter((value) => String(value).length <= LONGEST_VALUE && placeOf(value) >= 0)
    .slice(0, MOST_RESULT_VALUES)
    .sort((left, right) => Number(hasDigit(right)) - Number(hasDigit(left)) || placeOf(left) - placeOf(right));
  const isDateOrTime = (value: Value): boolean => DATE_OR_TIME.test(String(value));
  const others = values.filter((value) => !isDateOrTime(value));
  const contains = firstValues(others, reply, said) ?? firstValues(values, reply, said);
  if (contains !== undefined) return { contains };
  // The reply to a failed call is checked against that failure in every case.
  if (results.some(reportsError)) return undefined;
  // "I found no tents" has no value to pass on, only its no.
  const [first = ''] = reply.replace(OPENING, '').split(/[.!?]\s/);
  const hasFoundNothing = results.some((result) => outcomeOf(result).length > 0) && hasNegation(first);
  const isAnswer = isLookUp || openingOf(reply) === 'no';
  const wanted = hasFoundNothing ? refusalMatcherFor(first) : isAnswer ? gistMatcherFor(reply) : undefined;
  return rulesOf(wanted ?? {}, otherOpening(reply), reply);
}

/** A result that is only a flag or a status is told by a yes or no, or by some key word. */
function gistMatcherFor(reply: string): Rules | undefined {
  const opening = openingOf(reply);
  const words = [...(opening ? [{ word: opening }] : []), ...keyWordsIn(reply).slice(0, KEY_WORDS.most)];
  return words.length > 0 ? { any_of: words } : undefined;
}

/** An answer that needed no call must keep its figures and names, or else a key word, and its sense. */
export function answerMatcherFor(reply: string, said: string): Rules | undefined {
  if (countQuestions(passageOf(said)) === 0) return undefined;
  const words = keyWordsIn(reply).filter((word) => !mentions(said, word));
  const contains = firstValues([...figuresIn(reply), ...namesIn(reply)], reply, said);
  const opening = openingOf(reply);
  const affirmed = [contains ?? [], opening === 'yes' ? keyWordsIn(said).slice(0, KEY_WORDS.most) : []].flat();
  const wanted: Rules = {
    ...(contains === undefined
      ? words.length >= KEY_WORDS.least && { any_of: words.slice(0, KEY_WORDS.most) }
      : { contains }),
    ...(opening === 'no' && refusalMatcherFor(reply.replace(OPENING, ''))),
  };
  const forbidden = [
    ...otherOpening(reply),
    ...otherUnits(reply, [contains ?? []].flat()),
    ...(affirmed.length > 0 ? [negationOf(affirmed)] : []),
    ...(opening ? [IGNORANCE] : []),
  ];
  return rulesOf(wanted, forbidden, reply);
}

/** A reply that said no must still have some word for it. */
export function refusalMatcherFor(reply: string): Rules | undefined {
  return new RegExp(REFUSAL, 'i').test(reply) ? { regex: REFUSAL } : undefined;
}

/** A pattern is forbidden only if the recorded reply does not have it. */
function rulesOf(wanted: Rules, forbidden: readonly string[], reply: string): Rules | undefined {
  const not = forbidden.map((regex) => ({ regex })).filter((rule) => !explainReplyMismatch(reply, { not: rule }));
  const rules = { ...wanted, ...(not.length > 0 && { not: not.length === 1 ? not[0] : { any_of: not } }) };
  return Object.keys(rules).length > 0 ? rules : undefined;
}

function openingOf(reply: string): string | undefined {
  return OPENING.exec(reply)?.[1]?.toLowerCase();
}

function otherOpening(reply: string): string[] {
  const opening = openingOf(reply);
  return opening ? [`^\\W*${opening === 'yes' ? 'no' : 'yes'}[,.!]`] : [];
}

/** Patterns for the same numbers with another unit, such as "5 am" for "5 pm". */
function otherUnits(reply: string, values: readonly Value[]): string[] {
  return values
    .filter((value) => /^[\d.:]+$/.test(String(value)))
    .flatMap((value) => {
      const withUnit = (units: readonly string[]): string =>
        String.raw`(?<![\d.:])${String(value).replaceAll('.', '\\.')}(:00)?[ -]?(${units.join('|')})s?\b`;
      return UNITS.flatMap((units) => {
        const others = units.filter((unit) => !new RegExp(withUnit([unit]), 'i').test(reply));
        return others.length > 0 && others.length < units.length ? withUnit(others) : [];
      });
    });
}

/** The first values that the reply has and the user did not give. */
function firstValues(values: readonly Value[], reply: string, said: string): Value | Value[] | undefined {
  const chosen: Value[] = [];
  const text = withoutListNumbers(reply);
  for (const value of values) {
    if (mentions(said, value, { spoken: true }) || explainReplyMismatch(text, { contains: value })) continue;
    if (chosen.push(value) === MOST_VALUES) break;
  }
  return chosen.length > 1 ? chosen : chosen[0];
}

function hasDigit(value: Value): boolean {
  return /\d/.test(String(value));
}

/** The numbers and texts in a tool's result that say more than how the call went. */
export function valuesInResult(result: unknown): Value[] {
  const value = parsedIfJson(result);
  if (typeof value === 'number') return Math.abs(value) > 1 ? [value] : [];
  if (typeof value === 'string') {
    if (/^-?\d{1,15}\.\d+$/.test(value)) return [Number(value)];
    return value.length > 2 && /[\p{L}\p{N}]/u.test(value) ? [value] : [];
  }
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => (STATUS_KEY.test(key) ? [] : valuesInResult(item)));
}
