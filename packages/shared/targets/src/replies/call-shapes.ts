import { isObject, type JsonObject } from '@rehearse/core';
import type { RawCall } from '../models/provider.js';
import { objectOf, textOf } from '../values.js';

const NAME_KEYS = ['name', 'tool', 'tool_name', 'function', 'function_name', 'action', 'recipient_name'];
const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'params', 'input', 'tool_input', 'action_input', 'tool_args'];
const WRAPPER_KEYS = ['tool_calls', 'tool_call', 'function_call', 'functionCall', 'tool_uses', 'function'];
const BOOKKEEPING_KEYS = ['type', 'id', 'tool_call_id'];

/** The calls in a JSON value, in any of the layouts that models are trained on. */
export function callsInValue(value: unknown, isTool: (name: string) => boolean): RawCall[] | undefined {
  if (Array.isArray(value)) {
    const found = value.map((item) => callsInValue(item, isTool));
    return found.length > 0 && found.every((calls) => calls !== undefined) ? found.flat() : undefined;
  }
  if (!isObject(value)) return undefined;
  const wrapper = WRAPPER_KEYS.find((key) => typeof value[key] === 'object' && value[key] !== null);
  if (wrapper !== undefined) return callsInValue(value[wrapper], isTool);

  const keys = Object.keys(value).filter((key) => !BOOKKEEPING_KEYS.includes(key));
  const name = NAME_KEYS.map((key) => textOf(value[key])).find(Boolean);
  if (name === undefined) {
    const [only = ''] = keys;
    return keys.length === 1 && isTool(only) && isObject(value[only])
      ? [{ name: only, arguments: value[only] }]
      : undefined;
  }
  const argumentKey = ARGUMENT_KEYS.find((key) => key in value);
  if (argumentKey === undefined) return keys.length === 1 ? [{ name, arguments: {} }] : undefined;
  return isDefinition(value) ? undefined : [{ name, arguments: value[argumentKey] }];
}

/** A model that recites a tool's definition has not called it. */
function isDefinition(value: JsonObject): boolean {
  const parameters = objectOf(value.parameters);
  return 'description' in value && parameters.type === 'object' && 'properties' in parameters;
}
