import {
  type ExecutedCall,
  isObject,
  type JsonObject,
  readToolCall,
  stableStringify,
  TargetError,
  type ToolCall,
} from '@rehearse/core';
import { errorOfCall } from '../call-error.js';
import { excerpt, objectOf, objectsOf, textOf } from '../values.js';
import { type Frame, kindsOf } from './frames.js';
import { valuesAt, walk } from './path.js';

const NAME_KEYS = ['name', 'toolName', 'tool_name', 'tool'];
const ARGUMENT_KEYS = ['arguments', 'args', 'input', 'tool_input', 'parameters', 'params'];
const MEANT_AS_CALLS = /calls?$|^tool.?(uses?|invocations?|start|input.available)$|^tools?.?used$|^(actions?|steps)$/i;

function first(fields: JsonObject, keys: readonly string[]): unknown {
  return keys.map((key) => fields[key]).find((value) => value !== undefined);
}

/** Reads a call in any of the formats in which apps and frameworks report the tools that they ran. */
function listedCall(given: unknown): ExecutedCall | undefined {
  const outer = objectOf(given);
  const inner = isObject(outer.function) ? outer.function : outer;
  const name = textOf(first(inner, NAME_KEYS));
  if (name === undefined) return undefined;
  const call = readToolCall(name, first(inner, ARGUMENT_KEYS), textOf(first(outer, ['toolCallId', 'call_id', 'id'])));
  return { ...call, result: first(outer, ['result', 'output']), error: errorOfCall(outer) };
}

/** The calls at `executed_path`. */
export function callsAt(frames: readonly Frame[], path: string): ExecutedCall[] {
  const items = frames
    .flatMap(({ value }) => valuesAt(value, path))
    .flat()
    .filter((item) => item !== null);
  return items.map((item) => {
    const call = listedCall(item);
    if (call === undefined) throw new TargetError('bad_reply', `this is no call, at "${path}": ${excerpt(item)}`);
    return call;
  });
}

/** The tools that ran, by the events of the Vercel AI SDK's message stream. */
export function streamedCalls(frames: readonly Frame[]): ExecutedCall[] {
  const events = objectsOf(frames.map(({ value }) => value));
  return events.flatMap((event) => {
    if (event.type !== 'tool-input-available' && event.type !== 'tool-input-error') return [];
    const outcome = events.findLast((other) => other.toolCallId === event.toolCallId);
    return listedCall({ ...event, ...outcome }) ?? [];
  });
}

/** Throws if the reply lists a call that was not read, since the case would be judged as if it had not been made. */
export function assertNoUnreadCalls(frames: readonly Frame[], read: readonly ToolCall[]): void {
  const keyOf = (call: ToolCall): string => stableStringify([call.name, call.arguments]);
  const known = new Set(read.map(keyOf));
  for (const frame of frames) {
    const isCallEvent = kindsOf(frame).some((kind) => MEANT_AS_CALLS.test(kind));
    for (const [path, value] of walk(frame.value)) {
      const key = path.findLast((step) => step !== '*') ?? '';
      const hasArguments = isObject(value) && ['arguments', 'args'].some((name) => name in value);
      const call =
        hasArguments || MEANT_AS_CALLS.test(key) || (isCallEvent && path.length <= 1) ? listedCall(value) : undefined;
      if (call === undefined || known.has(keyOf(call))) continue;
      // Buttons and progress notes have names too, but no arguments.
      if (/^(actions?|steps)$/i.test(key) && Object.keys(call.arguments).length === 0) continue;
      const place = path.join('.').replace(/\.\*$/, '');
      const remedy =
        place === '' ? 'list it under "executed", or run with --serve' : `set "executed_path: ${excerpt(place)}"`;
      throw new TargetError(
        'bad_reply',
        `the reply lists a call to ${excerpt(call.name, 60)} that would not be judged; ${remedy}`,
      );
    }
  }
}
