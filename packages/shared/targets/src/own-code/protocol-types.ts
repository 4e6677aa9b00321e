import type { JsonObject, Reply, Tool } from '@rehearse/core';

/** A message in OpenAI chat shape. */
export interface ProtocolMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  /** A list only when the message has images. */
  content: string | ({ type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } })[];
  tool_calls?: { id?: string; type: 'function'; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
  name?: string;
}

/** What a `module:`, `exec:` or HTTP target receives. */
export interface ProtocolRequest {
  id: string;
  conversation_id: string;
  messages: ProtocolMessage[];
  tools: Tool[];
  context: JsonObject;
}

type PassedOn =
  | 'text'
  | 'stop_reason'
  | 'validation'
  | 'intent'
  | 'safety'
  | 'layer'
  | 'confidence'
  | 'timings'
  | 'usage'
  | 'provider'
  | 'model'
  | 'data';

/** What it gives back. A bare string is the text. */
export type ProtocolReply =
  | string
  | (Partial<Pick<Reply, PassedOn>> & {
      tool_calls?: { id?: string; name: string; arguments?: JsonObject | string }[];
      /** Calls that the code has already run. */
      executed?: { name: string; arguments?: JsonObject | string; result?: unknown; error?: string }[];
      error?: string;
    });
