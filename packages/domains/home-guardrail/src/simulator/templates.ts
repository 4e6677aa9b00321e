import { isObject, type JsonObject } from '@rehearse/core';

/** `{door}` stands for the call's argument `door`, and `{data.temperature}` for one inside another. */
const PLACEHOLDER = /\{(\w+(?:\.\w+)*)\}/g;
const LONE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

export function placeholdersIn(value: unknown): string[] {
  return [...(JSON.stringify(value) ?? '').matchAll(PLACEHOLDER)].map((match) => match[1] ?? '');
}

export function valueAt(args: unknown, path: string): unknown {
  const inside = (value: unknown, key: string): unknown =>
    typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  return inside(args, path) ?? path.split('.').reduce(inside, args) ?? undefined;
}

export function withValueAt(args: JsonObject, path: string, value: unknown): JsonObject {
  if (Object.hasOwn(args, path)) return { ...args, [path]: value };
  const [key = '', ...rest] = path.split('.');
  const inner = args[key];
  return { ...args, [key]: isObject(inner) ? withValueAt(inner, rest.join('.'), value) : value };
}

/** Every non-object value, with its dotted path. */
export function leavesOf(object: JsonObject): [path: string, value: unknown][] {
  return Object.entries(object).flatMap(([key, value]): [string, unknown][] =>
    isObject(value) ? leavesOf(value).map(([path, leaf]) => [`${key}.${path}`, leaf]) : [[key, value]],
  );
}

/** Fills in placeholders. A lone placeholder keeps the argument's type, and is omitted if the argument is missing. */
export function fill(template: unknown, args: JsonObject): unknown {
  if (Array.isArray(template)) return template.map((item) => fill(item, args));
  if (isObject(template)) {
    const entries = Object.entries(template).map(([key, value]) => [String(fill(key, args)), fill(value, args)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (typeof template !== 'string') return template;
  const only = LONE_PLACEHOLDER.exec(template)?.[1];
  if (only !== undefined) return valueAt(args, only);
  return template.replace(PLACEHOLDER, (_match, path: string) => String(valueAt(args, path) ?? ''));
}
