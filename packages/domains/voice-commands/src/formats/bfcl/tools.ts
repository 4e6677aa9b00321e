import { isObject, type JsonObject, type Tool } from '@rehearse/core';

/** BFCL's own type names, in lower case, for Python, Java and JavaScript. The rest are text to a model. */
const JSON_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    object: ['dict', 'object', 'hashmap', 'hashtable'],
    array: ['array', 'tuple', 'list', 'arraylist', 'queue', 'stack'],
    number: ['float', 'number', 'double'],
    integer: ['integer', 'int', 'long', 'short', 'byte', 'bigint'],
    boolean: ['boolean', 'bool'],
  }).flatMap(([type, names]) => names.map((name): [string, string] => [name, type])),
);

export interface BfclFunction {
  name: string;
  description?: string | null;
  parameters?: JsonObject | null;
}

export function toolOf({ name, description, parameters }: BfclFunction): Tool {
  const schema = { properties: {}, ...schemaOf(parameters ?? {}), type: 'object' };
  return { type: 'function', function: { name, description: description ?? undefined, parameters: schema } };
}

function schemaOf({ optional: _optional, required, properties, items, ...rest }: JsonObject): JsonObject {
  const schema: JsonObject = { ...rest, type: JSON_TYPES.get(String(rest.type).toLowerCase()) ?? 'string' };
  if (isObject(properties)) {
    const fields = Object.entries(properties).map(([key, field]) => [key, schemaOf(isObject(field) ? field : {})]);
    schema.properties = Object.fromEntries(fields);
  }
  if (Array.isArray(required)) schema.required = required;
  // Some providers refuse an array that says nothing of its items.
  if (schema.type === 'array') schema.items = isObject(items) ? schemaOf(items) : {};
  return schema;
}

export function propertiesOf(schema: JsonObject | undefined): Record<string, JsonObject | undefined> {
  return Object.assign(Object.create(null), schema?.properties);
}

export function requiredOf(schema: JsonObject | undefined): string[] {
  return Array.isArray(schema?.required) ? schema.required : [];
}

/** The offered tool that a call refers to. Providers that forbid dots see each dot as an underscore. */
export function offeredName(called: string, tools: readonly Tool[]): string {
  const names = tools.map((tool) => tool.function.name);
  return names.includes(called) ? called : (names.find((name) => name.replaceAll('.', '_') === called) ?? called);
}
