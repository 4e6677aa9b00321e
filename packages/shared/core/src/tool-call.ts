import type { ToolCall } from './conversation.js';
import { messageOf } from './errors.js';
import { isObject, parseExactJson } from './json.js';

/** Arguments nested deeper than this are malformed: no tool needs them, and they would overflow the stack. */
const MAX_ARGUMENT_DEPTH = 64;

/** Reads arguments given as an object or as JSON text. It repairs nothing: what does not parse is marked malformed. */
export function readToolCall(name: string, given: unknown, id?: string): ToolCall {
  const call: ToolCall = id === undefined ? { name, arguments: {} } : { id, name, arguments: {} };
  let value: unknown = given ?? {};
  if (typeof given === 'string') {
    call.raw_arguments = given;
    try {
      value = given.trim() === '' ? {} : parseExactJson(given);
    } catch (error) {
      return { ...call, malformed: `the arguments are not valid JSON (${messageOf(error)})` };
    }
  }
  if (isDeeperThan(value, MAX_ARGUMENT_DEPTH)) {
    return { ...call, malformed: `the arguments are nested more than ${MAX_ARGUMENT_DEPTH} levels deep` };
  }
  if (isObject(value)) return { ...call, arguments: value };
  return { raw_arguments: JSON.stringify(value), ...call, malformed: 'the arguments are not a JSON object' };
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(item, levels - 1));
}
