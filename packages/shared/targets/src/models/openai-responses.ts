import type { Message, Tool } from '@rehearse/core';
import type OpenAI from 'openai';
import type { HttpResponse } from '../http/response.js';
import type { Settings } from '../settings.js';
import { objectOf, objectsOf, textOf } from '../values.js';
import { ResponsesReader } from './openai-responses-reader.js';
import type { Endpoint, Prompt, Provider } from './provider.js';
import { rawResponseTo } from './sdk.js';

type Item = OpenAI.Responses.ResponseInputItem;

export function responsesProvider(client: OpenAI, endpoint: Endpoint, settings: Settings): Provider {
  return {
    argumentsAs: 'text',
    createReader: () => new ResponsesReader(),
    send({ messages, tools, schema }: Prompt, signal?: AbortSignal): Promise<HttpResponse> {
      const body: OpenAI.Responses.ResponseCreateParams = {
        model: endpoint.model,
        input: messages.flatMap(itemsOf),
        tools: tools.length > 0 ? tools.map(flatTool) : undefined,
        text: schema && { format: { type: 'json_schema', name: 'reply', schema, strict: true } },
        temperature: settings.temperature,
        max_output_tokens: settings.max_tokens,
        // Each request carries the whole conversation, so nothing need be kept at OpenAI.
        store: false,
        stream: settings.stream || undefined,
        ...settings.extra_body,
      };
      return rawResponseTo((options) => client.responses.create(body, options).asResponse(), signal);
    },
  };
}

/**
 * `strict` is sent explicitly, because this API defaults to strict, which makes the model fill every optional argument.
 */
function flatTool({
  function: { name, description, parameters, strict = false },
}: Tool): OpenAI.Responses.FunctionTool {
  return { type: 'function', name, description, parameters: parameters ?? { type: 'object', properties: {} }, strict };
}

function itemsOf(message: Message): Item[] {
  const { role, content, images = [] } = message;
  if (role === 'tool') return [{ type: 'function_call_output', call_id: message.tool_call_id ?? '', output: content }];
  if (role === 'assistant') return turnItems(message);
  if (images.length === 0) return [{ role, content }];
  const pictures = images.map((image_url) => ({ type: 'input_image', image_url, detail: 'auto' }) as const);
  return [{ role, content: [{ type: 'input_text', text: content }, ...pictures] }];
}

/** Reasoning items are sent back first, and only together with the item that followed them. */
function turnItems({ content, tool_calls = [], provider_state }: Message): Item[] {
  const { reasoning, phase, item_ids } = objectOf(provider_state);
  const calls = tool_calls.map(
    ({ id = '', name, arguments: given }): Item => ({
      type: 'function_call',
      id: textOf(objectOf(item_ids)[id]),
      call_id: id,
      name,
      arguments: JSON.stringify(given),
    }),
  );
  const said: Item[] = content === '' ? [] : [{ role: 'assistant', content, phase: phaseOf(phase) }];
  const thoughts = objectsOf(reasoning).map(
    ({ id, summary, encrypted_content }): Item => ({
      type: 'reasoning',
      id: String(id),
      summary: objectsOf(summary).map((part) => ({ type: 'summary_text', text: String(part.text) })),
      encrypted_content: textOf(encrypted_content),
    }),
  );
  return said.length + calls.length === 0 ? [] : [...thoughts, ...said, ...calls];
}

function phaseOf(phase: unknown): OpenAI.Responses.EasyInputMessage['phase'] {
  return phase === 'commentary' || phase === 'final_answer' ? phase : undefined;
}
