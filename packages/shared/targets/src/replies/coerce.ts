import { isObject, type JsonObject } from '@rehearse/core';
import { objectOf, objectsOf } from '../values.js';
import { parseLiteral } from './literal.js';

const MAX_DEPTH = 64;
const MAX_SCHEMA_HOPS = 4;

/**
 * Converts values to the types in the tool's schema, where nothing is lost or guessed: "12" for an integer, or a list
 * written as text. `changed` lists each place.
 */
export function coerce(given: JsonObject, root: JsonObject): { value: JsonObject; changed: string[] } {
  const changed: string[] = [];
  if (isPlainlyTyped(given, root)) return { value: given, changed };
  const visit = (original: unknown, schemas: JsonObject[], path: string[]): unknown => {
    if (schemas.length === 0 || path.length > MAX_DEPTH) return original;
    const choices = [...new Set(schemas.flatMap((schema) => choicesOf(schema, root, 0)))];
    const value = path.length === 0 ? original : converted(original, choices);
    if (value !== original) changed.push(path.join('.'));
    const within = (key: string, item: unknown, pick: (choice: JsonObject) => unknown): unknown =>
      visit(item, choices.map(pick).filter(isObject), [...path, key]);
    if (Array.isArray(value)) return value.map((item, index) => within(String(index), item, (choice) => choice.items));
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [
      key,
      within(key, item, (choice) => objectOf(choice.properties)[key] ?? choice.additionalProperties),
    ]);
    return Object.fromEntries(entries);
  };
  return { value: visit(given, [root], []) as JsonObject, changed };
}

/** Most calls have only plain values of the right type, and need no walk through the schema. */
function isPlainlyTyped(given: JsonObject, root: JsonObject): boolean {
  const properties = objectOf(root.properties);
  return Object.keys(given).every((key) => {
    const value = given[key];
    const { type } = objectOf(properties[key]);
    return type === 'integer' ? Number.isSafeInteger(value) : typeof value !== 'object' && type === typeof value;
  });
}

/** The alternatives that a schema allows, following unions and local references. */
function choicesOf(schema: JsonObject, root: JsonObject, hops: number): JsonObject[] {
  const branches = objectsOf(schema.anyOf ?? schema.oneOf ?? schema.allOf);
  if (typeof schema.$ref === 'string' && schema.$ref.startsWith('#')) {
    const steps = schema.$ref.split('/').slice(1);
    branches.push(steps.reduce((found, step) => objectOf(found[step]), root));
  }
  if (branches.length === 0 || hops === MAX_SCHEMA_HOPS) return [schema];
  const own = schema.type === undefined && schema.properties === undefined ? [] : [schema];
  return [...own, ...branches.flatMap((branch) => choicesOf(branch, root, hops + 1))];
}

function converted(value: unknown, choices: readonly JsonObject[]): unknown {
  const types = choices.flatMap(
    (choice) => choice.type ?? (Array.isArray(choice.enum) ? choice.enum.map(typeOf) : 'any'),
  );
  const fits = (candidate: unknown): boolean =>
    types.includes(typeOf(candidate)) || (Number.isSafeInteger(candidate) && types.includes('integer'));
  if (types.includes('any') || fits(value)) return value;
  if (typeof value === 'number' && types.includes('string')) return String(value);
  if (typeof value !== 'string') return value;
  const read = parseLiteral(value);
  const isExact = typeof read !== 'number' || Math.abs(read) <= Number.MAX_SAFE_INTEGER;
  return read !== undefined && isExact && fits(read) ? read : value;
}

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}
