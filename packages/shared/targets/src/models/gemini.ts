import type { Content, GenerateContentParameters, Part } from '@google/genai';
import { isObject, type Message, type Tool, type ToolCall, tryParseExactJson } from '@rehearse/core';
import type { HttpResponse } from '../http/response.js';
import type { Settings } from '../settings.js';
import { objectOf, objectsOf, textOf } from '../values.js';
import { groupByRole, spokenText } from './alternating-roles.js';
import { GeminiReader } from './gemini-reader.js';
import { splitDataUrl } from './images.js';
import type { Endpoint, Prompt, Provider } from './provider.js';
import { importPeer, responseTo } from './sdk.js';

/** Gemini refuses a call in the history that has no signature, such as another provider's, but accepts this. */
const NO_SIGNATURE = 'skip_thought_signature_validator';

export async function connect(endpoint: Endpoint, settings: Settings): Promise<Provider> {
  const { GoogleGenAI } = await importPeer('@google/genai', () => import('@google/genai'));
  const baseUrl = endpoint.baseUrl?.replace(/\/v1(beta)?$/, '') ?? 'https://generativelanguage.googleapis.com';
  const httpOptions = { baseUrl, headers: endpoint.headers, extraBody: settings.extra_body };
  const { models } = new GoogleGenAI({ apiKey: endpoint.key ?? 'none', vertexai: false, httpOptions });
  const generate = settings.stream ? models.generateContentStream : models.generateContent;
  return {
    argumentsAs: 'object',
    createReader: () => new GeminiReader(),
    send({ messages, tools, schema }: Prompt, signal?: AbortSignal): Promise<HttpResponse> {
      const { system, contents } = contentsOf(messages);
      const config: GenerateContentParameters['config'] = {
        systemInstruction: system,
        tools: tools.length > 0 ? [{ functionDeclarations: tools.map(declarationOf) }] : undefined,
        responseMimeType: schema && 'application/json',
        responseJsonSchema: schema,
        temperature: settings.temperature,
        maxOutputTokens: settings.max_tokens,
      };
      return responseTo(
        (fetch) => generate({ model: endpoint.model, contents, config: { ...config, httpOptions: { fetch } } }),
        signal,
      );
    },
  };
}

function declarationOf({ function: { name, description, parameters } }: Tool): object {
  return { name, description, parametersJsonSchema: parameters };
}

function contentsOf(messages: readonly Message[]): { system: string | undefined; contents: Content[] } {
  // A result carries an id only if its call did, and Gemini's calls often have none.
  const givenIds = new Set<unknown>();
  const { system, sides } = groupByRole(messages, (message) => {
    const parts = message.role === 'tool' ? [resultPart(message, givenIds)] : partsOf(message);
    for (const part of parts) givenIds.add(part.functionCall?.id);
    return parts;
  });
  return { system, contents: sides.map(({ isModel, parts }) => ({ role: isModel ? 'model' : 'user', parts })) };
}

function resultPart({ tool_call_id: id, name, content }: Message, givenIds: ReadonlySet<unknown>): Part {
  const result = tryParseExactJson(content) ?? content;
  const response = isObject(result) ? result : { result };
  return { functionResponse: { id: givenIds.has(id) ? id : undefined, name, response } };
}

function partsOf(message: Message): Part[] {
  const state = objectOf(message.provider_state);
  const signed = objectsOf(state.calls);
  const text = spokenText(message);
  const callPart = (call: ToolCall, index: number): Part => ({
    functionCall: { id: textOf(signed[index]?.id), name: call.name, args: call.arguments },
    thoughtSignature: textOf(signed[index]?.signature) ?? (index === 0 && !signed[0] ? NO_SIGNATURE : undefined),
  });
  return [
    ...(message.images ?? []).map((url) => ({ inlineData: splitDataUrl(url) })),
    ...(text === undefined ? [] : [{ text, thoughtSignature: textOf(state.signature) }]),
    ...(message.tool_calls ?? []).map(callPart),
  ];
}
