import { call, capture, type Intent, type Memory, need } from './intent.js';

const N = String.raw`(-?\d+(?:\.\d+)?)`;

/** Each form gives two numbers, and says whether they are spoken in the reverse of their order in the sum. */
const SUMS: readonly [pattern: RegExp, operation: string, reversed?: boolean][] = [
  [new RegExp(`${N} (?:plus|\\+) ${N}|(?:add|sum of) ${N} (?:and|to) ${N}`), 'add'],
  [new RegExp(`${N} (?:minus|-|take away) ${N}`), 'subtract'],
  [new RegExp(`(?:subtract|take) ${N} (?:away )?from ${N}`), 'subtract', true],
  [new RegExp(`${N} (?:times|x|\\*|multiplied by) ${N}|multiply ${N} by ${N}`), 'multiply'],
  [new RegExp(`${N} (?:divided by|over|/) ${N}|(?:divide|split) ${N} (?:by|between|among) ${N}`), 'divide'],
];

const UNITS = (
  'kilometer meter centimeter mile foot inch kilogram gram pound ounce ' +
  'liter milliliter cup gallon celsius fahrenheit'
).split(' ');

export function arithmetic(said: string, { call: last, result }: Memory): Intent | undefined {
  const previous = last?.name === 'calculate' ? result?.value : undefined;
  const words = (previous === undefined ? said : said.replace(/\b(that|it)\b/, String(previous)))
    .replace(new RegExp(`\\b(?:double|twice) ${N}`), '$1 times 2')
    .replace(new RegExp(`\\b(?:halve|half of) ${N}`), '$1 over 2');
  for (const [pattern, operation, reversed] of SUMS) {
    const numbers = pattern.exec(words)?.slice(1).filter(Boolean).map(Number);
    if (numbers === undefined) continue;
    const [num1, num2] = reversed ? numbers.toReversed() : numbers;
    return call('calculate', { num1, num2, operation });
  }
  return undefined;
}

function unitIn(words: string): string | undefined {
  const plain = words
    .replace(/\bfeet\b/, 'foot')
    .replace(/\bkilos?\b/, 'kilogram')
    .replace(/\bkm\b/, 'kilometer')
    .replace(/tre/g, 'ter');
  return UNITS.find((unit) => new RegExp(`\\b${unit}(e?s)?\\b`).test(plain));
}

export function conversions(said: string, { call: last, result }: Memory): Intent | undefined {
  const isAboutLast = last?.name === 'convert_units' && result?.value !== undefined;
  const words = (isAboutLast ? said.replace(/\bthat\b/, `${result.value} ${last.arguments.to_unit}`) : said).replace(
    /\bin an? /,
    'in 1 ',
  );
  const amount = new RegExp(`${N} (?:degrees )?([a-z]+)`).exec(words);
  const from_unit = unitIn(amount?.[2] ?? '');
  if (amount === null || from_unit === undefined || !/^(convert|how m|what)/.test(words)) return undefined;
  const wanted = capture(words, /^how many (\w+)/) ?? words.slice(amount.index + amount[0].length);
  return need(unitIn(wanted), 'Into which unit?', unitIn, (to_unit) =>
    call('convert_units', { value: Number(amount[1]), from_unit, to_unit }),
  );
}
