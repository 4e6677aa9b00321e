import { isObject, type JsonObject, type Reply, readToolCall, stableStringify, type ToolCall } from '@rehearse/core';
import { show } from '../values/matcher.js';
import { roleOf, stepsOf } from './framework-results.js';

export type ReadReply = Pick<Reply, 'text' | 'tool_calls' | 'stop_reason'>;

const CALL_TYPES = ['tool_use', 'function_call', 'tool-call', 'tool_call', 'function', 'dynamic-tool'];
/** Parts that are neither text for the user nor calls: reasoning, results, sources and step markers. */
const SILENT_TYPES = [
  /^((redacted_)?thinking|reasoning.*|step-start|source(-\w+)?|file)$/,
  /^(tool[-_](result|error|approval-\w+)|function_call_(result|output))$/,
];
/** The Vercel AI SDK's UI messages have the tool's name in the type of a part. */
const UI_CALL_TYPE = /^tool-(.+)/;
const CALL_KEYS = ['executed', 'tool_calls', 'toolCalls', 'function_call', 'invalid_tool_calls'];
const MAY_HOLD_CALLS = /^(\w*calls?|tool_?(invocations|uses?|events)|\w*steps|actions|\w*items)$/i;
const STOP_REASONS = ['tool_calls', 'validation_required', 'complete'] as const;
const SILENCE: ReadReply = { text: '', tool_calls: [] };

/**
 * The text and calls of a Rehearse reply, a provider's response or message, an agent framework's result with all its
 * steps, a call or a list of calls. It throws on anything else, so that garbage never reads as "no calls".
 */
export function readReply(input: unknown): ReadReply {
  if (typeof input === 'string') return { text: input, tool_calls: [] };
  if (Array.isArray(input)) return readParts(input);
  if (!isObject(input)) throw notAReply(input);
  if (typeof input.then === 'function') throw new TypeError('received a promise; await it, or use .resolves');
  if (input.error) throw new TypeError(`received an error, not a reply: ${show(input.error)}`);
  const inner = stepsOf(input) ?? innerOf(input);
  if (inner !== undefined) return readReply(inner);
  return isCall(input) ? readParts([input]) : readMessage(input);
}

function innerOf(input: JsonObject): unknown {
  const alternatives = input.choices ?? input.candidates;
  if (Array.isArray(alternatives)) {
    const [first] = alternatives;
    const message = isObject(first) ? (first.message ?? first.content) : undefined;
    if (!isObject(message)) throw notAReply(input);
    return message;
  }
  if (isObject(input.message)) return input.message;
  return 'finishReason' in input ? undefined : [input.output, input.parts].find(Array.isArray);
}

function readMessage(message: JsonObject): ReadReply {
  const { content, text, parts } = message;
  const role = roleOf(message) ?? 'assistant';
  const body = [content, parts].find(Array.isArray) ?? (typeof text === 'string' ? text : (content ?? message.refusal));
  const hasCallKey = CALL_KEYS.some((key) => message[key] != null);
  const isReadable = body == null ? hasCallKey || 'role' in message : typeof body === 'string' || Array.isArray(body);
  if (!isReadable || (role !== 'assistant' && role !== 'model')) throw notAReply(message);
  const said = readReply(body ?? '');
  const tool_calls = withoutRepeats([...CALL_KEYS.map((key) => callsUnder(message, key)), said.tool_calls]);
  refuseUnreadCalls(message, tool_calls);
  return {
    text: said.text || (typeof text === 'string' ? text : ''),
    tool_calls,
    stop_reason: STOP_REASONS.find((reason) => reason === message.stop_reason),
  };
}

function callsUnder(message: JsonObject, key: string): ToolCall[] {
  const given = message[key] ?? [];
  if (key === 'function_call' && !Array.isArray(given)) return [readCall(given)];
  if (!Array.isArray(given)) throw notAReply(message);
  return given.map(readCall);
}

/** Libraries give the same calls under several keys. Within one list, a repeat is a second call. */
function withoutRepeats([executed = [], ...lists]: readonly ToolCall[][]): ToolCall[] {
  const keyOf = (call: ToolCall): string => stableStringify([call.name, call.arguments]);
  const kept: ToolCall[] = [];
  for (const list of lists) kept.push(...list.filter((call) => !kept.some((other) => keyOf(other) === keyOf(call))));
  return [...executed, ...kept];
}

function refuseUnreadCalls(message: JsonObject, read: readonly ToolCall[]): void {
  const isUnread = (item: unknown): boolean =>
    isObject(item) && !read.some(({ name }) => [item.name, item.toolName].includes(name));
  const unread = Object.keys(message).find(
    (key) => MAY_HOLD_CALLS.test(key) && !CALL_KEYS.includes(key) && [message[key]].flat().some(isUnread),
  );
  if (unread !== undefined) throw new TypeError(`the reply may hold calls under "${unread}", which is not read`);
}

function readParts(parts: readonly unknown[]): ReadReply {
  const replies = parts.map((part): ReadReply => {
    if (!isObject(part)) throw notAReply(part);
    const isSilent = SILENT_TYPES.some((types) => types.test(String(part.type)));
    if (isSilent || part.thought === true || roleOf(part) === 'tool') return SILENCE;
    return isCall(part) ? { text: '', tool_calls: [readCall(part)] } : readMessage(part);
  });
  const texts = replies.map((reply) => reply.text).filter(Boolean);
  return { text: texts.join('\n'), tool_calls: replies.flatMap((reply) => reply.tool_calls) };
}

function isCall(value: JsonObject): boolean {
  const type = String(value.type);
  if (CALL_TYPES.includes(type) || UI_CALL_TYPE.test(type)) return true;
  if (isObject(value.function) || isObject(value.functionCall)) return true;
  if (!Object.hasOwn(value, 'name') && !Object.hasOwn(value, 'toolName')) return false;
  const hasArguments = ['arguments', 'args', 'input'].some((key) => key in value);
  return (
    typeof (value.name ?? value.toolName) === 'string' &&
    (hasArguments || Object.keys(value).every((key) => key === 'name' || key === 'id'))
  );
}

function readCall(given: unknown): ToolCall {
  if (!isObject(given)) throw notAReply(given);
  const call = [given.function, given.functionCall, given.toolInvocation].find(isObject) ?? given;
  const name = call.name ?? call.toolName ?? ('state' in call ? UI_CALL_TYPE.exec(String(call.type))?.[1] : undefined);
  if (typeof name !== 'string' || name === '' || 'parameters' in call)
    throw new TypeError(`this is not a tool call: ${show(given)}`);
  const read = readToolCall(
    name,
    call.arguments ?? call.args ?? call.input ?? call.rawInput,
    typeof given.id === 'string' ? given.id : undefined,
  );
  const raw_arguments = typeof given.raw_arguments === 'string' ? given.raw_arguments : read.raw_arguments;
  if (typeof given.malformed !== 'string') return raw_arguments === undefined ? read : { ...read, raw_arguments };
  return { ...read, malformed: given.malformed, raw_arguments };
}

function notAReply(value: unknown): TypeError {
  const kinds =
    'a reply ({ text, tool_calls }), an OpenAI, Anthropic, Gemini or Ollama response, ' +
    'a result of the Vercel AI SDK, OpenAI Agents or LangChain, or a list of calls';
  return new TypeError(`expected ${kinds}; received ${value === undefined ? 'undefined' : show(value)}`);
}
