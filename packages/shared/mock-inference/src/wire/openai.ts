import { type JsonObject, type Message, readToolCall, type Tool, type ToolCall } from '@rehearse/core';
import type { Refusal } from '../engine.js';
import { type Answer, argumentText } from '../rules.js';
import type { MockRequest } from '../script.js';
import {
  type Dialect,
  EVENT_STREAM,
  event,
  fragmentsOf,
  InvalidRequest,
  idOf,
  listOrNothing,
  objectOr,
  objectsIn,
  optionalText,
  type Parsed,
  pairResults,
  required,
  type Stream,
  schemaOr,
  textOf,
  toolOf,
  wordsOf,
} from './dialect.js';

const ROLES: ReadonlyMap<unknown, Message['role']> = new Map([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['assistant', 'assistant'],
  ['tool', 'tool'],
]);

const ERRORS: Record<Refusal['kind'], { type: string; code: string | null }> = {
  rate_limit: { type: 'requests', code: 'rate_limit_exceeded' },
  quota: { type: 'insufficient_quota', code: 'insufficient_quota' },
  server_error: { type: 'server_error', code: null },
  auth: { type: 'invalid_request_error', code: 'invalid_api_key' },
  bad_request: { type: 'invalid_request_error', code: null },
  missing_model: { type: 'invalid_request_error', code: 'model_not_found' },
};

/** Ollama's own API has the same messages and tools, with a few fields of its own. */
export function chatMessage(message: JsonObject): Message {
  const role = ROLES.get(message.role);
  if (role === undefined) throw new InvalidRequest(`${JSON.stringify(message.role)} is not a message's role`);
  const parts = Array.isArray(message.content) ? objectsIn(message.content, 'content') : [];
  const calls = objectsIn(message.tool_calls, 'tool_calls').map((call): ToolCall => {
    const called = objectOr(call.function);
    return readToolCall(required(called.name, "a tool call's name"), called.arguments, optionalText(call.id));
  });
  return {
    role,
    content: textOf(message.content, 'content'),
    tool_calls: listOrNothing(calls),
    tool_call_id: optionalText(message.tool_call_id),
    images: listOrNothing(parts.flatMap((part) => optionalText(objectOr(part.image_url).url) ?? [])),
  };
}

export function chatTools(tools: unknown): Tool[] {
  return objectsIn(tools, 'tools').map((tool) => toolOf(objectOr(tool.function), objectOr(tool.function).parameters));
}

function envelope(object: string, answer: Answer, request: MockRequest): JsonObject {
  return {
    id: `chatcmpl-${idOf(answer, request)}`,
    object,
    created: Math.floor(Date.now() / 1000),
    model: request.model,
  };
}

function usageOf({ usage }: Answer): JsonObject {
  const { input_tokens, output_tokens } = usage;
  return { prompt_tokens: input_tokens, completion_tokens: output_tokens, total_tokens: input_tokens + output_tokens };
}

function finishOf(answer: Answer): string {
  return answer.tool_calls.length > 0 ? 'tool_calls' : 'stop';
}

export const openai: Dialect = {
  parse(body: JsonObject): Parsed {
    const model = required(body.model, 'model');
    const messages = pairResults(objectsIn(body.messages, 'messages').map(chatMessage));
    const response_schema = schemaOr(objectOr(objectOr(body.response_format).json_schema).schema);
    return { model, messages, tools: chatTools(body.tools), stream: body.stream === true, response_schema };
  },

  reply(answer: Answer, request: MockRequest): JsonObject {
    const tool_calls = listOrNothing(
      answer.tool_calls.map((call) => ({
        id: call.id,
        type: 'function',
        function: { name: call.name, arguments: argumentText(call) },
      })),
    );
    const message = {
      role: 'assistant',
      content: tool_calls && answer.text === '' ? null : answer.text,
      refusal: null,
      tool_calls,
    };
    const choices = [{ index: 0, message, logprobs: null, finish_reason: finishOf(answer) }];
    return { ...envelope('chat.completion', answer, request), choices, usage: usageOf(answer) };
  },

  stream(answer: Answer, request: MockRequest): Stream {
    const head = envelope('chat.completion.chunk', answer, request);
    const chunk = (delta: JsonObject, finish_reason: string | null = null): string =>
      event({ ...head, choices: [{ index: 0, delta, finish_reason }] });
    const calls = answer.tool_calls.flatMap((call, index) => [
      chunk({ tool_calls: [{ index, id: call.id, type: 'function', function: { name: call.name, arguments: '' } }] }),
      ...fragmentsOf(argumentText(call)).map((piece) =>
        chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
      ),
    ]);
    const usage = objectOr(request.body?.stream_options).include_usage
      ? [event({ ...head, choices: [], usage: usageOf(answer) })]
      : [];
    return {
      contentType: EVENT_STREAM,
      frames: [
        chunk({ role: 'assistant', content: '' }),
        ...wordsOf(answer.text).map((content) => chunk({ content })),
        ...calls,
      ],
      ending: [chunk({}, finishOf(answer)), ...usage, 'data: [DONE]\n\n'],
    };
  },

  error: ({ kind, message }: Refusal): JsonObject => ({ error: { message, param: null, ...ERRORS[kind] } }),
  errorFrame: (body: JsonObject): string => event(body),
};
