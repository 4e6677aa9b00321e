import type { KeyPath, Located } from '@rehearse/core';
import { spellingIn } from './aliases.js';
import { cellTextOf } from './formats/csv-cell.js';
import type { Fault } from './issues.js';
import { writtenAt } from './located.js';

const TRUTH: ReadonlyMap<string, boolean> = new Map([
  ...['true', 'yes', 'on', 'y', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', 'n', '0'].map((word) => [word, false] as const),
]);

/** A copy of `root` with the value at the fault converted to the wanted type, if the conversion is unambiguous. */
export function coerceAt(root: unknown, fault: Fault, located: Located): { value: unknown } | undefined {
  const visit = (value: unknown, [step, ...rest]: KeyPath): unknown => {
    if (step === undefined) return coerce(value, fault, located);
    if (typeof value !== 'object' || value === null) return undefined;
    const key = spellingIn(value, step);
    const item = Object.hasOwn(value, key) ? visit(Reflect.get(value, key), rest) : undefined;
    if (item === undefined) return undefined;
    return Array.isArray(value) ? value.with(Number(key), item) : { ...value, [key]: item };
  };
  const value = fault.path.length > 0 ? visit(root, fault.path) : undefined;
  return value === undefined ? undefined : { value };
}

function coerce(value: unknown, { path, wanted = [], options = [] }: Fault, located: Located): unknown {
  if (typeof value === 'object') return wanted.includes('string') ? cellTextOf(value) : undefined;
  const text = String(value).trim();
  const option = options.find(
    (candidate) => typeof candidate === 'string' && normaliseWord(candidate) === normaliseWord(text),
  );
  if (option !== undefined) return option;
  if (wanted.includes('string') && typeof value !== 'string') return writtenAt(located, ...path) ?? text;
  if (wanted.includes('number') && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text);
  const truth = TRUTH.get(text.toLowerCase());
  if (truth !== undefined && (wanted.includes('boolean') || options.includes(truth))) return truth;
  if (!wanted.includes('array')) return undefined;
  return located.tabular ? text.split(/\s*[,;|\n]\s*/).filter((item) => item !== '') : [value];
}

function normaliseWord(word: string): string {
  return word.toLowerCase().replace(/[\s_-]+/g, '_');
}
