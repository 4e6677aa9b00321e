import { isObject, type JsonObject, type Tool } from '@rehearse/core';
import type { ExpectedCall, Fields, Matcher, Rules } from '@rehearse/matchers';
import type { Answer } from './checker.js';
import { propertiesOf, requiredOf } from './tools.js';

/** An answer as an ordinary expected call. */
export function expectedCallOf({ name, parameters }: Answer, tool: Tool): ExpectedCall {
  const unlisted = Object.entries(propertiesOf(tool.function.parameters))
    .filter(([key]) => !Object.hasOwn(parameters, key))
    .map(([key, field]): [string, Matcher] => [
      key,
      field?.default === undefined ? { absent: true } : { equals: field.default, optional: true },
    ]);
  return { tool: name, args: { ...fieldsOf(parameters, 0), ...Object.fromEntries(unlisted) } };
}

/**
 * The schema that calls are validated against. Some answers violate their function's schema, so types are widened to
 * fit them, and enums and ranges are left to the expected values.
 */
export function judgedToolOf(tool: Tool, answers: readonly Answer[]): Tool {
  const own = answers.filter(({ name }) => name === tool.function.name).map(({ parameters }) => parameters);
  if (own.length === 0) return tool;
  return { type: 'function', function: { ...tool.function, parameters: widen(tool.function.parameters, own, 0) } };
}

/**
 * In the top two levels a list holds alternatives. Deeper down BFCL is inconsistent, and a list may also be the value.
 */
function alternativesIn(held: unknown, depth: number): unknown[] {
  if (!Array.isArray(held)) return [held];
  if (held.length === 0) return [[], ''];
  return depth < 2 ? held : [...held, held];
}

function fieldsOf(object: JsonObject, depth: number): Fields {
  const fields = Object.entries(object).map(([key, held]) => [key, matcherOf(alternativesIn(held, depth), depth)]);
  return Object.fromEntries(fields);
}

function matcherOf(alternatives: readonly unknown[], depth: number): Matcher {
  const isOptional = alternatives.includes('');
  const values = alternatives.filter((value) => value !== '');
  const [only] = values;
  if (values.length === 1 && !isOptional) return exactly(only, depth);
  // Empty text, or an empty list, says the same as leaving the parameter out.
  const all = isOptional ? [...values, values.some(Array.isArray) ? [] : ''] : values;
  const rules: Rules = all.some((value) => typeof value === 'object' && value !== null)
    ? { any_of: all.map((value) => (typeof value === 'object' && value ? exactly(value, depth) : { equals: value })) }
    : { in: all };
  return isOptional ? { ...rules, optional: true } : rules;
}

function exactly(value: unknown, depth: number): Matcher {
  if (Array.isArray(value)) return value.map((item) => exactly(item, depth));
  return isObject(value) ? { fields: fieldsOf(value, depth + 1) } : (value as Matcher);
}

function widen(schema: JsonObject | undefined, values: readonly unknown[], depth: number): JsonObject {
  const types = new Set([schema?.type ?? [], values.map(jsonTypeOf)].flat());
  const widened: JsonObject = types.size === 0 ? {} : { type: types.size === 1 ? [...types][0] : [...types] };
  const items = values.filter(Array.isArray).flat();
  if (items.length > 0) widened.items = widen(schema?.items as JsonObject | undefined, items, depth);
  const objects = values.filter(isObject);
  if (objects.length === 0) return widened;

  const fields = propertiesOf(schema);
  const heldUnder = (key: string): unknown[] =>
    objects.flatMap((object) => (Object.hasOwn(object, key) ? alternativesIn(object[key], depth) : []));
  const keys = new Set([...(depth === 0 ? Object.keys(fields) : []), ...objects.flatMap(Object.keys)]);
  const properties = [...keys].map((key) => {
    const held = [...heldUnder(key).filter((value) => value !== ''), fields[key]?.default];
    return [
      key,
      widen(
        fields[key],
        held.filter((value) => value !== undefined),
        depth + 1,
      ),
    ];
  });
  const isAlwaysGiven = (key: string): boolean =>
    objects.every((object) => Object.hasOwn(object, key)) && !heldUnder(key).includes('');
  const required = requiredOf(schema).filter(isAlwaysGiven);
  return { ...widened, properties: Object.fromEntries(properties), required, additionalProperties: false };
}

function jsonTypeOf(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}
