import { isObject } from '@rehearse/core';

/**
 * The values at a dotted path such as `choices.0.delta.content` or `messages[-1].text`. A negative number counts from
 * the end of a list, and `*` takes all of it.
 */
export function valuesAt(root: unknown, path: string): unknown[] {
  const steps = path
    .replace(/^\$(?=[.[]|$)/, '')
    .split(/[.[\]]+/)
    .filter(Boolean);
  return steps.reduce<unknown[]>((values, step) => values.flatMap((value) => childrenOf(value, step)), [root]);
}

function childrenOf(value: unknown, step: string): unknown[] {
  if (!Array.isArray(value)) return isObject(value) && Object.hasOwn(value, step) ? [value[step]] : [];
  if (step === '*') return value;
  const item: unknown = /^-?\d+$/.test(step) ? value.at(Number(step)) : undefined;
  return item === undefined ? [] : [item];
}

const DEEPEST_SEARCHED = 8;

/** Every value inside `root`, with its path. Items of a list have `*` for their number. */
export function* walk(
  root: unknown,
  path: readonly string[] = [],
): Generator<[path: readonly string[], value: unknown]> {
  yield [path, root];
  if (typeof root !== 'object' || root === null || path.length === DEEPEST_SEARCHED) return;
  for (const [key, value] of Object.entries(root)) yield* walk(value, [...path, Array.isArray(root) ? '*' : key]);
}
