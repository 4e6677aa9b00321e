import type { JsonObject, Message, Tool, Usage } from '@rehearse/core';

export type WireFormat = 'openai' | 'ollama' | 'anthropic' | 'gemini';

export const FAULT_KINDS = [
  'delay',
  'rate_limit',
  'quota',
  'server_error',
  'auth',
  'hang',
  'disconnect',
  'cut_stream',
  'stream_error',
  'broken_arguments',
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** A request in a common form, whichever provider's format it came in. */
export interface MockRequest {
  /** The wire format's name unless the address gives another; `in-process` where there is no wire. */
  provider: string;
  model: string;
  messages: Message[];
  tools: Tool[];
  stream: boolean;
  /** The text of the last user message. */
  user: string;
  context?: JsonObject;
  /** The JSON Schema that the reply's text is asked to fit. */
  response_schema?: JsonObject;
  /** As they came over the wire. Credentials are masked. */
  body?: JsonObject;
  headers?: Record<string, string>;
}

/** Bare text is found from the start of a word, without case: `lock` finds "Locks", and not "unlock". */
export type TextPattern = string | RegExp | { equals: string } | { matches: string };

/** All the given conditions must match. */
export interface Conditions {
  /** The last user message. */
  user?: TextPattern;
  system?: TextPattern;
  /** The request ends with the result of this tool; `true` stands for any tool and `false` for none. */
  after_tool?: string | boolean;
  /** The request ends with a tool result that has this text. */
  result?: TextPattern;
  /** The request offers this tool. */
  offers?: string;
  /** How many user messages the request has. */
  turn?: number;
  model?: string;
  provider?: string;
}

/** A bare pattern is about the last user message. */
export type When = string | RegExp | Conditions | ((request: MockRequest) => boolean);

export interface ScriptedReply {
  text?: string;
  /** Sent as the text, for a model that is asked to answer in JSON. */
  json?: unknown;
  /** Arguments given as text are sent as they are, broken or not. */
  tool_calls?: { id?: string; name: string; arguments?: JsonObject | string }[];
  /** By default, one token for every four characters. */
  usage?: Usage;
}

export type Responder = (request: MockRequest) => string | ScriptedReply | Promise<string | ScriptedReply>;

export interface Rule {
  name?: string;
  /** If absent, the rule matches every request. */
  when?: When;
  reply?: string | ScriptedReply | Responder;
  /** Given one after another, until none is left. */
  replies?: (string | ScriptedReply)[];
  /** The most times that the rule may answer. */
  times?: number;
}

export interface Fault {
  kind: FaultKind;
  when?: When;
  /** The share of requests that get the fault, from 0 to 1. By default, all. */
  rate?: number;
  /** The most times that the fault may occur. */
  times?: number;
  /** For `delay`: how long, or at least how long when `max_ms` is given. */
  ms?: number;
  max_ms?: number;
  /** For `rate_limit`. By default, a second. */
  retry_after_ms?: number;
  /** For `server_error`. By default, 500. */
  status?: number;
}

export interface Script {
  /** The first matching rule answers. */
  rules?: Rule[];
  faults?: Fault[];
  seed?: number;
  /** The models that exist. If absent, any name is accepted. */
  models?: string[];
}
