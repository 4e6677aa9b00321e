import { type Problem, suggest } from '@rehearse/core';
import type { RunOption, ValueTypes } from './row.js';

/** Validates a value from a flag or a program. Values from files are validated on loading, with line numbers. */
export function problemWith(option: RunOption, value: unknown): Problem | undefined {
  const { type, choices, flag } = option;
  if (type === 'shard') {
    const { index, count } = value as ValueTypes['shard'];
    if (Number.isInteger(index) && Number.isInteger(count) && index >= 1 && index <= count) return undefined;
    return { message: `--${flag} is ${index}/${count}`, remedy: 'write I/N, with I from 1 to N' };
  }
  for (const item of [value].flat()) {
    if (choices && !choices.includes(String(item)))
      return { message: `--${flag} is "${item}"`, remedy: suggest(String(item), choices) };
    if (['number', 'integer', 'numbers'].includes(type) && !isInRange(option, item))
      return { message: `--${flag} is ${item}`, remedy: `it must be ${describeRange(option)}` };
  }
  return undefined;
}

function isInRange({ type, min, max, above }: RunOption, value: unknown): boolean {
  if (typeof value !== 'number' || !(type === 'integer' ? Number.isSafeInteger : Number.isFinite)(value)) return false;
  return value >= (min ?? value) && value <= (max ?? value) && (above === undefined || value > above);
}

function describeRange({ type, min, max, above, placeholder }: RunOption): string {
  const noun = type === 'integer' ? 'a whole number' : placeholder === 'percent' ? 'a percentage' : 'a number';
  if (min !== undefined) return max === undefined ? `${noun} of ${min} or more` : `${noun} from ${min} to ${max}`;
  if (above !== undefined) return `${noun} above ${above}`;
  return max === undefined ? noun : `${noun} of at most ${max}`;
}
