import type { Message } from '@rehearse/core';
import type OpenAI from 'openai';
import { chatMessage } from '../chat-shape.js';
import type { HttpResponse } from '../http/response.js';
import type { Settings } from '../settings.js';
import { objectOf, objectsOf } from '../values.js';
import { assertFitsWindow, droppedTokensOf, nativeHeaders } from './ollama-server.js';
import { OpenAiReader } from './openai-reader.js';
import type { Endpoint, ModelTurn, Prompt, Provider } from './provider.js';
import { rawResponseTo } from './sdk.js';

export function chatProvider(client: OpenAI, endpoint: Endpoint, settings: Settings): Provider {
  // OpenAI's reasoning models refuse the old name, and many compatible servers do not know the new one.
  const isOpenAis = /\.(openai\.com|azure\.com)$/.test(new URL(client.baseURL).hostname);
  const fixed = {
    temperature: settings.temperature,
    [isOpenAis ? 'max_completion_tokens' : 'max_tokens']: settings.max_tokens,
    ...(settings.stream && { stream: true, stream_options: { include_usage: true } }),
    ...settings.extra_body,
  };
  return {
    argumentsAs: 'text',
    createReader: () => new OpenAiReader(),
    async review(prompt: Prompt, turn: ModelTurn, signal?: AbortSignal): Promise<void> {
      if (!turn.model?.endsWith(' fp_ollama')) return;
      turn.droppedTokens = droppedTokensOf(prompt, turn);
      await assertFitsWindow(endpoint.model, prompt, {
        host: client.baseURL.replace(/\/v1$/, ''),
        headers: nativeHeaders(endpoint),
        signal,
      });
    },
    send({ messages, tools, schema }: Prompt, signal?: AbortSignal): Promise<HttpResponse> {
      const body: OpenAI.ChatCompletionCreateParams = {
        model: endpoint.model,
        messages: messages.map(messageWithState),
        tools: tools.length > 0 ? tools : undefined,
        response_format: schema && { type: 'json_schema', json_schema: { name: 'reply', schema, strict: true } },
        ...fixed,
      };
      return rawResponseTo((options) => client.chat.completions.create(body, options).asResponse(), signal);
    },
  };
}

function messageWithState(message: Message): OpenAI.ChatCompletionMessageParam {
  const plain = chatMessage(message) as OpenAI.ChatCompletionMessageParam;
  if (plain.role !== 'assistant' || message.provider_state === undefined) return plain;
  const { call_extras, ...reasoning } = objectOf(message.provider_state);
  const extras = objectsOf(call_extras);
  return {
    ...plain,
    ...reasoning,
    tool_calls: plain.tool_calls?.map((call, index) => ({ ...call, ...extras[index] })),
  };
}
