import {
  isObject,
  type JsonObject,
  messageOf,
  nearest,
  stableStringify,
  standardSchema,
  type Tool,
  type ToolCall,
  tryParseExactJson,
} from '@rehearse/core';
import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { isLongInteger } from '../values/equality.js';
import { show } from '../values/matcher.js';
import { compilePattern, testInTime } from '../values/pattern.js';
import { type Shape, shapeOf } from '../values/schema-shape.js';
import type { Mismatch } from './mismatch.js';

const NO_PARAMETERS: JsonObject = { type: 'object', properties: {} };

/** Python servers publish their own spelling of flags and named groups. */
function compileSchemaPattern(source: string): RegExp {
  const [opening = '', flags = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  return compilePattern(source.slice(opening.length).replaceAll('(?P<', '(?<'), flags);
}

const timedPattern = Object.assign(
  (source: string): { test(text: string): boolean; toString(): string } => {
    const pattern = compileSchemaPattern(source);
    return { test: (text) => testInTime(pattern, text), toString: () => source };
  },
  { code: 'timedPattern' },
);

const { date, email, uri, uuid } = fullFormats;
const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  addUsedSchema: false,
  ownProperties: true,
  multipleOfPrecision: 9,
  code: { regExp: timedPattern, optimize: false },
  // A spoken time has no zone, so a date-time may go without one.
  formats: { date, email, uri, uuid, 'date-time': fullFormats['iso-date-time'] },
};

const engines: { draft7?: Ajv; draft2020?: Ajv2020 } = {};
const bySchema = new WeakMap<JsonObject, ValidateFunction>();
const byText = new Map<string, ValidateFunction>();

/** Compiled once for each schema, even when every case brings its own copy. */
function validatorOf(schema: JsonObject): ValidateFunction {
  const known = bySchema.get(schema);
  if (known !== undefined) return known;
  // `$async` would make every check a promise, which is truthy.
  const { $schema: _dialect, $async: _async, ...standard } = standardSchema(schema);
  const text = JSON.stringify(standard);
  const validator = byText.get(text) ?? engineFor(text).compile(standard);
  byText.set(text, validator);
  bySchema.set(schema, validator);
  return validator;
}

function engineFor(schemaText: string): Ajv | Ajv2020 {
  if (
    /"(?:prefixItems|unevaluated(?:Properties|Items)|dependent(?:Required|Schemas)|m(?:in|ax)Contains)":/.test(
      schemaText,
    )
  ) {
    engines.draft2020 ??= new Ajv2020(OPTIONS);
    return engines.draft2020;
  }
  engines.draft7 ??= new Ajv(OPTIONS);
  return engines.draft7;
}

/** What a tool's schema says of its arguments. */
export function parametersOf(tool: Tool): Shape {
  return shapeOf(tool.function.parameters ?? NO_PARAMETERS);
}

/** Why the tool's parameters are not a usable JSON Schema, if they are not. */
export function validateTool(tool: Tool): string | undefined {
  const schema = tool.function.parameters ?? NO_PARAMETERS;
  const fault = faultOf(schema);
  if (fault === undefined || !isObject(schema.properties)) return fault;
  // The compiler does not say where, so each parameter is tried alone.
  if (faultOf({ ...schema, properties: {} }) !== undefined) return fault;
  const [name] =
    Object.entries(schema.properties).find(
      ([key, own]) => faultOf({ ...schema, properties: { [key]: own } }) === fault,
    ) ?? [];
  return name === undefined ? fault : `in "${name}", ${fault}`;
}

function faultOf(schema: JsonObject): string | undefined {
  try {
    validatorOf(schema);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** How a call departs from its tool's schema. An argument that the schema does not declare counts as invented. */
export function schemaMismatches(call: ToolCall, tool: Tool): Mismatch[] {
  const mismatches = undeclaredIn(call.arguments, parametersOf(tool), []).map(({ path, close }): Mismatch => {
    const message = `${call.name} has no parameter ${show(path.join('.'))}${close ? ` (it has "${close}")` : ''}`;
    return { kind: 'invented_parameters', argument: path[0], message };
  });
  const validate = validatorOf(tool.function.parameters ?? NO_PARAMETERS);
  if (readingsOf(call).some((given) => validate(given))) return mismatches;
  for (const mismatch of (validate.errors ?? []).map((error) => mismatchOf(error, call.name))) {
    if (!mismatches.some(({ argument }) => argument === mismatch.argument)) mismatches.push(mismatch);
  }
  return mismatches;
}

/** The keys that the schema does not declare, at any depth, each with the declared one that is nearest. */
function undeclaredIn(value: unknown, shape: Shape, path: string[]): { path: string[]; close?: string }[] {
  if (Array.isArray(value)) {
    // A tuple's items each have a schema of their own, which the merged shape does not keep apart.
    if (shape.keywords.prefixItems !== undefined || Array.isArray(shape.keywords.items)) return [];
    return value.flatMap((item, index) => undeclaredIn(item, shape.item(), [...path, String(index)]));
  }
  if (!isObject(value) || (path.length > 0 && isFreeForm(shape))) return [];
  const { keys, open, required } = shape;
  return Object.entries(value).flatMap(([key, inner]) => {
    if (keys.includes(key)) return undeclaredIn(inner, shape.field(key), [...path, key]);
    return open || required.includes(key) ? [] : { path: [...path, key], close: nearest(key, keys) };
  });
}

/** An object that lists no keys, may be one that lists none, or has keys that depend on its values. */
function isFreeForm({ keys, keywords }: Shape): boolean {
  const isBare = (part: unknown): boolean =>
    part === true || (isObject(part) && (part.type ?? 'object') === 'object' && !part.properties && !part.$ref);
  const isConditional = ['if', 'dependentSchemas', 'dependencies'].some((keyword) => keyword in keywords);
  return keys.length === 0 || isConditional || [keywords.anyOf, keywords.oneOf].flat().some(isBare);
}

/** An integer beyond 2^53 is stored as text. Only the raw arguments show whether it was sent as a number. */
function readingsOf({ arguments: given, raw_arguments: raw }: ToolCall): unknown[] {
  const text = raw ?? JSON.stringify(given);
  if (!/\d{16}/.test(text)) return [given];
  if (raw !== undefined && stableStringify(tryParseExactJson(raw)) === stableStringify(given)) return [JSON.parse(raw)];
  return [given, JSON.parse(JSON.stringify(given), (_key, value) => (isLongInteger(value) ? Number(value) : value))];
}

function mismatchOf({ keyword, instancePath, params, message, data }: ErrorObject, tool: string): Mismatch {
  const key: unknown = params.missingProperty ?? params.additionalProperty;
  const path = [...instancePath.split('/').slice(1), ...(key === undefined ? [] : [String(key)])];
  const [argument] = path;
  const name = [tool, ...path].join('.');
  if (keyword === 'required')
    return { kind: 'missing_parameters', argument, message: `${name} is missing; the schema requires it` };
  if (keyword === 'additionalProperties')
    return { kind: 'invented_parameters', argument, message: `${name} is not in the schema` };
  const demand = keyword === 'enum' ? `must be one of ${show(params.allowedValues)}` : message;
  return { kind: 'wrong_parameters', argument, message: `${name} is ${show(data)}; by the schema it ${demand}` };
}
