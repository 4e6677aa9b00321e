import type { JsonObject } from '@rehearse/core';
import { mentions, numbersIn, type Shape } from '@rehearse/matchers';
import { isNumeric } from './candidates.js';

const CLOCK_TIME = /\b\d{1,2}(?::\d\d| ?[ap]\.?m\b)|(?<=\bat )\d{1,2}\b/i;
const NAMED_PLACE = /\b(?:in|at) (\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*)/u;

/** Values that the utterance clearly gives for arguments that the case does not list. */
export function spokenArguments(parameters: Shape, listed: JsonObject, utterance: string): JsonObject {
  const spoken: JsonObject = {};
  const taken = (): string => JSON.stringify([Object.values(listed), Object.values(spoken)]);
  const isNew = (value: unknown): boolean =>
    mentions(utterance, String(value), { whole: true }) && !mentions(taken(), String(value));
  const unlisted = parameters.keys.filter((key) => !Object.hasOwn(listed, key));
  for (const key of unlisted) {
    const value = wordsFor(key, parameters.field(key), utterance).find(isNew);
    if (value !== undefined) spoken[key] = value;
  }

  const said = numbersIn(utterance);
  // A listed number that was not spoken, such as 600 for ten minutes, was derived from the spoken ones.
  const isDerived = numbersIn(JSON.stringify(Object.values(listed))).some((number) => !said.includes(number));
  const spare = isDerived ? [] : said.filter((number) => !mentions(taken(), number, { spoken: true }));
  const numeric = unlisted.filter((key) => isNumeric(parameters.field(key)) && !Object.hasOwn(spoken, key));
  const requiredFirst = numeric.toSorted(
    (a, b) => Number(parameters.required.includes(b)) - Number(parameters.required.includes(a)),
  );
  for (const [index, key] of requiredFirst.slice(0, spare.length).entries()) spoken[key] = spare[index];
  return spoken;
}

/** An enum's values, the examples that a description quotes, and a time or a place where the name asks for one. */
function wordsFor(key: string, shape: Shape, utterance: string): unknown[] {
  const { description = '', examples = [], default: byDefault } = shape.keywords;
  if (shape.options) return shape.options.filter((option) => typeof option === 'string' && option !== byDefault);
  if (!shape.types.includes('string')) return [];
  const quoted = [...String(description).matchAll(/"([^"]{2,40})"|(?<!\w)'([^']{2,40})'/g)].map(
    (match) => match[1] ?? match[2],
  );
  const time = /(^|_)(time|when|at)$/.test(key) ? CLOCK_TIME.exec(utterance)?.[0] : undefined;
  const place = /location|city|place|country/.test(key) ? NAMED_PLACE.exec(utterance)?.[1] : undefined;
  const label = /^(label|name|title)$/.test(key)
    ? /\b(?:for the|called|named) (\p{L}+)/u.exec(utterance)?.[1]
    : undefined;
  return [time, place, label, examples, ...quoted].flat().filter((word) => word !== undefined);
}
