import { exactNumber, isObject } from '@rehearse/core';
import { type CaseSite, writtenAt } from '@rehearse/corpus';
import type { Shape } from '@rehearse/matchers';

type Site = Pick<CaseSite, 'located' | 'warn'>;

/** Rules whose operand is a number, whatever the argument's type. */
const NUMERIC_RULES = ['min', 'max', 'gt', 'lt', 'between', 'tolerance'];

/**
 * Restores the original digits of a matcher's numbers where they matter: `007` and `1.10` for a text argument, and
 * integers beyond 2^53. `shape` describes the value to be matched.
 */
export function asWritten(
  matcher: unknown,
  shape: Shape | undefined,
  path: readonly PropertyKey[],
  site: Site,
): unknown {
  const element = shape?.types.includes('array') ? shape.item() : shape;
  if (Array.isArray(matcher)) return mapped(matcher, (item, index) => asWritten(item, element, [...path, index], site));
  if (isObject(matcher)) {
    return mapped(matcher, (item, key) => {
      if (element?.keys.includes(key)) return asWritten(item, element.field(key), [...path, key], site);
      return NUMERIC_RULES.includes(key) ? item : asWritten(item, shape, [...path, key], site);
    });
  }
  if (matcher === null) warnIfUnfilled(path, 'expects no value', site);
  const written = typeof matcher === 'number' ? writtenAt(site.located, ...path) : undefined;
  if (written === undefined) return matcher;
  const types = element?.types.filter((type) => type !== 'null') ?? [];
  // Without a schema, a number with leading zeros is treated as text.
  const isText = types.length === 0 ? shape !== undefined && /^0\d/.test(written) : types.join() === 'string';
  if (isText) return written;
  return typeof exactNumber(written) === 'string' ? exactNumber(written) : matcher;
}

/** YAML reads a key with nothing after it as null, so a line that was never finished loads as an expectation. */
export function warnIfUnfilled(path: readonly PropertyKey[], effect: string, site: Site): void {
  if (writtenAt(site.located, ...path) !== '') return;
  site.warn([...path], `"${String(path.at(-1))}" is left empty, which ${effect}`, 'fill it in, or write null');
}

/** The same object when nothing in it changes, so that cases keep sharing it. */
function mapped(container: object, change: (item: unknown, key: string) => unknown): unknown {
  const entries = Object.entries(container).map(([key, item]) => [key, change(item, key)] as const);
  if (entries.every(([key, item]) => item === Reflect.get(container, key))) return container;
  return Array.isArray(container) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}
