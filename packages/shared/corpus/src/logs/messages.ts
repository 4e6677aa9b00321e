import { isObject, type JsonObject, type Message, suggest, type ToolCall } from '@rehearse/core';
import type { LogMessage } from './conversation.js';
import { audioParts, callOf, type Part, partsOf, resultOf } from './parts.js';
import { objectsIn, parsedIfJson, timeOf } from './values.js';

const ROLES: Readonly<Record<Message['role'], readonly string[]>> = {
  assistant: ['assistant', 'ai', 'bot', 'model', 'agent', 'gpt'],
  user: ['user', 'human', 'customer', 'caller'],
  system: ['system', 'developer'],
  tool: ['tool', 'function', 'tool_result', 'observation'],
};
const ROLE_OF = new Map(
  Object.entries(ROLES).flatMap(([role, names]) => names.map((name) => [name, role as Message['role']])),
);
const ROLE_KEYS = ['role', 'speaker', 'from', 'sender', 'type'];
const CONTENT_KEYS = ['content', 'text', 'parts', 'value', 'message', 'refusal', 'transcript'];

// The items of the Responses and Realtime APIs, and of LiveKit, that are not messages.
const CALL_ITEM = /^\w+_call$/;
const RESULT_ITEM = /^\w+_call_(?:output|result)$/;
const IGNORED_ITEM = /^(?:reasoning|compaction|agent_handoff|agent_config_update|mcp_list_tools|mcp_approval_\w+)$/;

function roleNameOf(item: JsonObject): string | undefined {
  return ROLE_KEYS.map((key) => item[key]).find((value) => typeof value === 'string');
}

export function isMessage(value: unknown): boolean {
  if (!isObject(value)) return false;
  const isItem = [CALL_ITEM, RESULT_ITEM, IGNORED_ITEM].some((pattern) => pattern.test(String(value.type)));
  return isItem || ROLE_KEYS.some((key) => ROLE_OF.has(String(value[key]).trim().toLowerCase()));
}

/** Messages and items as apps and providers save them. What cannot be read is marked, and keeps its place. */
export function readMessages(list: readonly unknown[]): LogMessage[] {
  const messages: LogMessage[] = [];
  for (const [place, item] of list.entries()) {
    const time = isObject(item) ? timeOf(item) : undefined;
    const isCallItem = isObject(item) && CALL_ITEM.test(String(item.type));
    for (const message of messagesIn(item)) {
      const last = messages.at(-1);
      // Calls that were made together are separate items.
      if (isCallItem && message.tool_calls && !message.unread && last?.role === 'assistant')
        last.tool_calls = [...(last.tool_calls ?? []), ...message.tool_calls];
      else messages.push(Object.assign(message, { place }, time && { time }));
    }
  }
  return messages;
}

/** A system prompt that stands beside the messages, as text or parts. */
export function systemMessages(prompt: unknown): LogMessage[] {
  const parts = partsOf(prompt);
  return parts.length === 0 ? [] : assemble('system', parts);
}

function messagesIn(item: unknown): LogMessage[] {
  if (!isObject(item)) return [{ role: 'user', content: '', unread: 'is not a mapping such as { role, content }' }];
  const type = String(item.type);
  if (IGNORED_ITEM.test(type)) return [];
  if (RESULT_ITEM.test(type)) return [resultOf(item)];
  if (CALL_ITEM.test(type)) return callItem(item, type);

  // ShareGPT gives calls a speaker of their own, and writes them as JSON text.
  if (item.from === 'function_call') {
    const calls = [parsedIfJson(item.value)].flat().map((call) => ({ call: callOf(isObject(call) ? call : {}) }));
    return assemble('assistant', calls);
  }

  const name = roleNameOf(item);
  const role = ROLE_OF.get(name?.trim().toLowerCase() ?? '');
  if (role === undefined) {
    const unread = name === undefined ? 'has no role' : `has the role "${name}"; ${suggest(name, Object.keys(ROLES))}`;
    return [{ role: 'user', content: '', unread }];
  }
  if (role === 'tool') {
    const results = partsOf(item.content ?? item.parts).filter((part) => 'result' in part);
    return results.length > 0 ? results.map(({ result }) => result) : [resultOf(item)];
  }
  const calls = objectsIn([parsedIfJson(item.tool_calls ?? item.toolCalls), item.function_call].flat());
  const parts = [...contentOf(item, calls.length > 0), ...calls.map((call) => ({ call: callOf(call) }))];
  const messages = assemble(role, parts);
  const latency = latencyOf(item);
  if (latency !== undefined && role === 'assistant') Object.assign(messages[0] ?? {}, { latency_ms: latency });
  return messages;
}

/** A call that the provider or an agents SDK ran has its result in the same item. */
function callItem(item: JsonObject, type: string): LogMessage[] {
  // A built-in tool, such as a web search, is named by the item's type.
  const call = callOf(item, /^(?:function|custom_tool|tool|mcp)_call$/.test(type) ? '' : type.replace(/_call$/, ''));
  const message = assemble('assistant', [{ call }])[0] as LogMessage;
  const isRunByProvider = !/^(?:function|custom_tool|tool|computer|local_shell|shell|apply_patch)_call$/.test(type);
  if (item.output == null && !item.error && !isRunByProvider) return [message];
  const { error, status } = item;
  return [message, resultOf({ output: item.output ?? item.results ?? error ?? status, error, status }, call.id)];
}

function contentOf(item: JsonObject, hasCalls: boolean): Part[] {
  const given = CONTENT_KEYS.filter((key) => item[key] != null).map((key) => partsOf(item[key]));
  // An empty `content` may stand beside the key that holds the words.
  const parts = given.find((own) => own.length > 0) ?? [];
  if (isObject(item.audio) && !parts.some((part) => 'text' in part)) return [...parts, ...audioParts(item.audio)];
  if (parts.length === 0 && item.transcript === null) return audioParts(undefined);
  // With no key for them at all, the words are under a name that we do not know.
  const isKnown = hasCalls || given.length > 0 || 'content' in item || 'agent_id' in item;
  return isKnown ? parts : [{ unread: 'has no text that can be read' }];
}

/** Joins the parts into one message, except that each tool result becomes a message of its own. */
function assemble(role: Message['role'], parts: readonly Part[]): LogMessage[] {
  const messages: LogMessage[] = [];
  for (const part of parts) {
    if ('result' in part) {
      messages.push(part.result);
      continue;
    }
    if (messages.at(-1)?.role !== role) messages.push({ role, content: '' });
    const message = messages.at(-1) as LogMessage;
    if ('text' in part) message.content += `${message.content === '' ? '' : '\n'}${part.text}`;
    else if ('call' in part) message.tool_calls = [...(message.tool_calls ?? []), part.call];
    else if ('unread' in part) message.unread ??= part.unread;
    else message.has_attachment = true;
    if ('call' in part && part.call.name === '') message.unread ??= 'has a call that names no tool';
  }
  return messages.length > 0 ? messages : [{ role, content: '' }];
}

function latencyOf({ latency_ms, metrics }: JsonObject): number | undefined {
  if (typeof latency_ms === 'number') return latency_ms;
  const seconds = isObject(metrics) ? (metrics.e2e_latency ?? metrics.e2eLatency) : undefined;
  return typeof seconds === 'number' ? Math.round(seconds * 1000) : undefined;
}

/** Gives each call an id and each result its call: by id, or else by the tool's name, or else in order. */
export function pairResults(messages: LogMessage[]): LogMessage[] {
  let waiting: ToolCall[] = [];
  for (const [index, message] of messages.entries()) {
    const calls = message.tool_calls ?? [];
    for (const [place, call] of calls.entries()) call.id ??= `call_${index}_${place}`;
    // The newest first, since an older call may never have been answered.
    if (calls.length > 0) waiting = [...calls, ...waiting];
    if (message.role !== 'tool') continue;
    const { tool_call_id: id, name } = message;
    const call =
      waiting.find((own) => own.id === id) ??
      waiting.find((own) => own.name === name) ??
      (name === undefined ? waiting[0] : undefined);
    if (call === undefined) continue;
    waiting.splice(waiting.indexOf(call), 1);
    Object.assign(message, { tool_call_id: call.id, name: call.name });
  }
  return messages;
}
