import type { Anthropic } from '@anthropic-ai/sdk';
import type { JsonObject, Message, Tool } from '@rehearse/core';
import type { HttpResponse } from '../http/response.js';
import type { Settings } from '../settings.js';
import { objectOf, objectsOf } from '../values.js';
import { groupByRole, spokenText } from './alternating-roles.js';
import { AnthropicReader } from './anthropic-reader.js';
import { splitDataUrl } from './images.js';
import type { Endpoint, Prompt, Provider } from './provider.js';
import { clientFetch, importPeer, NO_SDK_TIMEOUT_MS, rawResponseTo } from './sdk.js';

/** Anthropic requires a cap. */
const DEFAULT_MAX_TOKENS = 4096;

export async function connect(endpoint: Endpoint, settings: Settings): Promise<Provider> {
  const sdk = await importPeer('@anthropic-ai/sdk', () => import('@anthropic-ai/sdk'));
  const client = new sdk.Anthropic({
    baseURL: endpoint.baseUrl?.replace(/\/v1(\/messages)?$/, '') ?? 'https://api.anthropic.com',
    apiKey: endpoint.key ?? 'none',
    authToken: null,
    defaultHeaders: endpoint.headers,
    fetch: clientFetch,
    maxRetries: 0,
    timeout: NO_SDK_TIMEOUT_MS,
    logLevel: 'off',
  });
  return {
    argumentsAs: 'object',
    createReader: () => new AnthropicReader(),
    send({ messages, tools, schema }: Prompt, signal?: AbortSignal): Promise<HttpResponse> {
      const { system, sides } = groupByRole(messages, blocksOf);
      const body: Anthropic.MessageCreateParams = {
        model: endpoint.model,
        max_tokens: settings.max_tokens ?? DEFAULT_MAX_TOKENS,
        system,
        messages: sides.map(({ isModel, parts }) => ({ role: isModel ? 'assistant' : 'user', content: parts })),
        tools: tools.length > 0 ? tools.map(anthropicTool) : undefined,
        output_config: schema && { format: { type: 'json_schema', schema } },
        // The SDK's types have dropped it, but older models and other servers still take it.
        ...{ temperature: settings.temperature },
        stream: settings.stream || undefined,
        ...settings.extra_body,
      };
      return rawResponseTo((options) => client.messages.create(body, options).asResponse(), signal);
    },
  };
}

function anthropicTool({ function: { name, description, parameters = {}, strict } }: Tool): Anthropic.Tool {
  return {
    name,
    description,
    input_schema: { ...asOneObject(parameters), type: 'object' },
    strict: strict || undefined,
  };
}

/**
 * Anthropic refuses `anyOf`, `oneOf` and `allOf` at the top of a schema, so their branches are merged into one object.
 * The choice is explained in the description, and calls are still validated against the original schema.
 */
function asOneObject(schema: JsonObject): JsonObject {
  const { anyOf, oneOf, allOf, ...own } = schema;
  if ((anyOf ?? oneOf ?? allOf) === undefined) return schema;
  const branchesOf = (list: unknown): JsonObject[] => objectsOf(list).map((part) => resolved(part, schema));
  const [choices, always] = [branchesOf(anyOf ?? oneOf), [own, ...branchesOf(allOf)]];
  const variants = new Map<string, unknown[]>();
  for (const [key, property] of [...always, ...choices].flatMap((part) => Object.entries(objectOf(part.properties)))) {
    variants.set(key, [...(variants.get(key) ?? []), property]);
  }
  const requiredOf = (part: JsonObject): unknown[] => (Array.isArray(part.required) ? part.required : []);
  const inEveryChoice = requiredOf(choices[0] ?? {}).filter((key) =>
    choices.every((part) => requiredOf(part).includes(key)),
  );
  const choice = choices.length > 0 && `The arguments must fit one of: ${JSON.stringify(choices)}`;
  return {
    ...own,
    description: [own.description, choice].filter(Boolean).join(' ') || undefined,
    properties: Object.fromEntries(
      [...variants].map(([key, all]) => [key, all.length === 1 ? all[0] : { anyOf: all }]),
    ),
    required: [...new Set([...always.flatMap(requiredOf), ...inEveryChoice])],
  };
}

function resolved(part: JsonObject, root: JsonObject): JsonObject {
  if (typeof part.$ref !== 'string') return part;
  return part.$ref
    .split('/')
    .slice(1)
    .reduce((found, step) => objectOf(found[step]), root);
}

function blocksOf(message: Message): Anthropic.ContentBlockParam[] {
  if (message.role === 'tool') {
    return [{ type: 'tool_result', tool_use_id: blockId(message.tool_call_id), content: message.content }];
  }
  const text = spokenText(message);
  const calls = (message.tool_calls ?? []).map(
    (call): Anthropic.ToolUseBlockParam => ({
      type: 'tool_use',
      id: blockId(call.id),
      name: call.name,
      input: call.arguments,
    }),
  );
  return [
    ...objectsOf(message.provider_state).map(thoughtBlock),
    ...(message.images ?? []).map(imageBlock),
    ...(text === undefined ? [] : [{ type: 'text', text } as const]),
    ...calls,
  ];
}

function thoughtBlock({ type, data, thinking = '', signature = '' }: JsonObject): Anthropic.ContentBlockParam {
  if (type === 'redacted_thinking') return { type, data: String(data) };
  return { type: 'thinking', thinking: String(thinking), signature: String(signature) };
}

function imageBlock(url: string): Anthropic.ImageBlockParam {
  const { mimeType, data } = splitDataUrl(url);
  const media_type = mimeType as Anthropic.Base64ImageSource['media_type'];
  return { type: 'image', source: { type: 'base64', media_type, data } };
}

/** After a failover the ids are another provider's, and may hold characters that Anthropic refuses. */
function blockId(id: string = ''): string {
  return id.replace(/[^\w-]/g, '_');
}
