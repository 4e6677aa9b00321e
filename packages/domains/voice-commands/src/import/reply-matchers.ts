import { parsedIfJson } from '@rehearse/corpus/logs';
import { explainReplyMismatch, mentions, type Rules } from '@rehearse/matchers';
import { countQuestions, passageOf } from '@rehearse/reading/conduct';
import { figuresIn, keyWordsIn, namesIn, withoutListNumbers } from './key-words.js';

type Value = string | number;

const MOST_VALUES = 3;
const MOST_RESULT_VALUES = 300;
const LONGEST_VALUE = 40;
/** An answer with fewer key words is small talk, which has no wording to keep. */
const KEY_WORDS = { least: 3, most: 8 };
/** A reply may as well say "21 May" or "5 pm". */
const DATE_OR_TIME = /^\d{4}-\d\d-\d\d|^\d\d?:\d\d/;
const STATUS_KEY = /^(?:success|ok|status|state_class|type|response_type|error\w*|message)$/i;

/** After calls, the reply must pass on the first values that the recorded one took from their results. */
export function reportMatcherFor(reply: string, results: readonly unknown[], said: string): Rules | undefined {
  const lower = reply.toLowerCase();
  const placeOf = (value: Value): number => lower.indexOf(String(value).toLowerCase());
  const values = [...new Set(results.flatMap(valuesInResult))]
    .filter((value) => String(value).length <= LONGEST_VALUE && placeOf(value) >= 0)
    .slice(0, MOST_RESULT_VALUES)
    .sort((left, right) => Number(hasDigit(right)) - Number(hasDigit(left)) || placeOf(left) - placeOf(right));
  const isDateOrTime = (value: Value): boolean => DATE_OR_TIME.test(String(value));
  return (
    containing(
      values.filter((value) => !isDateOrTime(value)),
      reply,
      said,
    ) ?? containing(values, reply, said)
  );
}

/** An answer that needed no call must keep its figures and names, or else a key word, and must not flip a yes or no. */
export function answerMatcherFor(reply: string, said: string): Rules | undefined {
  if (countQuestions(passageOf(said)) === 0) return undefined;
  const words = keyWordsIn(reply).filter((word) => !mentions(said, word));
  const opening = /^\W*(yes|no)[,.!]/i.exec(reply)?.[1]?.toLowerCase();
  const rules: Rules = {
    ...(containing([...figuresIn(reply), ...namesIn(reply)], reply, said) ??
      (words.length >= KEY_WORDS.least && { any_of: words.slice(0, KEY_WORDS.most) })),
    ...(opening && { not: { regex: `^\\W*${opening === 'yes' ? 'no' : 'yes'}[,.!]` } }),
  };
  return Object.keys(rules).length > 0 ? rules : undefined;
}

/** The first values that the reply has and the user did not give. */
function containing(values: readonly Value[], reply: string, said: string): Rules | undefined {
  const chosen: Value[] = [];
  const text = withoutListNumbers(reply);
  for (const value of values) {
    if (mentions(said, value, { spoken: true }) || explainReplyMismatch(text, { contains: value })) continue;
    if (chosen.push(value) === MOST_VALUES) break;
  }
  return chosen.length === 0 ? undefined : { contains: chosen.length === 1 ? chosen[0] : chosen };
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
