import { type JsonObject, type Message, readToolCall } from '@rehearse/core';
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

const OVERLOADED = 529;
const COMBINERS = ['oneOf', 'allOf', 'anyOf'];

const ERROR_TYPES: Record<Refusal['kind'], string> = {
  rate_limit: 'rate_limit_error',
  quota: 'rate_limit_error',
  server_error: 'api_error',
  auth: 'authentication_error',
  bad_request: 'invalid_request_error',
  missing_model: 'not_found_error',
};

/** Tool results travel inside a user message, and become messages of their own. */
function messagesOf({ role, content }: JsonObject): Message[] {
  if (role !== 'user' && role !== 'assistant')
    throw new InvalidRequest(`a message's role must be user or assistant, not ${JSON.stringify(role)}`);
  if (typeof content === 'string') return [{ role, content }];
  const blocks = (type: string): JsonObject[] => objectsIn(content, 'content').filter((block) => block.type === type);
  const results = blocks('tool_result').map(
    (block): Message => ({
      role: 'tool',
      content: textOf(block.content, 'content'),
      tool_call_id: optionalText(block.tool_use_id),
    }),
  );
  const calls = blocks('tool_use').map((block) =>
    readToolCall(required(block.name, "a tool call's name"), block.input, optionalText(block.id)),
  );
  const images = blocks('image')
    .map((block) => objectOr(block.source))
    .map((source) => optionalText(source.url) ?? `data:${source.media_type};base64,${source.data}`);
  const rest: Message = {
    role,
    content: textOf(blocks('text'), 'content'),
    tool_calls: listOrNothing(calls),
    images: listOrNothing(images),
  };
  return results.length > 0 && rest.content === '' && images.length === 0 ? results : [...results, rest];
}

/** Arguments are an object here, so they can only be broken by running out of tokens. */
function stopOf({ tool_calls }: Answer): JsonObject {
  const withCalls = tool_calls.some((call) => call.malformed !== undefined) ? 'max_tokens' : 'tool_use';
  return { stop_reason: tool_calls.length > 0 ? withCalls : 'end_turn', stop_sequence: null };
}

function envelope(answer: Answer, request: MockRequest): JsonObject {
  return { id: `msg_${idOf(answer, request)}`, type: 'message', role: 'assistant', model: request.model };
}

function frame(type: string, data: JsonObject = {}): string {
  return event({ type, ...data }, type);
}

export const anthropic: Dialect = {
  parse(body: JsonObject): Parsed {
    const model = required(body.model, 'model');
    if (typeof body.max_tokens !== 'number') throw new InvalidRequest('max_tokens is required');
    const system: Message[] = body.system ? [{ role: 'system', content: textOf(body.system, 'system') }] : [];
    const messages = pairResults([...system, ...objectsIn(body.messages, 'messages').flatMap(messagesOf)]);
    const tools = objectsIn(body.tools, 'tools').map((tool) => toolOf(tool, tool.input_schema));
    const combined = tools.find(({ function: { parameters = {} } }) => COMBINERS.some((key) => key in parameters));
    if (combined !== undefined) {
      throw new InvalidRequest(
        `${combined.function.name}: input_schema may not have ${COMBINERS.join(', ')} at its top`,
      );
    }
    const response_schema = schemaOr(objectOr(objectOr(body.output_config).format).schema);
    return { model, messages, tools, stream: body.stream === true, response_schema };
  },

  reply(answer: Answer, request: MockRequest): JsonObject {
    const text = answer.text === '' ? [] : [{ type: 'text', text: answer.text }];
    const calls = answer.tool_calls.map((call) => ({
      type: 'tool_use',
      id: call.id,
      name: call.name,
      input: call.arguments,
    }));
    return { ...envelope(answer, request), content: [...text, ...calls], ...stopOf(answer), usage: answer.usage };
  },

  stream(answer: Answer, request: MockRequest): Stream {
    const { input_tokens, output_tokens } = answer.usage;
    const text = {
      start: { type: 'text', text: '' },
      deltas: wordsOf(answer.text).map((word) => ({ type: 'text_delta', text: word })),
    };
    const calls = answer.tool_calls.map((call) => ({
      start: { type: 'tool_use', id: call.id, name: call.name, input: {} },
      deltas: fragmentsOf(argumentText(call)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
    }));
    const blocks = [...(answer.text === '' ? [] : [text]), ...calls].flatMap(({ start, deltas }, index) => [
      frame('content_block_start', { index, content_block: start }),
      ...deltas.map((delta) => frame('content_block_delta', { index, delta })),
      frame('content_block_stop', { index }),
    ]);
    const message = {
      ...envelope(answer, request),
      content: [],
      stop_reason: null,
      stop_sequence: null,
      usage: { input_tokens, output_tokens: 0 },
    };
    return {
      contentType: EVENT_STREAM,
      frames: [frame('message_start', { message }), frame('ping'), ...blocks],
      ending: [frame('message_delta', { delta: stopOf(answer), usage: { output_tokens } }), frame('message_stop')],
    };
  },

  error({ kind, status, message }: Refusal): JsonObject {
    const details = kind === 'quota' ? { error_code: 'enforced_spend_limit_reached' } : undefined;
    const type = status === OVERLOADED ? 'overloaded_error' : ERROR_TYPES[kind];
    return { type: 'error', error: { type, message, details }, request_id: 'req_mock' };
  },

  errorFrame: (body: JsonObject): string => event(body, 'error'),
};
