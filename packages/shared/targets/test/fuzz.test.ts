import { Readable } from 'node:stream';
import { TargetError } from '@rehearse/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readEvents } from '../src/http/events.js';
import { failureIn, httpFailure } from '../src/http/failures.js';
import { HttpResponse } from '../src/http/response.js';
import { readJarvisReply } from '../src/jarvis/replies.js';
import { AnthropicReader } from '../src/models/anthropic-reader.js';
import { GeminiReader } from '../src/models/gemini-reader.js';
import { OllamaReader } from '../src/models/ollama-reader.js';
import { OpenAiReader } from '../src/models/openai-reader.js';
import { ResponsesReader } from '../src/models/openai-responses-reader.js';
import { ToolNames } from '../src/models/tool-names.js';
import { readProtocolReply } from '../src/own-code/protocol.js';
import { replyOf } from '../src/replies/reply.js';
import { TOOLS } from './support.js';

const settings = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const names = ToolNames.of({ messages: [], tools: TOOLS });
const ARGS = { room: 'Küche 台所 🍳', level: 5 };
const [HEAD, TAIL] = [JSON.stringify(ARGS).slice(0, 11), JSON.stringify(ARGS).slice(11)];
const sse = (events: unknown[]) => events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join('');
const choice = (delta: object, finish_reason?: string) => ({ choices: [{ index: 0, delta, finish_reason }] });

/** In each format: some words, a call to dim a light, and a second call. */
const FORMATS = [
  {
    Reader: OpenAiReader,
    argumentsAs: 'text',
    frame: (events: unknown[]) => `${sse(events)}data: [DONE]\r\n\r\n`,
    events: [
      { model: 'm', ...choice({ content: 'Ça va.', reasoning_content: 'Hm.' }) },
      choice({ tool_calls: [{ index: 0, id: 'a', function: { name: 'dim_light', arguments: HEAD } }] }),
      choice({ tool_calls: [{ index: 0, function: { arguments: TAIL } }] }),
      choice({ tool_calls: [{ index: 1, id: 'b', function: { name: 'lock_door', arguments: '{}' } }] }),
      { ...choice({}, 'tool_calls'), usage: { prompt_tokens: 9, completion_tokens: 3 } },
    ],
  },
  {
    Reader: ResponsesReader,
    argumentsAs: 'text',
    frame: sse,
    events: [
      {
        type: 'response.output_item.done',
        item: { type: 'reasoning', encrypted_content: 's', summary: [{ text: 'Hm.' }] },
      },
      { type: 'response.output_text.delta', delta: 'Ça va.' },
      { type: 'response.output_item.done', item: { type: 'message', content: [{ text: 'Ça va.' }] } },
      {
        type: 'response.output_item.done',
        item: { type: 'function_call', call_id: 'a', name: 'dim_light', arguments: HEAD + TAIL },
      },
      { type: 'response.output_item.done', item: { type: 'function_call', call_id: 'b', name: 'lock_door' } },
      {
        type: 'response.completed',
        response: { model: 'm', output: [], usage: { input_tokens: 9, output_tokens: 3 } },
      },
    ],
  },
  {
    Reader: OllamaReader,
    argumentsAs: 'object',
    frame: (events: unknown[]) => events.map((event) => `${JSON.stringify(event)}\n`).join(''),
    events: [
      { model: 'm', message: { content: 'Ça va.', thinking: 'Hm.' } },
      { message: { tool_calls: [{ function: { name: 'dim_light', arguments: ARGS } }] } },
      { message: { tool_calls: [{ function: { name: 'lock_door', arguments: {} } }] } },
      { message: { content: '' }, done: true, done_reason: 'stop', prompt_eval_count: 9, eval_count: 3 },
    ],
  },
  {
    Reader: AnthropicReader,
    argumentsAs: 'object',
    frame: sse,
    events: [
      { type: 'message_start', message: { model: 'm', content: [], usage: { input_tokens: 9 } } },
      { type: 'content_block_start', index: 0, content_block: { type: 'thinking', thinking: '' } },
      { type: 'content_block_delta', index: 0, delta: { thinking: 'Hm.', signature: 's' } },
      { type: 'content_block_start', index: 1, content_block: { type: 'text', text: 'Ça va.' } },
      { type: 'content_block_start', index: 2, content_block: { type: 'tool_use', name: 'dim_light', input: {} } },
      { type: 'content_block_delta', index: 2, delta: { partial_json: HEAD } },
      { type: 'content_block_delta', index: 2, delta: { partial_json: TAIL } },
      { type: 'content_block_start', index: 3, content_block: { type: 'tool_use', name: 'lock_door', input: {} } },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 3 } },
      { type: 'message_stop' },
    ],
  },
  {
    Reader: GeminiReader,
    argumentsAs: 'object',
    frame: sse,
    events: [
      { modelVersion: 'm', candidates: [{ content: { parts: [{ text: 'Hm.', thought: true }, { text: 'Ça va.' }] } }] },
      { candidates: [{ content: { parts: [{ functionCall: { name: 'dim_light', args: ARGS } }] } }] },
      { candidates: [{ content: { parts: [{ functionCall: { name: 'lock_door' }, thoughtSignature: 's' }] } }] },
      { candidates: [{ finishReason: 'STOP' }], usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 3 } },
    ],
  },
] as const;

const WHOLE = { text: 'Ça va.', tool_calls: [{ name: 'dim_light', arguments: ARGS }, { name: 'lock_door' }] };

/** Values that trip code which trusts a field's type: the objects cannot even be turned into text. */
const odd = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(undefined, null, '', [], [null], {}, { toString: 1 }, [{ toString: 1 }], -1, 1e308, '__proto__'),
);

/** The sample, with up to three of its parts replaced. */
function damaged(sample: unknown) {
  const placesIn = (value: any): [any, string][] =>
    typeof value === 'object' && value !== null
      ? Object.keys(value).flatMap((key) => [[value, key] as [any, string], ...placesIn(value[key])])
      : [];
  return fc.array(fc.tuple(fc.nat(), odd), { minLength: 1, maxLength: 3 }).map((changes) => {
    const copy = structuredClone(sample);
    const places = placesIn(copy);
    for (const [place, value] of changes) {
      const [holder, key] = places[place % places.length]!;
      holder[key] = value;
    }
    return JSON.parse(JSON.stringify(copy));
  });
}

/** Undefined for a refusal. Any other throw is a crash of ours, and fails the test. */
async function unlessRefused<T>(read: () => T | Promise<T>) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof TargetError)) throw error;
  }
}

function expectSound(reply: any) {
  if (reply === undefined) return;
  expect(reply.text).toBeTypeOf('string');
  for (const call of reply.tool_calls) {
    expect([typeof call.name, Object.prototype.toString.call(call.arguments)]).toEqual(['string', '[object Object]']);
  }
}

describe.each(FORMATS)('$Reader.name', ({ Reader, argumentsAs, frame, events }) => {
  const bytes = Buffer.from(frame([...events]));
  const read = (pieces: Buffer[]) =>
    unlessRefused(async () => {
      const message = Object.assign(Readable.from(pieces, { objectMode: false }), { statusCode: 200, headers: {} });
      const reader = new Reader();
      await readEvents(new HttpResponse(message as any), (event) => {
        const failure = failureIn(event);
        if (failure !== undefined) throw failure;
        reader.add(event);
      });
      return reader.turn.ending && replyOf(reader.turn, names, argumentsAs);
    });

  test('reads the same reply however the network splits its bytes', () =>
    fc.assert(
      fc.asyncProperty(fc.uniqueArray(fc.nat(bytes.length), { maxLength: 60, size: 'max' }), async (places) => {
        const cuts = [0, ...places.sort((left, right) => left - right)];
        expect(await read(cuts.map((cut, index) => bytes.subarray(cut, cuts[index + 1])))).toMatchObject(WHOLE);
      }),
      { ...settings, numRuns: 50 },
    ));

  test('never takes the start of a stream for the whole reply', async () => {
    for (let length = 0; length < bytes.length; length++) {
      const reply = await read([bytes.subarray(0, length)]);
      if (reply !== undefined) expect(reply).toMatchObject(WHOLE);
    }
  });

  test('reads or refuses damaged events', () =>
    fc.assert(
      fc.asyncProperty(damaged(events), async (given) => expectSound(await read([Buffer.from(frame(given))]))),
      settings,
    ));

  test('reads or refuses damaged bytes', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(bytes.length), fc.nat(20), fc.uint8Array(), async (at, lost, junk) =>
        expectSound(await read([bytes.subarray(0, at), Buffer.from(junk), bytes.subarray(at + lost)])),
      ),
      settings,
    ));
});

test.each([
  [
    "a reply from the user's code",
    (given: unknown) => readProtocolReply(given, {}),
    {
      text: 'Hi.',
      tool_calls: [{ id: 'a', name: 'dim_light', arguments: ARGS }],
      stop_reason: 'tool_calls',
      error: null,
      usage: { input_tokens: 1, output_tokens: 1 },
      timings: { model_ms: 1 },
      other: 1,
    },
  ],
  [
    "Jarvis's reply",
    readJarvisReply,
    {
      stop_reason: 'validation_required',
      assistant_message: 'Hm.',
      tool_calls: [{ id: 'a', function: { name: 'dim_light', arguments: HEAD + TAIL } }],
      validation_request: { question: 'Which room?', parameter_name: 'room', options: ['den'] },
      commands: [{ success: true, errors: null }],
    },
  ],
])('%s is read or refused, however it is damaged', (_, read, sample) =>
  fc.assert(
    fc.asyncProperty(damaged(sample), async (given) => expectSound(await unlessRefused(() => read(given)))),
    settings,
  ),
);

test('any error body becomes a failure with a short message', () => {
  const sample = { error: { message: 'No.', code: 429, status: 'x', detail: 'x', details: [{ retryDelay: '1s' }] } };
  const isDescribed = fc.property(damaged(sample), (body) => {
    expect(httpFailure(429, JSON.stringify(body), {}).message).toMatch(/^HTTP 429: .{1,400}$/s);
    expect(failureIn(body)?.message.length ?? 0).toBeLessThan(500);
  });
  fc.assert(isDescribed, settings);
});
