import {
  type ExecutedCall,
  isObject,
  type JsonObject,
  nearest,
  type Reply,
  type Request,
  readToolCall,
  stableStringify,
  suggest,
  TargetError,
  type ToolCall,
  type Usage,
} from '@rehearse/core';
import { z } from 'zod';
import { errorOfCall } from '../call-error.js';
import { chatMessage, withSystemPrompt } from '../chat-shape.js';
import type { Settings } from '../settings.js';
import { priced } from '../usage.js';
import { excerpt, objectOf, objectsOf, textOf, usageOf } from '../values.js';
import type { ProtocolRequest } from './protocol-types.js';

/** The request as a module, a command or an endpoint receives it, without its `id`. */
export function protocolRequest(
  request: Request,
  conversationId: string,
  settings: Settings,
): Omit<ProtocolRequest, 'id'> {
  const messages = withSystemPrompt(request.messages, settings.system).map((message) =>
    message.role === 'tool' ? { ...chatMessage(message), name: message.name } : chatMessage(message),
  );
  return { conversation_id: conversationId, messages, tools: request.tools ?? [], context: request.context ?? {} };
}

const timingsSchema = z.record(z.string(), z.number());
const replySchema = z.object({
  text: z.string().default(''),
  tool_calls: z.array(z.unknown()).default([]),
  executed: z.array(z.unknown()).optional(),
  stop_reason: z.enum(['tool_calls', 'validation_required', 'complete']).optional(),
  validation: z
    .object({ question: z.string(), parameter: z.string().optional(), options: z.array(z.string()).optional() })
    .optional(),
  intent: z.string().optional(),
  safety: z.string().optional(),
  layer: z.string().optional(),
  confidence: z.number().optional(),
  timings: timingsSchema.optional(),
  usage: z.record(z.string(), z.unknown()).optional(),
  provider: z.string().optional(),
  model: z.string().optional(),
  data: z.record(z.string(), z.unknown()).optional(),
});
const KEYS = ['id', 'conversation_id', 'error', ...Object.keys(replySchema.shape)];
const JUDGED_KEYS = ['text', 'tool_calls', 'executed', 'stop_reason', 'error', 'safety', 'intent'];
const MEANT_AS_CALLS = /^(tool|function)s?$|calls?$|^tool.?uses?$/i;
const MEANT_AS_TEXT = /^(content|messages?|response|reply|answer|output|speech|choices)$/i;

/** Refuses a reply with text or calls in an unknown place, which would otherwise be judged as silence. */
export function readProtocolReply(given: unknown, settings: Pick<Settings, 'prices'>): Reply {
  if (typeof given === 'string') return { text: readableText(given), tool_calls: [] };
  if (!isObject(given)) throw badReply(`it must be text or an object, but is ${excerpt(given)}`);
  const fields = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  if (fields.error !== undefined && fields.error !== false && fields.error !== '') throw reportedFailure(fields);
  refuseStrayKeys(fields);

  const parsed = replySchema.safeParse(fields);
  if (!parsed.success) {
    throw badReply(parsed.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '));
  }
  const { tool_calls, executed, usage, ...rest } = parsed.data;
  if (rest.stop_reason === 'tool_calls' && tool_calls.length === 0) {
    throw badReply('its stop_reason is "tool_calls", but it has no calls');
  }
  const reply: Reply = {
    ...rest,
    text: readableText(rest.text),
    tool_calls: tool_calls.map((call, index) => readCall(call, `tool_calls[${index}]`)),
  };
  if (executed !== undefined) reply.executed = executed.map(readExecutedCall);
  refuseUnreadCalls(fields, [...reply.tool_calls, ...(reply.executed ?? [])]);
  if (usage !== undefined) reply.usage = priced(readUsage(usage), settings.prices);
  return reply;
}

/** Refuses text in the wrong encoding, since no check could find any word in it. */
function readableText(text: string): string {
  if (text.includes('\u0000')) throw badReply('its text holds NUL characters; send UTF-8, or name the charset');
  return text;
}

/** Beside `tool_calls`, another key may repeat those calls, but must not add to them. */
function refuseUnreadCalls(fields: JsonObject, read: readonly ToolCall[]): void {
  const keyOf = (call: ToolCall): string => stableStringify([call.name, call.arguments]);
  for (const [key, value] of Object.entries(fields)) {
    if (KEYS.includes(key) || meaningOf(key, value) !== 'tool_calls') continue;
    const calls = objectsOf([value].flat()).flatMap((item) => {
      const call = isObject(item.function) ? item.function : item;
      const name = textOf(call.name ?? call.toolName ?? call.tool);
      const given = call.arguments ?? call.args ?? call.input;
      // A list of the tools on offer, or of buttons, has no arguments.
      return name === undefined || (given === undefined && !/call|use/i.test(key)) ? [] : [readToolCall(name, given)];
    });
    const unread = calls.find((call) => !read.some((known) => keyOf(known) === keyOf(call)));
    if (unread !== undefined) {
      throw badReply(
        `it has a call to ${excerpt(unread.name, 60)} under "${excerpt(key, 60)}"; put it in "tool_calls"`,
      );
    }
  }
}

export function reportedFailure({ error, timings }: JsonObject): TargetError {
  const message = excerpt(textOf(objectOf(error).message) ?? error, 1000);
  return new TargetError('crash', `the target failed: ${message}`, { timings: timingsSchema.safeParse(timings).data });
}

function refuseStrayKeys(fields: JsonObject): void {
  const hasCalls = [fields.tool_calls, fields.executed].some((list) => Array.isArray(list) && list.length > 0);
  const isGiven = (key: string): boolean => (key === 'tool_calls' ? hasCalls : Boolean(fields[key]));
  for (const [key, value] of Object.entries(fields)) {
    if (KEYS.includes(key) || typeof value === 'number' || typeof value === 'boolean') continue;
    const meant = meaningOf(key, value);
    if (meant === undefined ? hasCalls || 'text' in fields : isGiven(meant)) continue;
    const remedy = meant === undefined ? suggest(key, KEYS) : `did you mean "${meant}"?`;
    const otherwise = meant === 'tool_calls' ? '' : ' (over HTTP or a WebSocket, text_path can name it)';
    throw badReply(`it has the unknown key "${excerpt(key, 60)}"; ${remedy}${otherwise}`);
  }
}

function meaningOf(key: string, value: unknown): string | undefined {
  if (MEANT_AS_CALLS.test(key) || (/^(action|command)s?$/i.test(key) && typeof value === 'object')) return 'tool_calls';
  if (MEANT_AS_TEXT.test(key)) return 'text';
  // The same first letter keeps "context" and "next" from being taken for "text".
  return nearest(
    key,
    JUDGED_KEYS.filter((known) => known[0] === key[0]?.toLowerCase()),
  );
}

function readExecutedCall(given: unknown, index: number): ExecutedCall {
  const { result, error: _error, ...call } = objectOf(given);
  const executed: ExecutedCall = readCall(call, `executed[${index}]`);
  if (result !== undefined) executed.result = result;
  const error = errorOfCall(objectOf(given));
  if (error !== undefined) executed.error = error;
  return executed;
}

function readCall(given: unknown, place: string): ToolCall {
  const outer = objectOf(given);
  const call = isObject(outer.function) ? outer.function : outer;
  const name = textOf(call.name);
  if (name === undefined) throw badReply(`${place} has no "name": ${excerpt(given)}`);
  const stray = Object.keys(call).find((key) => !['id', 'type', 'index', 'name', 'arguments'].includes(key));
  if (call.arguments === undefined && stray !== undefined) {
    throw badReply(`${place} has "${excerpt(stray, 60)}", but no "arguments"`);
  }
  const rival = ['args', 'input', 'parameters'].find((key) => Object.keys(objectOf(call[key])).length > 0);
  const read = readToolCall(name, call.arguments, typeof outer.id === 'number' ? String(outer.id) : textOf(outer.id));
  if (rival !== undefined && stableStringify(call[rival]) !== stableStringify(read.arguments)) {
    throw badReply(`${place} has both "arguments" and "${rival}", and they differ`);
  }
  return read;
}

function readUsage(given: JsonObject): Usage | undefined {
  const usage = usageOf(given.input_tokens ?? given.prompt_tokens, given.output_tokens ?? given.completion_tokens);
  return usage !== undefined && typeof given.cost === 'number' ? { ...usage, cost: given.cost } : usage;
}

function badReply(why: string): TargetError {
  return new TargetError('bad_reply', `the reply cannot be read: ${why}`);
}
