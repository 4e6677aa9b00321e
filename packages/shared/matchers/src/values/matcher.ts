import { isObject, type JsonObject, truncate } from '@rehearse/core';
import { isRegExp } from './pattern.js';

type Text = string | number;

/** Every rule in one matcher must hold. */
export interface Rules {
  equals?: unknown;
  /** How far a number may be from `equals`. */
  tolerance?: number;
  in?: readonly unknown[];
  /** From the start of a word. Given a list, all of them. */
  contains?: Matcher;
  any_of?: readonly Matcher[];
  word?: Text | readonly Text[];
  substring?: Text | readonly Text[];
  regex?: string | RegExp;
  min?: number;
  max?: number;
  gt?: number;
  lt?: number;
  between?: readonly [number, number];
  /** The whole list, in any order. */
  only?: Matcher;
  /** Returns true for a match, and otherwise false or the reason. */
  satisfies?: (value: never) => boolean | string;
  /** Field matchers, for an object whose keys are spelt like rule names. */
  fields?: Fields;
  all_of?: readonly Matcher[];
  not?: Matcher;
  absent?: boolean;
  /** The value may be left out; if it is there, the other rules apply. */
  optional?: boolean;
  any?: true;
}

/** Keys that are not listed may have any value. */
export interface Fields {
  readonly [key: string]: Matcher;
}

/** A bare value means `equals`, a list is matched item by item, and an object without rules key by key. */
export type Matcher = string | number | boolean | null | RegExp | Rules | Fields | readonly Matcher[];

export const RULE_NAMES: readonly string[] = [
  'equals',
  'contains',
  'in',
  'any_of',
  'word',
  'substring',
  'only',
  'regex',
  'min',
  'max',
  'gt',
  'lt',
  'between',
  'tolerance',
  'satisfies',
  'fields',
  'all_of',
  'not',
  'absent',
  'optional',
  'any',
] satisfies (keyof Rules)[];

/**
 * Any matcher as rules. `isField` knows the keys of the object that is matched, so that `{ min: 1, max: 5 }` names
 * fields where the value is itself a range.
 */
export function rulesOf(matcher: unknown, isField: (key: string) => boolean = () => false): Rules {
  if (isRegExp(matcher)) return { regex: matcher };
  if (!isObject(matcher)) return { equals: matcher };
  const keys = Object.keys(matcher);
  const isRules = keys.every((key) => RULE_NAMES.includes(key)) && !keys.every(isField);
  return isRules ? matcher : { fields: matcher as Fields };
}

export function listOf<Item>(value: Item | readonly Item[]): readonly Item[] {
  return Array.isArray(value) ? value : [value as Item];
}

export function own(object: JsonObject, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export function isScalar(value: unknown): value is string | number | boolean {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
}

/** A value or a matcher, on one short line. */
export function show(value: unknown, length: number = 120): string {
  const plain = JSON.stringify(value);
  // A regular expression comes out as "{}".
  const json = plain?.includes('{}')
    ? JSON.stringify(value, (_key, item: unknown) => (isRegExp(item) ? String(item) : item))
    : plain;
  return truncate(json ?? 'nothing', length);
}
