import { isObject, type JsonObject, standardSchema } from '@rehearse/core';

/** What a JSON Schema says of a value, with references followed and alternatives merged. */
export interface Shape {
  /** Empty when any type is allowed. */
  types: string[];
  /** The only values allowed, if the schema lists them. */
  options?: unknown[];
  /** The declared keys of an object. */
  keys: string[];
  required: string[];
  /** An object may have keys besides the declared ones. */
  open: boolean;
  /** The value's own keywords, such as `description` and `minimum`. */
  keywords: JsonObject;
  field(key: string): Shape;
  item(): Shape;
}

const MAX_REFERENCE_DEPTH = 8;
const shapes = new WeakMap<object, Shape>();

export function shapeOf(schema: JsonObject = {}): Shape {
  let shape = shapes.get(schema);
  if (shape === undefined) {
    shape = mergedShape([standardSchema(schema)], standardSchema(schema));
    shapes.set(schema, shape);
  }
  return shape;
}

function mergedShape(schemas: readonly unknown[], root: JsonObject): Shape {
  const parts = schemas.flatMap((schema) => partsOf(schema, root, 0));
  const properties = parts.map((part) => part.properties).filter(isObject);
  const valued = parts.filter((part) => part.type !== 'null' && (part.type ?? part.enum ?? part.const) !== undefined);
  const listed = valued.map((part) => (part.const === undefined ? part.enum : [part.const]));
  const children = new Map<string | undefined, Shape>();
  const child = (key: string | undefined, find: () => unknown[]): Shape => {
    if (!children.has(key)) children.set(key, mergedShape(find(), root));
    return children.get(key) as Shape;
  };
  return {
    types: [...new Set(parts.flatMap((part) => part.type ?? []).map(String))],
    options: listed.length > 0 && listed.every(Array.isArray) ? listed.flat() : undefined,
    keys: [...new Set(properties.flatMap(Object.keys))],
    required: Array.isArray(parts[0]?.required) ? parts[0].required.map(String) : [],
    open: properties.length === 0 || parts.some((part) => Boolean(part.additionalProperties ?? part.patternProperties)),
    keywords: Object.assign({}, ...parts.toReversed()),
    field: (key) => child(key, () => properties.map((map) => (Object.hasOwn(map, key) ? map[key] : undefined))),
    item: () => child(undefined, () => parts.flatMap((part) => [part.items, part.prefixItems].flat())),
  };
}

function partsOf(schema: unknown, root: JsonObject, depth: number): JsonObject[] {
  if (!isObject(schema) || depth > MAX_REFERENCE_DEPTH) return [];
  const inner = [referredTo(schema.$ref, root), schema.allOf, schema.anyOf, schema.oneOf].flat();
  return [schema, ...inner.flatMap((part) => partsOf(part, root, depth + 1))];
}

function referredTo(reference: unknown, root: JsonObject): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#/')) return undefined;
  const steps = reference.split('/').slice(1);
  return steps.reduce<unknown>((at, step) => (isObject(at) ? at[step] : undefined), root);
}
