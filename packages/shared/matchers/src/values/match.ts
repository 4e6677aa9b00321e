import { countOf, isObject } from '@rehearse/core';
import { withAddressesShown } from '../text/markdown.js';
import { isEqual } from './equality.js';
import { type Fields, isScalar, listOf, type Matcher, own, type Rules, rulesOf, show } from './matcher.js';
import { pairUp } from './pairing.js';
import { equalsTest, rangeTest, regexTest, type ScalarTest, searchTest, substringTest } from './scalar-rules.js';

export interface Miss {
  message: string;
  /** The value is absent. */
  missing?: boolean;
  /** The matcher is for another kind of value, so `not` must not turn this mismatch into a match. */
  inapplicable?: boolean;
}

export interface Subject {
  value: unknown;
  /** What to call it in a message. */
  name: string;
  /** It is a reply, in which numbers may be words. */
  spoken?: boolean;
}

/** The first way in which the value fails a matcher, which must be valid. */
export function findMiss(subject: Subject, matcher: unknown): Miss | undefined {
  const { value } = subject;
  if (Array.isArray(matcher)) return listMiss(subject, matcher);
  const rules = rulesOf(matcher, (key) => isObject(value) && Object.hasOwn(value, key));
  const isAbsent = value === undefined || value === null;
  if (rules.any || (isAbsent && (rules.optional || rules.absent))) return undefined;
  if (rules.absent) return miss(subject, 'it to be left out');
  if (rules.absent === false && isAbsent) return miss(subject, 'a value');

  const each = (operand: unknown, find: (item: unknown) => Miss | undefined): Miss | undefined =>
    operand === undefined ? undefined : firstOf(listOf(operand), find);
  const spoken = subject.spoken === true;
  const range = rangeTest(rules, spoken);
  return (
    (rules.equals === undefined ? undefined : equalsMiss(subject, rules.equals, rules.tolerance)) ??
    (rules.in && inMiss(subject, listOf(rules.in), rules.tolerance)) ??
    each(rules.contains, (needle) => containsMiss(subject, needle)) ??
    (rules.any_of && anyOfMiss(subject, listOf(rules.any_of))) ??
    each(rules.word, (needle) => scalarMiss(subject, searchTest('word', needle, spoken))) ??
    each(rules.substring, (needle) => scalarMiss(subject, substringTest(needle, spoken))) ??
    each(rules.regex, (pattern) => scalarMiss(subject, regexTest(pattern, spoken))) ??
    (range && scalarMiss(subject, range)) ??
    (rules.only === undefined ? undefined : onlyMiss(subject, listOf(rules.only))) ??
    (rules.fields && fieldsMiss(subject, rules.fields)) ??
    (rules.satisfies && satisfiesMiss(subject, rules.satisfies)) ??
    each(rules.all_of, (part) => findMiss(subject, part)) ??
    (rules.not === undefined ? undefined : notMiss(subject, rules.not))
  );
}

function firstOf<Item>(
  items: readonly Item[],
  find: (item: Item, index: number) => Miss | undefined,
): Miss | undefined {
  for (const [index, item] of items.entries()) {
    const found = find(item, index);
    if (found !== undefined) return found;
  }
  return undefined;
}

function miss({ name, value }: Subject, wanted: string, hint?: string): Miss {
  if (value === undefined) return { message: `${name} is missing; expected ${wanted}`, missing: true };
  return { message: `${name} is ${show(value, 200)}; expected ${wanted}${hint ? ` (${hint})` : ''}` };
}

function scalarMiss(subject: Subject, test: ScalarTest): Miss | undefined {
  const items = listOf(subject.value);
  const scalars = items.filter(isScalar);
  if (scalars.some((item) => test.passes(item))) return undefined;
  const hint = scalars.map((item) => test.hint?.(String(item))).find(Boolean);
  return { ...miss(subject, test.wanted(), hint), inapplicable: scalars.length === 0 && items.some(isObject) };
}

function equalsMiss(subject: Subject, wanted: unknown, tolerance?: number): Miss | undefined {
  if (isScalar(wanted)) return scalarMiss(subject, equalsTest(wanted, tolerance, subject.spoken === true));
  const candidates = isObject(wanted) ? listOf(subject.value) : [subject.value];
  return candidates.some((value) => isEqual(value, wanted, tolerance)) ? undefined : miss(subject, show(wanted));
}

function inMiss(subject: Subject, options: readonly unknown[], tolerance?: number): Miss | undefined {
  if (options.some((option) => equalsMiss(subject, option, tolerance) === undefined)) return undefined;
  return miss(subject, `one of ${show(options)}`);
}

function containsMiss(subject: Subject, needle: unknown): Miss | undefined {
  if (isScalar(needle)) return scalarMiss(subject, searchTest('contains', needle, subject.spoken === true));
  const misses = listOf(subject.value).map((value) => findMiss({ ...subject, value }, needle));
  if (misses.includes(undefined)) return undefined;
  return { ...miss(subject, `an item like ${show(needle)}`), inapplicable: misses.some((one) => one?.inapplicable) };
}

function anyOfMiss(subject: Subject, options: readonly Matcher[]): Miss | undefined {
  const misses = options.map((option) =>
    isScalar(option) ? containsMiss(subject, option) : findMiss(subject, option),
  );
  if (misses.includes(undefined)) return undefined;
  const hints = options.filter(isScalar).flatMap((option) =>
    listOf(subject.value)
      .filter(isScalar)
      .map((item) => searchTest('contains', option, false).hint?.(String(item))),
  );
  const inapplicable = misses.every((one) => one?.inapplicable);
  return { ...miss(subject, `any of ${show(options)}`, hints.find(Boolean)), inapplicable };
}

function listMiss(subject: Subject, wanted: readonly unknown[]): Miss | undefined {
  const { value, name } = subject;
  if (!Array.isArray(value)) return { ...miss(subject, `the list ${show(wanted)}`), inapplicable: isScalar(value) };
  if (value.length !== wanted.length) return miss(subject, `${countOf(wanted.length, 'item')}: ${show(wanted)}`);
  const found = firstOf(wanted, (item, index) => findMiss({ value: value[index], name: `${name}[${index}]` }, item));
  if (found === undefined || onlyMiss(subject, wanted) !== undefined) return found;
  return miss(subject, show(wanted), 'the order differs; "only" takes any order');
}

function onlyMiss(subject: Subject, wanted: readonly unknown[]): Miss | undefined {
  if (subject.value === undefined) return miss(subject, `only ${show(wanted)}`);
  const items = listOf(subject.value);
  const pairs = pairUp(wanted, items, (matcher, value) => findMiss({ ...subject, value }, matcher) === undefined);
  const lacking = wanted.filter((_, index) => pairs[index] === undefined);
  const extra = items.filter((_, index) => !pairs.includes(index));
  if (lacking.length + extra.length === 0) return undefined;
  const faults = [lacking.length > 0 && `it lacks ${show(lacking)}`, extra.length > 0 && `it also has ${show(extra)}`];
  return miss(subject, `only ${show(wanted)}`, faults.filter(Boolean).join(', and '));
}

function fieldsMiss(subject: Subject, fields: Fields): Miss | undefined {
  const { value, name } = subject;
  if (Array.isArray(value)) return containsMiss(subject, { fields });
  if (!isObject(value)) return { ...miss(subject, `an object like ${show(fields)}`), inapplicable: isScalar(value) };
  return firstOf(Object.entries(fields), ([key, matcher]) =>
    findMiss({ value: own(value, key), name: `${name}.${key}` }, matcher),
  );
}

/**
 * The function is not called for an absent value. It must return a boolean or a reason, and anything else is an error.
 */
function satisfiesMiss(subject: Subject, test: NonNullable<Rules['satisfies']>): Miss | undefined {
  const name = 'toJSON' in test ? show(test) : test.name;
  let answer: unknown;
  try {
    answer = subject.value === undefined ? false : test(subject.value as never);
  } catch (cause) {
    throw new Error(`the matcher function ${name} threw on ${show(subject.value)}: ${cause}`, { cause });
  }
  if (answer === true) return undefined;
  if (answer === false || typeof answer === 'string')
    return miss(subject, `it to satisfy ${name}`, answer || undefined);
  const given = answer instanceof Promise ? 'a promise' : show(answer);
  throw new TypeError(`the matcher function ${name} gave ${given}; it must give true, false or a reason`);
}

function notMiss(subject: Subject, matcher: unknown): Miss | undefined {
  // Forbidden text is also searched for in link addresses.
  const value = subject.spoken && typeof subject.value === 'string' ? withAddressesShown(subject.value) : subject.value;
  return firstOf(alternativesOf(matcher, subject), (alternative) => {
    const inner = findMiss(subject, alternative) && findMiss({ ...subject, value }, alternative);
    if (inner === undefined) return miss(subject, `it not to match ${show(alternative)}`);
    return inner.inapplicable ? inner : undefined;
  });
}

/** `not: [a, b]` and `not: { contains: [a, b] }` are read as people mean them: neither of the two. */
function alternativesOf(matcher: unknown, subject: Subject): readonly unknown[] {
  const { value, spoken } = subject;
  if (Array.isArray(matcher) && !Array.isArray(value)) return matcher.flatMap((item) => alternativesOf(item, subject));
  if (Array.isArray(matcher)) return matcher.length > 0 && matcher.every(isScalar) ? matcher : [matcher];
  if (spoken && isScalar(matcher)) return [{ contains: matcher }];
  const [only, ...others] = isObject(matcher) ? Object.entries(matcher) : [];
  const isSearch = only !== undefined && others.length === 0 && ['contains', 'word', 'substring'].includes(only[0]);
  return isSearch ? listOf(only[1]).map((needle) => ({ [only[0]]: needle })) : [matcher];
}
