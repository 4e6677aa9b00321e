import type { JsonObject } from './json.js';

/** A tool in OpenAI chat shape. */
export interface Tool {
  type: 'function';
  function: { name: string; description?: string; parameters?: JsonObject; strict?: boolean };
}

export interface ToolCall {
  id?: string;
  name: string;
  /** Empty when `malformed` is set. */
  arguments: JsonObject;
  /** The original text of the arguments, if the assistant sent them as text. */
  raw_arguments?: string;
  /** Why the arguments could not be read. Such a call matches nothing. */
  malformed?: string;
}

/** A call that the app has already run, with its result or error. */
export interface ExecutedCall extends ToolCall {
  result?: unknown;
  error?: string;
  /** How the call reached the served world, such as `mcp`. Absent for a call that the app only reported. */
  served?: string;
}

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string;
  tool_calls?: ToolCall[];
  /** On a tool message: the call that it answers, and that call's tool. */
  tool_call_id?: string;
  name?: string;
  /** Data URLs. */
  images?: string[];
  /** Whatever the provider needs back unchanged, such as signatures and reasoning. */
  provider_state?: unknown;
}

export type StopReason = 'tool_calls' | 'validation_required' | 'complete';

export interface Usage {
  input_tokens: number;
  output_tokens: number;
  /** In the currency of the prices that the user gave. */
  cost?: number;
}

/** A fix that was applied to a malformed reply so that it could be read. */
export interface Repair {
  kind: string;
  message: string;
  /** An ordinary app would have missed a call without this fix, so the case fails unless repairs are accepted. */
  affects_calls: boolean;
}

export interface Request {
  messages: Message[];
  tools?: Tool[];
  /** Facts about the situation for the user's own code. Models see only messages and tools. */
  context?: JsonObject;
  /** Replaces `context` in the cassette key, when `context` differs on every run. Never sent to the assistant. */
  stableContext?: JsonObject;
  /** A JSON Schema for the reply's text. Models with structured output enforce it. */
  response_schema?: JsonObject;
}

export interface Reply {
  text: string;
  tool_calls: ToolCall[];
  /** Calls that the target already ran. They are judged like other calls, but their results are not sent back. */
  executed?: ExecutedCall[];
  /** Set only if the target reported it. When it is absent, the judge infers it. */
  stop_reason?: StopReason;
  /** A structured follow-up question, for targets that support one. */
  validation?: { question: string; parameter?: string; options?: string[] };
  intent?: string;
  safety?: string;
  layer?: string;
  confidence?: number;
  /** Milliseconds per stage, as the target reports them. */
  timings?: Record<string, number>;
  usage?: Usage;
  repairs?: Repair[];
  provider?: string;
  /** The model that answered, and any fingerprint of its build, as the server names them. */
  model?: string;
  provider_state?: unknown;
  /** Set by targets that retry or replay, where the caller's own timing would be wrong. */
  latency_ms?: number;
  first_token_ms?: number;
  /** In a streamed reply, when the first words for the user arrived. Reasoning and calls do not count. */
  first_words_ms?: number;
  /** The errors of earlier attempts at this reply. */
  retried?: string[];
  /** Anything else that a target and a domain agree on, such as a board's answer. */
  data?: JsonObject;
}

/** The function through which a control loop calls a model. */
export type InferenceFunction = (systemPrompt: string, userMessage: string, images?: string[]) => Promise<string>;

/** Converts a reply into a message for the next request's history. */
export function assistantMessage(reply: Reply): Message {
  const message: Message = { role: 'assistant', content: reply.text };
  if (reply.tool_calls.length > 0) message.tool_calls = reply.tool_calls;
  if (reply.provider_state !== undefined) message.provider_state = reply.provider_state;
  return message;
}

export function toolMessage(call: ToolCall, result: unknown): Message {
  const content = typeof result === 'string' ? result : JSON.stringify(result ?? null);
  return { role: 'tool', content, tool_call_id: call.id, name: call.name };
}

/** Converts calls that an app has already run into pairs of assistant and tool messages. */
export function executedMessages(calls: readonly ExecutedCall[] = []): Message[] {
  return calls.flatMap(({ result, error, ...call }): Message[] => [
    { role: 'assistant', content: '', tool_calls: [call] },
    toolMessage(call, error === undefined ? (result ?? { success: true }) : { success: false, error }),
  ]);
}
