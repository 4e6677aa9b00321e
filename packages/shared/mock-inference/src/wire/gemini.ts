import { isObject, type JsonObject, type Message, readToolCall } from '@rehearse/core';
import type { Refusal } from '../engine.js';
import type { Answer } from '../rules.js';
import type { MockRequest } from '../script.js';
import {
  type Dialect,
  EVENT_STREAM,
  event,
  InvalidRequest,
  idOf,
  listOrNothing,
  objectOr,
  objectsIn,
  optionalText,
  type Parsed,
  required,
  type Stream,
  schemaOr,
  textOf,
  toolOf,
  wordsOf,
} from './dialect.js';

export const GEMINI_PATH = /\/models\/([^/]+):(generateContent|streamGenerateContent)$/;

const STATUS_NAMES: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
  504: 'DEADLINE_EXCEEDED',
};

/** Google's API takes each field in camelCase or in snake_case. */
function field(object: JsonObject, name: string): unknown {
  return object[name] ?? object[name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)];
}

/** Google's API also accepts a single item in place of a list. */
function listOf(value: unknown, name: string): JsonObject[] {
  return isObject(value) ? [value] : objectsIn(value, name);
}

function messagesOf(content: JsonObject): Message[] {
  const { role = 'user' } = content;
  if (role !== 'user' && role !== 'model' && role !== 'function' && role !== 'tool') {
    throw new InvalidRequest(`a role must be user or model, not ${JSON.stringify(role)}`);
  }
  const parts = listOf(content.parts, 'parts');
  const all = (name: string): JsonObject[] => parts.map((part) => field(part, name)).filter(isObject);
  const results = all('functionResponse').map(
    ({ id, name, response }): Message => ({
      role: 'tool',
      content: JSON.stringify(response ?? {}),
      name: optionalText(name),
      tool_call_id: optionalText(id),
    }),
  );
  const calls = all('functionCall').map((call) =>
    readToolCall(required(call.name, "a call's name"), call.args, optionalText(call.id)),
  );
  const images = all('inlineData').map((image) => `data:${field(image, 'mimeType')};base64,${image.data}`);
  const text = textOf(
    parts.filter((part) => !part.thought),
    'parts',
  );
  const rest: Message = {
    role: role === 'model' ? 'assistant' : 'user',
    content: text,
    tool_calls: listOrNothing(calls),
    images: listOrNothing(images),
  };
  return results.length > 0 && text === '' && images.length === 0 ? results : [...results, rest];
}

function isBroken(answer: Answer): boolean {
  return answer.tool_calls.some((call) => call.malformed !== undefined);
}

function callParts(answer: Answer): JsonObject[] {
  return isBroken(answer)
    ? []
    : answer.tool_calls.map((call) => ({ functionCall: { id: call.id, name: call.name, args: call.arguments } }));
}

/** With `finished`, this is the whole reply or the last chunk of it. */
function response(head: JsonObject, parts: JsonObject[], finished?: Answer): JsonObject {
  const finishReason = finished && (isBroken(finished) ? 'MALFORMED_FUNCTION_CALL' : 'STOP');
  const usageMetadata = finished && {
    promptTokenCount: finished.usage.input_tokens,
    candidatesTokenCount: finished.usage.output_tokens,
    totalTokenCount: finished.usage.input_tokens + finished.usage.output_tokens,
  };
  const candidates = [{ content: { role: 'model', parts: listOrNothing(parts) }, finishReason, index: 0 }];
  return { candidates, usageMetadata, ...head };
}

function headOf(answer: Answer, request: MockRequest): JsonObject {
  return { modelVersion: request.model, responseId: idOf(answer, request) };
}

export const gemini: Dialect = {
  parse(body: JsonObject, url: URL): Parsed {
    const [, model = '', method] = GEMINI_PATH.exec(url.pathname) ?? [];
    const instruction = listOf(objectOr(field(body, 'systemInstruction')).parts, 'parts');
    const system: Message[] = instruction.length > 0 ? [{ role: 'system', content: textOf(instruction, 'parts') }] : [];
    const tools = listOf(body.tools, 'tools')
      .flatMap((tool) => listOf(field(tool, 'functionDeclarations'), 'functionDeclarations'))
      .map((declaration) => toolOf(declaration, field(declaration, 'parametersJsonSchema') ?? declaration.parameters));
    const messages = [...system, ...listOf(body.contents, 'contents').flatMap(messagesOf)];
    const config = objectOr(field(body, 'generationConfig'));
    const response_schema = schemaOr(field(config, 'responseJsonSchema') ?? field(config, 'responseSchema'));
    return { model, messages, tools, stream: method === 'streamGenerateContent', response_schema };
  },

  reply(answer: Answer, request: MockRequest): JsonObject {
    const head = headOf(answer, request);
    const text = answer.text === '' && answer.tool_calls.length > 0 ? [] : [{ text: answer.text }];
    return response(head, [...text, ...callParts(answer)], answer);
  },

  stream(answer: Answer, request: MockRequest, url: URL): Stream {
    const head = headOf(answer, request);
    const parts = [...wordsOf(answer.text).map((text) => ({ text })), ...callParts(answer)];
    const chunks = parts.map((part) => response(head, [part]));
    const last = response(head, [], answer);
    if (url.searchParams.get('alt') === 'sse') {
      return { contentType: EVENT_STREAM, frames: chunks.map((chunk) => event(chunk)), ending: [event(last)] };
    }
    const frames = ['[', ...chunks.map((chunk) => `${JSON.stringify(chunk)},\n`)];
    return { contentType: 'application/json', frames, ending: [`${JSON.stringify(last)}]`] };
  },

  error({ kind, status, message, retryAfterMs }: Refusal): JsonObject {
    const quotaId = `GenerateRequestsPer${kind === 'quota' ? 'Day' : 'Minute'}PerProjectPerModel`;
    const quota = { '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId }] };
    const retry =
      retryAfterMs === undefined
        ? []
        : [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: `${retryAfterMs / 1000}s` }];
    const details = status === 429 ? [quota, ...retry] : undefined;
    return { error: { code: status, message, status: STATUS_NAMES[status] ?? 'INTERNAL', details } };
  },

  errorFrame: (body: JsonObject): string => event(body),
};
