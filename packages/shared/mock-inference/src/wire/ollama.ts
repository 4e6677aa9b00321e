import type { JsonObject, Message } from '@rehearse/core';
import type { Refusal } from '../engine.js';
import { type Answer, argumentText } from '../rules.js';
import type { MockRequest } from '../script.js';
import {
  type Dialect,
  listOrNothing,
  objectsIn,
  optionalText,
  type Parsed,
  required,
  type Stored,
  type Stream,
  schemaOr,
  wordsOf,
} from './dialect.js';
import { chatMessage, chatTools } from './openai.js';

const NANOSECONDS_PER_TOKEN = 1000;

function line(data: JsonObject): string {
  return `${JSON.stringify(data)}\n`;
}

function messageOf(given: JsonObject): Message {
  const images = Array.isArray(given.images) ? given.images.map((data) => `data:image/png;base64,${data}`) : [];
  return { ...chatMessage(given), name: optionalText(given.tool_name), images: listOrNothing(images) };
}

/** Ollama requires neither an id nor a name on a result, so bare results are matched to calls in order. */
function withNames(messages: Message[]): Message[] {
  let waiting: NonNullable<Message['tool_calls']> = [];
  return messages.map((message) => {
    if (message.role === 'assistant') waiting = [...(message.tool_calls ?? [])];
    if (message.role !== 'tool') return message;
    const [call] = waiting.splice(
      Math.max(
        0,
        waiting.findIndex(({ id }) => id === message.tool_call_id),
      ),
      1,
    );
    return { ...message, name: message.name ?? call?.name };
  });
}

function part(model: string, content: string, calls: Answer['tool_calls'] = []): JsonObject {
  const tool_calls = calls.map((call, index) => ({
    id: call.id,
    function: { index, name: call.name, arguments: call.arguments },
  }));
  const message = { role: 'assistant', content, tool_calls: listOrNothing(tool_calls) };
  return { model, created_at: new Date().toISOString(), message, done: false };
}

function totals({ usage }: Answer): JsonObject {
  return {
    done: true,
    done_reason: 'stop',
    total_duration: (usage.input_tokens + usage.output_tokens + 1) * NANOSECONDS_PER_TOKEN,
    load_duration: NANOSECONDS_PER_TOKEN,
    prompt_eval_count: usage.input_tokens,
    prompt_eval_duration: usage.input_tokens * NANOSECONDS_PER_TOKEN,
    eval_count: usage.output_tokens,
    eval_duration: usage.output_tokens * NANOSECONDS_PER_TOKEN,
  };
}

export const ollama: Dialect = {
  parse(body: JsonObject): Parsed {
    const model = required(body.model, 'model');
    const messages = withNames(objectsIn(body.messages, 'messages').map(messageOf));
    return {
      model,
      messages,
      tools: chatTools(body.tools),
      stream: body.stream !== false,
      response_schema: schemaOr(body.format),
    };
  },

  reply: (answer: Answer, { model }: MockRequest): JsonObject => ({
    ...part(model, answer.text, answer.tool_calls),
    ...totals(answer),
  }),

  stream(answer: Answer, { model }: MockRequest): Stream {
    const calls = answer.tool_calls.length > 0 ? [part(model, '', answer.tool_calls)] : [];
    return {
      contentType: 'application/x-ndjson',
      frames: [...wordsOf(answer.text).map((word) => part(model, word)), ...calls].map(line),
      ending: [line({ ...part(model, ''), ...totals(answer) })],
    };
  },

  error: ({ message }: Refusal): JsonObject => ({ error: message }),
  errorFrame: line,

  /** Ollama parses the arguments itself, and reports the model's bad output as its own error. */
  refuses(answer: Answer): Refusal | undefined {
    const broken = answer.tool_calls.find((call) => call.malformed !== undefined);
    if (broken === undefined) return undefined;
    return {
      kind: 'server_error',
      status: 500,
      message: `error parsing tool call: raw='${argumentText(broken)}', err=unexpected end of JSON input`,
    };
  },
};

function generated(model: string, response: string): JsonObject {
  return { model, created_at: new Date().toISOString(), response, done: false };
}

/** `/api/generate`: one prompt, and only text in reply. */
export const ollamaGenerate: Dialect = {
  parse({ system, prompt, images, ...body }: JsonObject, url: URL, stored: Stored): Parsed {
    const opening = system ? [{ role: 'system', content: system }] : [];
    const messages = [...opening, { role: 'user', content: required(prompt, 'prompt'), images }];
    return ollama.parse({ ...body, messages }, url, stored);
  },

  reply: (answer: Answer, { model }: MockRequest): JsonObject => ({
    ...generated(model, answer.text),
    ...totals(answer),
  }),

  stream: (answer: Answer, { model }: MockRequest): Stream => ({
    contentType: 'application/x-ndjson',
    frames: wordsOf(answer.text).map((word) => line(generated(model, word))),
    ending: [line({ ...generated(model, ''), ...totals(answer) })],
  }),

  error: ollama.error,
  errorFrame: line,

  refuses({ tool_calls }: Answer): Refusal | undefined {
    if (tool_calls.length === 0) return undefined;
    return {
      kind: 'bad_request',
      status: 400,
      message: 'the script answers with a call, which /api/generate cannot carry',
    };
  },
};
