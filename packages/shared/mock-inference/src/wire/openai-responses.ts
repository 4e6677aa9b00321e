import { type JsonObject, type Message, readToolCall, type Tool } from '@rehearse/core';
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
  type Stored,
  type Stream,
  schemaOr,
  textOf,
  toolOf,
  wordsOf,
} from './dialect.js';
import { chatMessage, openai } from './openai.js';

const MOST_STORED = 20_000;

type Frame = [type: string, data: JsonObject];

function recall(stored: Stored, id: unknown, what: string): Message[] {
  const messages = stored.get(String(id));
  if (messages === undefined) throw new InvalidRequest(`${what} with id ${JSON.stringify(id)} not found`);
  return messages;
}

function messagesOf(item: JsonObject, stored: Stored): Message[] {
  switch (item.type ?? ('role' in item ? 'message' : 'item_reference')) {
    case 'message': {
      const parts = Array.isArray(item.content) ? objectsIn(item.content, 'content') : [];
      const images = parts.flatMap((part) => optionalText(part.image_url) ?? []);
      return [{ ...chatMessage(item), images: listOrNothing(images) }];
    }
    case 'function_call': {
      const name = required(item.name, "a function call's name");
      const call = readToolCall(name, item.arguments, required(item.call_id, 'call_id'));
      return [{ role: 'assistant', content: '', tool_calls: [call] }];
    }
    case 'function_call_output':
      return [
        { role: 'tool', content: textOf(item.output, 'output'), tool_call_id: required(item.call_id, 'call_id') },
      ];
    case 'item_reference':
      return recall(stored, item.id, 'an item');
    case 'reasoning':
      return [];
    default:
      throw new InvalidRequest(`the mock does not read input items of the type ${JSON.stringify(item.type)}`);
  }
}

/** One turn of the model is a list of items here: its words, and then each call. */
function joinTurns(messages: readonly Message[]): Message[] {
  const turns: Message[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    const isSameTurn =
      last?.role === 'assistant' && message.role === 'assistant' && (last.tool_calls ?? message.tool_calls);
    if (!isSameTurn) turns.push({ ...message });
    else {
      last.content += message.content;
      last.tool_calls = [...(last.tool_calls ?? []), ...(message.tool_calls ?? [])];
    }
  }
  return turns;
}

/** Tools that OpenAI would run itself, such as web search, have no name for a script to call. */
function toolsOf(tools: unknown): Tool[] {
  return objectsIn(tools, 'tools').flatMap((tool) => {
    if (tool.type === 'namespace') return toolsOf(tool.tools);
    return tool.type === 'function' ? [toolOf(tool, tool.parameters)] : [];
  });
}

function textPart(text: string): JsonObject {
  return { type: 'output_text', text, annotations: [], logprobs: [] };
}

function outputOf(answer: Answer, suffix: string): JsonObject[] {
  const status = 'completed';
  const message = { type: 'message', id: `msg_${suffix}`, status, role: 'assistant', content: [textPart(answer.text)] };
  const calls = answer.tool_calls.map((call, index) => ({
    type: 'function_call',
    id: `fc_${suffix}${index}`,
    status,
    call_id: call.id,
    name: call.name,
    arguments: argumentText(call),
  }));
  return answer.text === '' && calls.length > 0 ? calls : [message, ...calls];
}

function responseOf(answer: Answer, request: MockRequest): JsonObject & { output: JsonObject[] } {
  const { body = {}, model } = request;
  const { input_tokens, output_tokens } = answer.usage;
  const suffix = idOf(answer, request);
  return {
    id: `resp_${suffix}`,
    object: 'response',
    created_at: Math.floor(Date.now() / 1000),
    status: 'completed',
    error: null,
    incomplete_details: null,
    model,
    output: outputOf(answer, suffix),
    instructions: body.instructions ?? null,
    previous_response_id: body.previous_response_id ?? null,
    parallel_tool_calls: body.parallel_tool_calls ?? true,
    tool_choice: body.tool_choice ?? 'auto',
    tools: body.tools ?? [],
    text: body.text ?? { format: { type: 'text' } },
    metadata: body.metadata ?? {},
    usage: {
      input_tokens,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input_tokens + output_tokens,
    },
  };
}

function itemFrames(item: JsonObject, output_index: number, text: string): Frame[] {
  const at = { item_id: item.id, output_index };
  const inPart = { ...at, content_index: 0 };
  const given = String(item.arguments);
  const isMessage = item.type === 'message';
  const opened = { ...item, status: 'in_progress', ...(isMessage ? { content: [] } : { arguments: '' }) };
  const content: Frame[] = isMessage
    ? [
        ['content_part.added', { ...inPart, part: textPart('') }],
        ...wordsOf(text).map((delta): Frame => ['output_text.delta', { ...inPart, delta, logprobs: [] }]),
        ['output_text.done', { ...inPart, text, logprobs: [] }],
        ['content_part.done', { ...inPart, part: textPart(text) }],
      ]
    : [
        ...fragmentsOf(given).map((delta): Frame => ['function_call_arguments.delta', { ...at, delta }]),
        ['function_call_arguments.done', { ...at, name: item.name, arguments: given }],
      ];
  return [
    ['output_item.added', { output_index, item: opened }],
    ...content,
    ['output_item.done', { output_index, item }],
  ];
}

export const openaiResponses: Dialect = {
  parse(body: JsonObject, _url: URL, stored: Stored): Parsed {
    const model = required(body.model, 'model');
    if (body.conversation) throw new InvalidRequest('the mock keeps no conversations; use previous_response_id');
    const { instructions, input, previous_response_id: previous } = body;
    const items = typeof input === 'string' ? [{ role: 'user', content: input }] : objectsIn(input, 'input');
    const messages = joinTurns([
      ...(instructions ? [{ role: 'system' as const, content: textOf(instructions, 'instructions') }] : []),
      ...(previous ? recall(stored, previous, 'a previous response') : []),
      ...items.flatMap((item) => messagesOf(item, stored)),
    ]);
    return {
      model,
      messages: pairResults(messages),
      tools: toolsOf(body.tools),
      stream: body.stream === true,
      response_schema: schemaOr(objectOr(objectOr(body.text).format).schema),
    };
  },

  /** Clients refer back to a response or an item by its id, unless they asked for nothing to be stored. */
  store(answer: Answer, request: MockRequest, stored: Stored): void {
    if (request.body?.store === false) return;
    const { id, output } = responseOf(answer, request);
    for (const item of output) stored.set(String(item.id), messagesOf(item, stored));
    // Instructions hold for one response only.
    const history = request.messages.slice(request.body?.instructions ? 1 : 0);
    stored.set(String(id), [...history, ...output.flatMap((item) => messagesOf(item, stored))]);
    for (const oldest of stored.keys()) {
      if (stored.size <= MOST_STORED) break;
      stored.delete(oldest);
    }
  },

  reply: responseOf,

  stream(answer: Answer, request: MockRequest): Stream {
    const response = responseOf(answer, request);
    const begun = { response: { ...response, status: 'in_progress', output: [], usage: null } };
    const frames: Frame[] = [
      ['created', begun],
      ['in_progress', begun],
      ...response.output.flatMap((item, index) => itemFrames(item, index, answer.text)),
      ['completed', { response }],
    ];
    const events = frames.map(([name, data], sequence_number) =>
      event({ type: `response.${name}`, sequence_number, ...data }, `response.${name}`),
    );
    return { contentType: EVENT_STREAM, frames: events.slice(0, -1), ending: events.slice(-1) };
  },

  error: openai.error,

  /** OpenAI documents the fields at the top of the event, and sends them under `error`. */
  errorFrame: (body: JsonObject): string =>
    event({ ...objectOr(body.error), ...body, type: 'error', sequence_number: 0 }, 'error'),
};
