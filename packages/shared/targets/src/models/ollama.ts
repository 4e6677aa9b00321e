import { TargetError } from '@rehearse/core';
import { type ChatRequest, Ollama } from 'ollama/browser';
import type { HttpResponse } from '../http/response.js';
import type { Settings } from '../settings.js';
import { objectOf } from '../values.js';
import { OllamaReader } from './ollama-reader.js';
import { digestOf, droppedTokensOf, nativeHeaders, ollamaMessage, REFUSE_TO_CUT } from './ollama-server.js';
import type { Endpoint, ModelTurn, Prompt, Provider } from './provider.js';
import { responseTo } from './sdk.js';

const DEFAULT_HOST = 'http://127.0.0.1:11434';
/** Ollama's own default is half of this on most machines, which a long list of tools can fill. */
const DEFAULT_WINDOW = 8192;

export async function connect(endpoint: Endpoint, settings: Settings): Promise<Provider> {
  const host = endpoint.baseUrl?.replace(/\/(v1|api(\/chat)?)$/, '') ?? DEFAULT_HOST;
  const headers = nativeHeaders(endpoint);
  const options = {
    num_ctx: settings.num_ctx ?? (Number(settings.env.OLLAMA_CONTEXT_LENGTH) || DEFAULT_WINDOW),
    num_predict: settings.max_tokens,
    temperature: settings.temperature,
    ...objectOf(settings.extra_body?.options),
  };
  let digest: string | undefined;
  return {
    argumentsAs: 'object',
    createReader: () => new OllamaReader(),
    send({ messages, tools, schema }: Prompt, signal?: AbortSignal): Promise<HttpResponse> {
      const request: ChatRequest = {
        model: endpoint.model,
        messages: messages.map(ollamaMessage),
        tools: tools.length > 0 ? tools : undefined,
        format: schema,
        ...REFUSE_TO_CUT,
        ...settings.extra_body,
        options,
      };
      return responseTo((fetch) => {
        const client = new Ollama({ host, headers, fetch });
        return settings.stream ? client.chat({ ...request, stream: true }) : client.chat({ ...request, stream: false });
      }, signal);
    },
    async review(prompt: Prompt, turn: ModelTurn, signal?: AbortSignal): Promise<void> {
      // Older servers truncate regardless of the settings. A prompt that fills the whole window shows that this
      // happened.
      if ((turn.usage?.input_tokens ?? 0) >= options.num_ctx) {
        throw new TargetError('bad_request', `the conversation fills the context window of ${options.num_ctx} tokens`);
      }
      turn.droppedTokens = droppedTokensOf(prompt, turn);
      if (!settings.digest) return;
      digest ??= await digestOf(endpoint.model, { host, headers, signal });
      turn.model = [turn.model, digest].filter(Boolean).join(' ');
    },
  };
}
