import { createHash } from 'node:crypto';
import { isObject, type JsonObject, type Message, type Tool } from '@rehearse/core';
import type { Refusal } from '../engine.js';
import type { Answer } from '../rules.js';
import type { MockRequest } from '../script.js';

/** A request that the real provider would refuse. */
export class InvalidRequest extends Error {}

export type Parsed = Pick<MockRequest, 'model' | 'messages' | 'tools' | 'stream' | 'response_schema'>;

/** What a provider keeps between requests, by id. */
export type Stored = Map<string, Message[]>;

export interface Stream {
  contentType: string;
  /** What comes before the reply is known to be complete. */
  frames: string[];
  ending: string[];
}

/** One provider's wire format. */
export interface Dialect {
  parse(body: JsonObject, url: URL, stored: Stored): Parsed;
  store?(answer: Answer, request: MockRequest, stored: Stored): void;
  reply(answer: Answer, request: MockRequest): JsonObject;
  stream(answer: Answer, request: MockRequest, url: URL): Stream;
  error(refusal: Refusal): JsonObject;
  /** An error in the middle of a stream. */
  errorFrame(body: JsonObject): string;
  /** For a provider that would return an error instead of the scripted answer. */
  refuses?(answer: Answer): Refusal | undefined;
}

export const EVENT_STREAM = 'text/event-stream';

export function event(data: unknown, name?: string): string {
  return `${name === undefined ? '' : `event: ${name}\n`}data: ${JSON.stringify(data)}\n\n`;
}

/** The same on every run, and different at every turn: LangGraph replaces a message that has an earlier one's id. */
export function idOf({ text, tool_calls }: Answer, { messages }: MockRequest): string {
  return createHash('sha1')
    .update(JSON.stringify([messages, text, tool_calls]))
    .digest('hex')
    .slice(0, 24);
}

/** A word at a time, with the space before it. */
export function wordsOf(text: string): string[] {
  return text.match(/\s*\S+|\s+/g) ?? [];
}

export function fragmentsOf(text: string): string[] {
  return text.match(/.{1,8}/gsu) ?? [];
}

export function objectsIn(value: unknown, field: string): JsonObject[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value) || !value.every(isObject)) throw new InvalidRequest(`${field} must be a list of objects`);
  return value;
}

export function required(value: unknown, field: string): string {
  if (typeof value !== 'string' || value === '') throw new InvalidRequest(`${field} is required`);
  return value;
}

export function objectOr(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function optionalText(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** Content that is text, or a list of parts of which some have text. */
export function textOf(content: unknown, field: string): string {
  if (typeof content === 'string') return content;
  return objectsIn(content, field)
    .flatMap((part) => optionalText(part.text) ?? [])
    .join('\n');
}

export function toolOf(declaration: JsonObject, parameters: unknown): Tool {
  const name = required(declaration.name, "a tool's name");
  const description = optionalText(declaration.description);
  const tool: Tool = { type: 'function', function: { name, description, parameters: schemaOr(parameters) } };
  if (typeof declaration.strict === 'boolean') tool.function.strict = declaration.strict;
  return tool;
}

export function schemaOr(value: unknown): JsonObject | undefined {
  return isObject(value) ? value : undefined;
}

export function listOrNothing<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** Gives each result its tool's name, and refuses a history in which calls and results do not pair up. */
export function pairResults(messages: Message[]): Message[] {
  let waiting = new Map<string | undefined, string>();
  const requireAnswered = (): void => {
    if (waiting.size > 0)
      throw new InvalidRequest(`the tool call ${[...waiting.keys()].join(', ')} has no result after it`);
  };
  const paired = messages.map((message) => {
    if (message.role !== 'tool') {
      requireAnswered();
      waiting = new Map(message.tool_calls?.map((call) => [call.id, call.name]));
      return message;
    }
    const name = waiting.get(message.tool_call_id);
    if (!waiting.delete(message.tool_call_id))
      throw new InvalidRequest(`the tool result ${message.tool_call_id} answers no call before it`);
    return { ...message, name };
  });
  requireAnswered();
  return paired;
}
