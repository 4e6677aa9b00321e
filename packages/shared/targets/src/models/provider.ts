import type { ExecutedCall, JsonObject, Message, Tool, Usage } from '@rehearse/core';
import type { HttpResponse } from '../http/response.js';
import type { Settings } from '../settings.js';
import type { MODEL_SCHEMES } from './schemes.js';

export type ProviderName = (typeof MODEL_SCHEMES)[number];

export interface Endpoint {
  model: string;
  baseUrl: string | undefined;
  key: string | undefined;
  headers: Record<string, string>;
}

/** Tool names are already ones that every provider accepts, and any `provider_state` is this provider's own. */
export interface Prompt {
  messages: Message[];
  tools: Tool[];
  /** A JSON Schema for the reply's text. */
  schema?: JsonObject;
}

export interface RawCall {
  id?: string;
  name: string;
  arguments: unknown;
  /** The token limit was reached during this call, even though its partial arguments parse. */
  isCutOff?: boolean;
}

/** A model's output as the server sent it, before any repair. */
export interface ModelTurn {
  text: string;
  calls: RawCall[];
  /** Calls to MCP servers that the provider made itself. */
  executed?: ExecutedCall[];
  /** From the server's reasoning field. The user never hears it, but it may contain a call. */
  reasoning: string;
  /** Absent until the server has marked the end. */
  ending?: 'stop' | 'calls' | 'length' | 'blocked' | 'broken_call' | 'unknown';
  /** The server's own finish reason. */
  reason?: string;
  /** The first words, reasoning or piece of a call have arrived. */
  hasBegun: boolean;
  usage?: Usage;
  /** Tokens that the model wrote and the server did not pass on. */
  droppedTokens?: number;
  model?: string;
  /** What must go back unchanged with the next request. */
  state?: unknown;
}

/** Builds a turn from a whole body, or from the events of a stream. */
export interface TurnReader {
  readonly turn: ModelTurn;
  add(event: unknown): void;
}

/** One wire format. */
export interface Provider {
  /** How the format carries a call's arguments. */
  argumentsAs: 'text' | 'object';
  send(prompt: Prompt, signal?: AbortSignal): Promise<HttpResponse>;
  createReader(): TurnReader;
  /** Runs after a turn, outside its latency. Throws if the server has cut the conversation to fit its window. */
  review?(prompt: Prompt, turn: ModelTurn, signal?: AbortSignal): Promise<void>;
}

export type Connect = (endpoint: Endpoint, settings: Settings) => Promise<Provider>;

export function emptyTurn(): ModelTurn {
  return { text: '', calls: [], reasoning: '', hasBegun: false };
}
