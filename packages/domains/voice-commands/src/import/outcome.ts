import { isObject } from '@rehearse/core';
import { parsedIfJson } from '@rehearse/corpus/logs';
import { reportsError } from '../logs/results.js';

const MOST_DEPTH = 3;

/**
 * What tells one kind of result from another: an error, or else its false flags, status words and empty lists.
 * Figures, names and the items of a list differ from one call to the next, and are left out.
 */
export function outcomeOf(result: unknown): string[] {
  return reportsError(result) ? ['error'] : marksIn(parsedIfJson(result), []).sort();
}

function marksIn(value: unknown, path: readonly string[]): string[] {
  if (isObject(value))
    return path.length < MOST_DEPTH ? Object.entries(value).flatMap(([key, own]) => marksIn(own, [...path, key])) : [];
  const isStatus = typeof value === 'string' && /stat(?:us|e)$/i.test(path.at(-1) ?? '') && /^[\p{L}_-]+$/u.test(value);
  const isEmptyList = Array.isArray(value) && value.length === 0;
  return isStatus || isEmptyList || value === false ? [`${path.join('.')}=${value}`] : [];
}
