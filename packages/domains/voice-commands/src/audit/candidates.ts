import { createRandom, isObject, type JsonObject } from '@rehearse/core';
import { explainMismatch, type Matcher, mentions, numbersIn, type Shape } from '@rehearse/matchers';
import RandExp from 'randexp';

const MAX_DEPTH = 6;
const PATTERN_SAMPLES = 6;
const BY_FORMAT: Readonly<Record<string, string[]>> = {
  date: ['2031-03-14', '2042-11-28'],
  'date-time': ['2031-03-14T09:26:00Z', '2042-11-28T18:45:00Z'],
  email: ['ada@example.com', 'grace@example.org'],
  uri: ['https://example.com/a', 'https://example.org/b'],
  uuid: ['00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000002'],
};

export function isNumeric({ types }: Shape): boolean {
  return types.includes('number') || types.includes('integer');
}

/** Values that may satisfy a matcher, the likeliest first. The caller tries them against the real rules. */
export function suggestedBy(matcher: unknown, shape: Shape, utterance: string): unknown[] {
  const inner = (part: unknown, partShape: Shape): unknown => bestFor(part, partShape, utterance);
  if (Array.isArray(matcher)) return [matcher.map((item) => inner(item, shape.item()))];
  if (matcher instanceof RegExp) return samplesOf(matcher.source);
  if (!isObject(matcher)) return [matcher];

  const isList = shape.types.includes('array');
  const element = isList ? shape.item() : shape;
  const asObject = (fields: JsonObject): JsonObject => ({
    ...(isObject(allowedBy(element)[0]) ? (allowedBy(element)[0] as JsonObject) : {}),
    ...Object.fromEntries(Object.entries(fields).map(([key, part]) => [key, inner(part, element.field(key))])),
  });
  const listed = (...keys: string[]): unknown[] =>
    keys.flatMap((key) => (matcher[key] === undefined ? [] : matcher[key]));
  const needles = listed('contains', 'word', 'substring', 'all_of').map((part) => inner(part, element));
  const choices = inSpokenOrder(listed('in', 'any_of'), utterance).map((part) => inner(part, element));
  const spokenChoices = choices.filter((choice) => mentions(utterance, String(choice), { spoken: true }));
  const patterns = listed('regex').flatMap((pattern) =>
    samplesOf(pattern instanceof RegExp ? pattern.source : String(pattern)),
  );
  const together = [...needles, ...choices.slice(0, 1), ...patterns.slice(0, 1)];
  return [
    ...(matcher.absent === true ? [undefined] : []),
    ...('equals' in matcher ? [matcher.equals] : []),
    ...('only' in matcher ? [listed('only').map((item) => inner(item, shape.item()))] : []),
    ...(isList && spokenChoices.length > 1 ? [[...needles, ...spokenChoices]] : []),
    ...(together.length > 1 ? [...(isList || shape.types.length === 0 ? [together] : []), together.join(' ')] : []),
    ...choices,
    ...needles,
    ...patterns,
    ...withinRange(matcher, utterance),
    ...(needles.length + choices.length + patterns.length > 0
      ? [utterance, ...clockTimes([...needles, ...choices])]
      : []),
    ...(isObject(matcher.fields) ? [asObject(matcher.fields)] : []),
    ...(element.types.every((type) => type === 'object' || type === 'null') ? [asObject(matcher)] : []),
  ];
}

function bestFor(matcher: unknown, shape: Shape, utterance: string): unknown {
  if (typeof matcher !== 'object' || matcher === null)
    return shape.types.includes('array') ? matcher : asShaped(matcher, shape);
  const candidates = [...suggestedBy(matcher, shape, utterance), ...allowedBy(shape)].map((value) =>
    asShaped(value, shape),
  );
  return candidates.find((value) => isMatch(value, matcher)) ?? undefined;
}

/** Part of a valid matcher may be invalid on its own, such as the operand of `min`, so errors mean no match. */
function isMatch(value: unknown, matcher: unknown): boolean {
  try {
    return explainMismatch(value, matcher as Matcher) === undefined;
  } catch {
    return false;
  }
}

function inSpokenOrder(options: readonly unknown[], utterance: string): unknown[] {
  const place = (option: unknown): number => {
    const at = utterance.toLowerCase().indexOf(String(option).toLowerCase());
    return at === -1 ? utterance.length : at;
  };
  return options.toSorted((left, right) => place(left) - place(right));
}

function withinRange({ min, max, gt, lt, between }: JsonObject, utterance: string): number[] {
  const bounds = [min, gt, between, max, lt].flat().filter((bound) => typeof bound === 'number');
  if (bounds.length === 0) return [];
  const middle = (Math.min(...bounds) + Math.max(...bounds)) / 2;
  return [...numbersIn(utterance), Math.round(middle), middle, middle + 1, middle - 1];
}

/** A schema that asks for HH:MM takes "07:00" where the case says 7. */
function clockTimes(needles: readonly unknown[]): string[] {
  return needles.map(String).map((needle) => (needle.includes(':') ? needle : `${needle}:00`).padStart(5, '0'));
}

function samplesOf(pattern: string): string[] {
  try {
    const sampler = new RandExp(pattern.replace(/^\(\?i\)/, ''));
    const random = createRandom(pattern);
    sampler.max = 3;
    sampler.randInt = (low, high) => random.integer(low, high);
    return Array.from({ length: PATTERN_SAMPLES }, () => sampler.gen());
  } catch {
    // The sampler does not support this pattern, so rely on the other candidates.
    return [];
  }
}

/** A few unrelated values that the schema may allow. */
export function allowedBy(shape: Shape, depth: number = 0): unknown[] {
  const { types, options, keywords } = shape;
  if (options) return options;
  if (depth > MAX_DEPTH) return [];
  if (types.includes('array'))
    return allowedBy(shape.item(), depth + 1).map((item) => Array(Number(keywords.minItems) || 1).fill(item));
  if (types.includes('object')) {
    const filled = (pick: number): JsonObject =>
      Object.fromEntries(shape.required.map((key) => [key, allowedBy(shape.field(key), depth + 1).at(pick)]));
    return [filled(0), filled(-1)];
  }
  if (types.includes('boolean')) return [true, false];
  if (isNumeric(shape)) {
    const bounds = [keywords.maximum, keywords.minimum, keywords.exclusiveMaximum, keywords.exclusiveMinimum];
    return [
      86_400,
      977,
      1,
      ...bounds.filter((bound) => typeof bound === 'number').flatMap((bound) => [bound, bound - 1, bound + 1]),
    ];
  }
  if (typeof keywords.pattern === 'string') return samplesOf(keywords.pattern);
  const length = Number(keywords.maxLength ?? Number.POSITIVE_INFINITY);
  const words = ['zeppelin', 'quagmire'].map((word) =>
    word.padEnd(Number(keywords.minLength ?? 0), word).slice(0, length),
  );
  return BY_FORMAT[String(keywords.format)] ?? words;
}

/** The value in the type that the schema asks for, and in an enum's own spelling. */
export function asShaped(value: unknown, shape: Shape): unknown {
  if (value === undefined || value === null) return value;
  if (shape.types.includes('array'))
    return (Array.isArray(value) ? value : [value]).map((item) => asShaped(item, shape.item()));
  if (typeof value === 'object') return value;
  const option = shape.options?.find((candidate) => String(candidate).toLowerCase() === String(value).toLowerCase());
  if (option !== undefined) return option;
  if (isNumeric(shape) && !Number.isNaN(Number(value))) return Number(value);
  return shape.types.includes('string') ? String(value) : value;
}
