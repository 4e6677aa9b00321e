import { isObject, type JsonObject } from './json.js';

const words = (list: string): string[] => list.split(' ');

/** Keywords that hold a schema or a list of schemas, and keywords that hold schemas by name. */
const NESTED = words(
  'items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties ' +
    'propertyNames allOf anyOf oneOf not if then else',
);
const NAMED = words('properties patternProperties dependentSchemas dependencies $defs definitions');
const NUMERIC = words(
  'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems minLength maxLength ' +
    'minProperties maxProperties',
);
/** Gemini's Python SDK writes keywords in snake case, and two without their dollar. */
const RENAMED: ReadonlyMap<string, string> = new Map([
  ...[...NESTED, ...NUMERIC].map((key) => [key.replace(/[A-Z]/g, '_$&').toLowerCase(), key] as const),
  ['ref', '$ref'],
  ['defs', '$defs'],
  ['x-nullable', 'nullable'],
]);
/** With these keywords, adding `null` to `type` is not enough to allow null. */
const COMBINERS = words('$ref allOf anyOf oneOf const');

const standardised = new WeakMap<JsonObject, JsonObject>();

/**
 * Converts a tool's parameters to current JSON Schema from OpenAPI 2 and 3.0, draft-04 or Gemini's `Schema`. A schema
 * that is already standard keeps its content and key order.
 */
export function standardSchema(schema: JsonObject): JsonObject {
  const known = standardised.get(schema) ?? (convert(schema) as JsonObject);
  standardised.set(schema, known);
  return known;
}

function convert(given: unknown): unknown {
  if (Array.isArray(given)) return given.map(convert);
  if (!isObject(given)) return given;
  const entries = Object.entries(given)
    // Python's SDKs dump every keyword that is not set as null.
    .filter(([key, value]) => value !== null || key === 'const' || key === 'default')
    .map(([key, value]) => [RENAMED.get(key) ?? key, value] as const);
  const schema: JsonObject = Object.fromEntries(entries.map(([key, value]) => [key, convertKeyword(key, value)]));
  if (schema.type === 'type_unspecified') delete schema.type;
  if (schema.type === 'file') schema.type = 'string';
  if (typeof schema.id === 'string') delete schema.id;
  moveRequiredFlags(schema, given.properties);
  convertExclusiveBound(schema, 'minimum', 'exclusiveMinimum');
  convertExclusiveBound(schema, 'maximum', 'exclusiveMaximum');
  // Gemini's enums hold only text, also for numbers.
  if (Array.isArray(schema.enum) && (schema.type === 'integer' || schema.type === 'number')) {
    schema.enum = schema.enum.map(asNumber);
  }
  return withoutNullable(schema);
}

function convertKeyword(key: string, value: unknown): unknown {
  if (NESTED.includes(key)) return convert(value);
  if (NAMED.includes(key)) return mapValues(value, convert);
  if (key === 'components') return mapValues(value, (group) => mapValues(group, convert));
  if (NUMERIC.includes(key)) return asNumber(value);
  if (key === '$ref' && typeof value === 'string') return value.replace(/^#\/defs\//, '#/$$defs/');
  if (key !== 'type') return value;
  return Array.isArray(value) ? value.map(asType) : asType(value);
}

function mapValues(value: unknown, change: (item: unknown) => unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, change(item)])) : value;
}

/** In YAML, the type `null` is easily written without its quotes. */
function asType(value: unknown): unknown {
  return typeof value === 'string' || value === null ? String(value).toLowerCase() : value;
}

function asNumber(value: unknown): unknown {
  return typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
}

/** OpenAPI puts `required: true` on the parameter itself, where JSON Schema lists it on the parent. */
function moveRequiredFlags(schema: JsonObject, properties: unknown): void {
  if (typeof schema.required === 'boolean') delete schema.required;
  const flagged = Object.entries(isObject(properties) ? properties : {})
    .filter(([, property]) => isObject(property) && property.required === true)
    .map(([name]) => name);
  if (flagged.length > 0) schema.required = [...new Set([schema.required ?? [], flagged].flat())];
}

/** In draft-04 the exclusive keyword is a flag on the bound. */
function convertExclusiveBound(schema: JsonObject, bound: string, exclusive: string): void {
  if (typeof schema[exclusive] !== 'boolean') return;
  if (schema[exclusive] && schema[bound] !== undefined) {
    schema[exclusive] = schema[bound];
    delete schema[bound];
  } else delete schema[exclusive];
}

function withoutNullable({ nullable, ...schema }: JsonObject): JsonObject {
  if (nullable !== true) return schema;
  if (schema.type !== undefined) schema.type = [...new Set([schema.type, 'null'].flat())];
  if (Array.isArray(schema.enum) && !schema.enum.includes(null)) schema.enum = [...schema.enum, null];
  const combined = Object.entries(schema).filter(([key]) => COMBINERS.includes(key));
  if (combined.length === 0) return schema;
  for (const [key] of combined) delete schema[key];
  return { ...schema, anyOf: [Object.fromEntries(combined), { type: 'null' }] };
}
