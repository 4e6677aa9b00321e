import { InputError, type Problem } from '@rehearse/core';
import { LIMITS } from '../limits.js';
import { rememberLines } from '../located.js';
import { parseJson } from './json.js';

/** A number that is too long for a double, or has zeros at the end of its decimals. */
const LOSES_DIGITS = /[:,[]\s*-?(?:\d{16}|\d+\.\d*0\b)/;

/** Whether the text is several JSON objects, one on each line, whatever its extension says. */
export function looksLikeJsonl(text: string): boolean {
  const lines = text
    .trimStart()
    .split('\n', 50)
    .map((line) => line.trim());
  const [first = '', second = ''] = lines.filter((line) => line !== '');
  return first.startsWith('{') && first.endsWith('}') && second.startsWith('{');
}

/** Adds bad lines to `problems` and goes on, so that the other lines are still checked. */
export function parseJsonl(text: string, file: string, problems: Problem[]): unknown[] {
  const values: unknown[] = [];
  const lines: number[] = [];
  text.split('\n').forEach((raw, index) => {
    const line = raw.trim();
    if (line === '' || line.startsWith('#') || line.startsWith('//')) return;
    try {
      values.push(parseJsonLine(line.endsWith(',') ? line.slice(0, -1) : line, file, index + 1));
      lines.push(index + 1);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  });
  rememberLines(values, lines);
  return values;
}

/** The native parser is much faster, so the strict one only reads lines that could have a problem. */
export function parseJsonLine(line: string, file: string, lineNumber: number): unknown {
  try {
    const value: unknown = JSON.parse(line);
    const hasEveryKey = countKeys(value, LIMITS.depth) === (line.match(/"\s*:/g)?.length ?? 0);
    if (hasEveryKey && !LOSES_DIGITS.test(line)) return value;
  } catch {
    // Fall through to the strict parser, which gives a better error.
  }
  return parseJson(line, file, lineNumber);
}

function countKeys(value: unknown, levelsLeft: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (levelsLeft === 0) return Number.NaN;
  const items = Object.values(value);
  return items.reduce(
    (sum: number, item) => sum + countKeys(item, levelsLeft - 1),
    Array.isArray(value) ? 0 : items.length,
  );
}
