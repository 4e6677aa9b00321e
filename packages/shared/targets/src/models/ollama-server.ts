import { type Message, TargetError } from '@rehearse/core';
import type { Message as OllamaMessage } from 'ollama/browser';
import { httpRequest } from '../http/client.js';
import { objectOf, objectsOf, textOf } from '../values.js';
import { splitDataUrl } from './images.js';
import type { Endpoint, ModelTurn, Prompt } from './provider.js';

interface Server {
  host: string;
  headers: Record<string, string>;
  signal?: AbortSignal;
}

/** Without these, Ollama silently drops the oldest messages when the context window is full. */
export const REFUSE_TO_CUT = { truncate: false, shift: false } as const;

/** A token is at least a byte, so a prompt below this fits any window in use. */
const SURELY_FITS_BYTES = 2048;
/** An empty answer still costs its end token, and some templates add a few more. */
const TOKENS_OF_SILENCE = 8;
const DIGEST_LENGTH = 12;

export function nativeHeaders({ key, headers }: Endpoint): Record<string, string> {
  return { ...(key && { authorization: `Bearer ${key}` }), ...headers };
}

export function ollamaMessage(message: Message): OllamaMessage & { tool_call_id?: string } {
  return {
    role: message.role,
    content: message.content,
    thinking: textOf(message.provider_state),
    images: message.images?.map((url) => splitDataUrl(url).data),
    tool_calls: message.tool_calls?.map(({ id, name, arguments: given }) => ({
      id,
      function: { name, arguments: given },
    })),
    tool_name: message.role === 'tool' ? message.name : undefined,
    tool_call_id: message.tool_call_id,
  };
}

/**
 * Ollama's OpenAI-compatible API truncates long prompts silently. Its native API can refuse instead, so this sends it
 * the same prompt and asks for one token.
 */
export async function assertFitsWindow(model: string, { messages, tools }: Prompt, server: Server): Promise<void> {
  const probe = { model, messages: messages.map(ollamaMessage), tools, stream: false, options: { num_predict: 1 } };
  const body = JSON.stringify({ ...probe, ...REFUSE_TO_CUT });
  if (Buffer.byteLength(body) < SURELY_FITS_BYTES) return;
  try {
    await (await httpRequest(`${server.host}/api/chat`, { ...server, body })).text();
  } catch (error) {
    if (!(error instanceof TargetError) || isBusy(error)) throw error;
    // Ignore other failures: they say nothing about truncation, and a gateway may not forward this route.
    if (!/context (length|size|window)/i.test(error.message)) return;
    const remedy = 'raise OLLAMA_CONTEXT_LENGTH on the server, or use ollama: with num_ctx';
    throw new TargetError('bad_request', `Ollama cut the conversation to fit its context window; ${remedy}`);
  }
}

function isBusy({ kind, status }: TargetError): boolean {
  return kind === 'rate_limit' || (kind === 'outage' && (status === undefined || status === 503));
}

/**
 * Ollama drops a call to a tool that was not offered, and sends an empty message. Only the token count reveals this.
 */
export function droppedTokensOf({ tools }: Prompt, { hasBegun, usage }: ModelTurn): number | undefined {
  const written = usage?.output_tokens ?? 0;
  return tools.length > 0 && !hasBegun && written > TOKENS_OF_SILENCE ? written : undefined;
}

/** Undefined when the server does not say. */
export async function digestOf(model: string, server: Server): Promise<string | undefined> {
  const tags = await httpRequest(`${server.host}/api/tags`, server)
    .then((response) => response.json())
    .catch(() => undefined);
  const entry = objectsOf(objectOf(tags).models).find(({ name }) => name === model || name === `${model}:latest`);
  return textOf(entry?.digest)?.slice(0, DIGEST_LENGTH);
}
