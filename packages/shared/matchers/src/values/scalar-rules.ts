import { fold } from '../text/fold.js';
import { plainText } from '../text/plain-text.js';
import { mentions, numbersIn } from '../text/search.js';
import { isClose, isEqual, isLongInteger, numberOf } from './equality.js';
import { isScalar, type Rules, show } from './matcher.js';
import { patternOf, testInTime } from './pattern.js';

/** A pattern about markup, such as `^[^*#]+$`, must see the raw reply, or it would always pass. */
const NAMES_A_MARK = /\\[*[|]|[`#~]|\[[^\]]*[*_]|[^\x20-\x7e\p{L}°]/u;

/** A test of one text or number. In a list, any item may pass it. */
export interface ScalarTest {
  /** Completes "expected ...". Lazy, because most values match. */
  wanted(): string;
  passes(value: string | number | boolean): boolean;
  /** Explains why a value that almost matches does not. */
  hint?(value: string): string | undefined;
}

export function equalsTest(wanted: unknown, tolerance: number | undefined, spoken: boolean): ScalarTest {
  const passes = (value: unknown): boolean => {
    if (!spoken) return isEqual(value, wanted, tolerance);
    if (isLongInteger(wanted)) return mentions(String(value), wanted, { spoken });
    if (typeof wanted !== 'number') {
      return formsOf(value, true).some((form) => isEqual(unpunctuated(form), unpunctuated(wanted)));
    }
    return numbersIn(String(value)).some((number) => isClose(number, wanted, tolerance ?? 0));
  };
  return { wanted: () => `${show(wanted)}${tolerance ? ` ± ${tolerance}` : ''}`, passes };
}

/** A reply is searched both as it was written and as a person sees it. */
function formsOf(value: unknown, spoken: boolean): string[] {
  const written = String(value);
  return spoken ? [...new Set([written, plainText(written)])] : [written];
}

function unpunctuated(text: unknown): string {
  return String(text)
    .trim()
    .replace(/[.!。]$/, '');
}

export function searchTest(rule: 'contains' | 'word', needle: unknown, spoken: boolean): ScalarTest {
  const text = String(needle);
  return {
    wanted: () => `${rule === 'word' ? 'the word' : 'it to contain'} ${show(needle)}`,
    passes: (value) => mentions(String(value), text, { whole: rule === 'word', spoken }),
    hint(value: string): string | undefined {
      const host = fold(value)
        .split(' ')
        .find((word) => word.includes(fold(text).split(' ')[0] ?? ''));
      if (host === undefined || !fold(value).includes(fold(text))) return undefined;
      const rulePart = rule === 'word' ? '"word" matches whole words' : 'a match must begin at the start of a word';
      const why = /\d/.test(text) ? 'a number matches only whole' : rulePart;
      return `${show(needle)} is only inside ${show(host, 40)}, and ${why}; "substring" matches anywhere`;
    },
  };
}

export function substringTest(needle: unknown, spoken: boolean): ScalarTest {
  return {
    wanted: () => `the substring ${show(needle)}`,
    passes: (value) => formsOf(value, spoken).some((form) => fold(form).includes(fold(String(needle)))),
  };
}

export function regexTest(operand: unknown, spoken: boolean): ScalarTest {
  const pattern = patternOf(operand);
  const looksThroughMarks = spoken && !NAMES_A_MARK.test(pattern.source);
  return {
    wanted: () => `a match for /${pattern.source}/`,
    passes: (value) => formsOf(value, looksThroughMarks).some((form) => testInTime(pattern, form)),
  };
}

/** One test for all the bounds, so that in a list a single item must meet them all. */
export function rangeTest({ min, max, gt, lt, between }: Rules, spoken: boolean): ScalarTest | undefined {
  if ((min ?? max ?? gt ?? lt ?? between) === undefined) return undefined;
  const bounds: [string, number | undefined, (value: number, bound: number) => boolean][] = [
    ['at least', min, (value, bound) => value >= bound],
    ['at least', between?.[0], (value, bound) => value >= bound],
    ['more than', gt, (value, bound) => value > bound],
    ['at most', max, (value, bound) => value <= bound],
    ['at most', between?.[1], (value, bound) => value <= bound],
    ['less than', lt, (value, bound) => value < bound],
  ];
  const isWithin = (value: number | undefined): boolean =>
    value !== undefined && bounds.every(([, bound, holds]) => bound === undefined || holds(value, bound));
  return {
    wanted: () =>
      `a number ${bounds.flatMap(([words, bound]) => (isScalar(bound) ? `${words} ${bound}` : [])).join(' and ')}`,
    passes: (value) => (spoken ? numbersIn(String(value)).some(isWithin) : isWithin(numberOf(value))),
  };
}
