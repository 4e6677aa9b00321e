import {
  isObject,
  type JsonObject,
  readToolCall,
  stableStringify,
  standardSchema,
  type ToolCall,
  tryParseExactJson,
} from '@rehearse/core';
import type { Provider, RawCall } from '../models/provider.js';
import type { ToolNames } from '../models/tool-names.js';
import { excerpt, objectOf } from '../values.js';
import { coerce } from './coerce.js';
import { LiteralReader } from './literal.js';
import type { NoteRepair } from './repair.js';

export interface CallContext {
  names: ToolNames;
  /** Absent for a call found in the text, where any encoding is accepted. */
  argumentsAs?: Provider['argumentsAs'];
  note: NoteRepair;
}

const WRAPPERS = ['arguments', 'parameters', 'properties', 'args', 'kwargs', 'params', 'input'];
const OPENING_MARKUP = /\s*(```\w*)?/y;
const CLOSING_MARKUP = /^(\s|```|<[^<>]{1,40}>)*$/;

/**
 * A call that the model began but that cannot be parsed. This is the model's mistake, so the case fails rather than
 * errors.
 */
export function unreadableCall(why: string, name: string = 'unreadable_call'): ToolCall {
  return { name, arguments: {}, malformed: why };
}

export function readCall(raw: RawCall, context: CallContext): ToolCall {
  const { names, note } = context;
  if (raw.name === '') return unreadableCall(`the call names no tool: ${excerpt(raw.arguments)}`);
  const tool = names.findLoosely(raw.name)?.function;
  const name = tool?.name ?? raw.name;
  if (raw.isCutOff) return { ...unreadableCall('the arguments were cut off at the limit of tokens', name), id: raw.id };
  const noteEncoding: NoteRepair = (kind, what) =>
    context.argumentsAs && note(kind, `the arguments of ${name} ${what}`);
  if (tool !== undefined && context.argumentsAs && names.find(raw.name) === undefined) {
    note('tool_name', `${name} was called as "${excerpt(raw.name, 80)}"`);
  }

  const call = decode(readToolCall(name, raw.arguments, raw.id), noteEncoding);
  if (call.malformed !== undefined) return call;
  if (context.argumentsAs === 'text' && isObject(raw.arguments)) {
    noteEncoding('arguments_object', 'came as an object, where the API promises JSON text');
  } else if (context.argumentsAs === 'object' && call.raw_arguments?.trim()) {
    noteEncoding('arguments_string', 'came as text, where the API promises an object');
  }
  if (tool?.parameters === undefined) return call;

  const inner = unwrapped(call.arguments, tool.parameters, raw.name);
  if (inner !== undefined) noteEncoding('wrapped_arguments', 'were wrapped in another object');
  const { value, changed } = coerce(inner ?? call.arguments, standardSchema(tool.parameters));
  if (changed.length > 0) noteEncoding('coerced_type', `had the wrong type at ${excerpt(changed.join(', '))}`);
  return inner === undefined && changed.length === 0 ? call : withArguments(call, value);
}

function withArguments(call: ToolCall, value: unknown): ToolCall {
  const { malformed: _cause, ...rest } = call;
  return { ...rest, ...readToolCall(call.name, value) };
}

/**
 * Parses arguments that are complete but badly formatted. Truncated arguments stay malformed, since data may be
 * missing.
 */
function decode(call: ToolCall, note: NoteRepair): ToolCall {
  if (call.malformed === undefined || call.raw_arguments === undefined) return call;
  let text = call.raw_arguments;
  for (let inner = tryParseExactJson(text); typeof inner === 'string'; inner = tryParseExactJson(text)) text = inner;
  const value =
    text.trim() === '' ? {} : (looseObject(text) ?? looseObject(String(tryParseExactJson(`"${text}"`) ?? '')));
  if (value === undefined) return call;
  const decoded = withArguments(call, value);
  if (decoded.malformed !== undefined) return call;
  if (text === call.raw_arguments) note('loose_json', `were not a plain JSON object: ${excerpt(text, 80)}`);
  else note('double_encoded', 'were encoded as JSON twice');
  return decoded;
}

/** Allows a code fence, stray tokens, Python's spelling, a list of one, and the same object sent twice. */
function looseObject(text: string): JsonObject | undefined {
  const reader = new LiteralReader(text);
  reader.match(OPENING_MARKUP);
  const values: unknown[] = [];
  do values.push(reader.value());
  while (values.at(-1) !== undefined && reader.match(/\s*(?=\{)/y));
  const rest = text.slice(reader.at);
  if (values.at(-1) === undefined || rest.length > 200 || !CLOSING_MARKUP.test(rest)) return undefined;

  const filled = values.flat().filter((value) => value !== null && stableStringify(value) !== '{}');
  const [only = {}] = filled;
  return isObject(only) && new Set(filled.map(stableStringify)).size <= 1 ? only : undefined;
}

/** The arguments inside `{ arguments: {...} }` and the like, unless the tool has a parameter of that name. */
function unwrapped(given: JsonObject, schema: JsonObject, name: string): JsonObject | undefined {
  const known = objectOf(schema.properties);
  const keys = Object.keys(given);
  if (schema.properties === undefined || keys.some((key) => Object.hasOwn(known, key))) return undefined;
  const [wrapper = '', ...others] = keys.filter((key) => given[key] !== name && key !== 'type');
  if (others.length > 0 || !(WRAPPERS.includes(wrapper) || wrapper === name)) return undefined;
  const inner = typeof given[wrapper] === 'string' ? tryParseExactJson(given[wrapper]) : given[wrapper];
  return isObject(inner) ? inner : undefined;
}
