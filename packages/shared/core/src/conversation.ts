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
  /** The arguments as the assistant spelt them, where they came as text. */
  raw_arguments?: string;
  /** Why the arguments could not be read. Such a call matches nothing. */
  malformed?: string;
}

/** A call that the app has already run, with what came of it. */
export interface ExecutedCall extends ToolCall {
  result?: unknown;
  error?: string;
  /** The route by which it reached a served world, such as `mcp`. Absent for a call that the app listed itself. */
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

/** Something done to an odd reply to make it readable. */
export interface Repair {
  kind: string;
  message: string;
  /** A plain app would have missed or dropped a call, so the case fails unless repairs are accepted. */
  affects_calls: boolean;
}

export interface Request {
  messages: Message[];
  tools?: Tool[];
  /** Facts about the situation for the user's own code. Models see only messages and tools. */
  context?: JsonObject;
  /** What a cassette finds the request by, where `context` differs on every run. It never goes to the assistant. */
  stableContext?: JsonObject;
  /** A JSON Schema for the reply's text, which a model with structured output is held to. */
  response_schema?: JsonObject;
}

export interface Reply {
  text: string;
  tool_calls: ToolCall[];
  /** They are judged as calls, and get no further round. */
  executed?: ExecutedCall[];
  /** Only as the target declared it. When it is absent, the judge guesses. */
  stop_reason?: StopReason;
  /** The structured question of a target that has one. */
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
  /** Set by a target that knows its latency better than the caller does: one that retries or replays. */
  latency_ms?: number;
  first_token_ms?: number;
  /** In a streamed reply, when the first words for the user arrived. Reasoning and calls do not count. */
  first_words_ms?: number;
  /** The errors of earlier attempts at this reply. */
  retried?: string[];
  /** Anything else that a target and a domain agree on, such as a board's answer. */
  data?: JsonObject;
}

/** The seam between a control loop and a model. */
export type InferenceFunction = (systemPrompt: string, userMessage: string, images?: string[]) => Promise<string>;

/** The reply as the next request's history needs it. */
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

/** Calls that an app has already run, as the messages that a loop of ours would have made of them. */
export function executedMessages(calls: readonly ExecutedCall[] = []): Message[] {
  return calls.flatMap(({ result, error, ...call }): Message[] => [
    { role: 'assistant', content: '', tool_calls: [call] },
    toolMessage(call, error === undefined ? (result ?? { success: true }) : { success: false, error }),
  ]);
}
