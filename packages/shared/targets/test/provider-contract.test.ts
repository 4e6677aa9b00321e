import { assistantMessage, type Message, toolMessage } from '@rehearse/core';
import { createMockModel, type MockServer, startMockServer } from '@rehearse/mock-inference';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { TargetConfig } from '../src/index.js';
import { ask, failureOf, fastClock, start, TOOLS, tool } from './support.js';

const PIXEL = 'data:image/png;base64,iVBORw0KGgo=';
const model = createMockModel();
let server: MockServer;
beforeAll(async () => {
  server = await startMockServer(model);
});
afterAll(() => server.close());
beforeEach(() => model.reset({ models: ['m'] }));

const ways = ['openai', 'openai responses', 'ollama', 'anthropic', 'gemini'].flatMap((way) =>
  [false, true].map((stream) => ({ way, stream })),
);

describe.each(ways)('$way, stream: $stream', ({ way, stream }) => {
  const [provider, api] = way.split(' ');
  const connect = (config: Partial<TargetConfig> = {}) =>
    start({ target: `${provider}:m`, api, ...config }, { baseUrl: `${server.url}/v1`, stream, clock: fastClock() });

  test('gives text, usage, cost and timings', async () => {
    model.when('hello', { text: 'Grüß dich, 世界!', usage: { input_tokens: 1000, output_tokens: 100 } });
    const reply = await ask(await connect({ prices: { input: 2, output: 10 } }), 'hello');
    expect(reply).toMatchObject({ text: 'Grüß dich, 世界!', tool_calls: [], provider, latency_ms: expect.any(Number) });
    expect(reply.usage).toEqual({ input_tokens: 1000, output_tokens: 100, cost: 0.003 });
    expect(reply.repairs).toBeUndefined();
    expect(reply.first_token_ms !== undefined).toBe(stream);
    expect(model.requests[0]).toMatchObject({ provider, stream, tools: TOOLS });
  });

  test('carries parallel calls and their results through a conversation', async () => {
    const calls = [
      { name: 'dim_light', arguments: { room: 'hall', level: 20 } },
      { name: 'lock_door', arguments: {} },
    ];
    model.when({ after_tool: true }, 'Both done.').when('bed', { text: 'On it.', tool_calls: calls });
    const target = await connect();
    const messages: Message[] = [{ role: 'user', content: 'bed time' }];
    const first = await ask(target, { messages, tools: TOOLS });
    expect(first).toMatchObject({ text: 'On it.', tool_calls: calls });
    expect(first.repairs).toBeUndefined();

    const tool_calls = first.tool_calls.map((call, index) => ({ ...call, id: call.id ?? `call_${index}` }));
    messages.push(
      assistantMessage({ ...first, tool_calls }),
      ...tool_calls.map((call) => toolMessage(call, { ok: call.name })),
    );
    expect((await ask(target, { messages, tools: TOOLS })).text).toBe('Both done.');
    expect(model.requests[1]!.messages).toMatchObject([
      { role: 'user' },
      { role: 'assistant', tool_calls: calls },
      { role: 'tool', content: '{"ok":"dim_light"}' },
      { role: 'tool', content: '{"ok":"lock_door"}' },
    ]);
    model.verify();
  });

  test('maps names that providers refuse, there and back, without a clash', async () => {
    const own = ['math.sum', 'math_sum', 'math/sum', '3d print', 'x'.repeat(80)];
    model.when('all', ({ tools }) => ({ tool_calls: tools.map((each) => ({ name: each.function.name })) }));
    const reply = await ask(await connect(), {
      messages: [{ role: 'user', content: 'all' }],
      tools: own.map((name) => tool(name)),
    });
    expect(reply.tool_calls.map((call) => call.name)).toEqual(own);
    for (const sent of model.requests[0]!.tools) expect(sent.function.name).toMatch(/^[A-Za-z_][\w-]{0,63}$/);
  });

  test('sends images, the system prompt and extra headers', async () => {
    model.when('look', 'A dot.');
    const messages: Message[] = [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'look', images: [PIXEL] },
    ];
    await ask(await connect({ system: 'You see.', headers: { 'X-Title': 'Rehearse' } }), { messages });
    expect(model.requests[0]!.messages).toMatchObject([
      { content: 'You see.\n\nBe brief.' },
      { content: 'look', images: [PIXEL] },
    ]);
    expect(model.requests[0]!.headers).toMatchObject({ 'x-title': 'Rehearse' });
  });

  test('sends a temperature only when one is set', async () => {
    model.when('hi', 'Hi.');
    await ask(await connect(), 'hi');
    await ask(await connect({ temperature: 0, max_tokens: 77 }), 'hi');
    const [unset, set] = model.requests.map((request) => JSON.stringify(request.body));
    expect(unset).not.toContain('temperature');
    expect(set).toContain('"temperature":0');
    expect(set).toMatch(/(max_(output_)?tokens|num_predict|maxOutputTokens)":77/);
  });

  test.each([
    ['rate_limit', 'rate_limit', 3],
    ['server_error', 'outage', 3],
    ['disconnect', 'outage', 3],
    ['cut_stream', 'outage', 3],
    ['stream_error', 'outage', 3],
    ['quota', 'quota', 1],
    ['auth', 'auth', 1],
  ] as const)('a lasting %s is an error of kind %s after %i attempts', async (kind, expected, attempts) => {
    model.when('hi', 'Hello there, how are you?').inject({ kind });
    const error = await failureOf(ask(await connect(), 'hi'));
    expect([error.name, error.kind, model.requests.length], error.message).toEqual(['TargetError', expected, attempts]);
  });

  test('a hang times out, and the next attempt succeeds', async () => {
    model.when('hi', 'Hi.').inject({ kind: 'hang', times: 1 });
    const reply = await ask(await connect({ retries: 30 }), 'hi', { timeoutMs: 200 });
    expect([reply.text, reply.retried?.[0]]).toEqual(['Hi.', 'no reply within 200 ms']);
  });

  test('a missing model is fatal, and names the model', async () => {
    const error = await failureOf(ask(await connect({ target: `${provider}:nope` }), 'hi'));
    expect(error).toMatchObject({ kind: 'missing_model', message: expect.stringContaining(`${provider}:nope`) });
  });

  test('broken arguments are a malformed call, not an error', async () => {
    model
      .when('dim', { tool_calls: [{ name: 'dim_light', arguments: { room: 'hall' } }] })
      .inject({ kind: 'broken_arguments' });
    const reply = await ask(await connect(), 'dim');
    expect(reply.tool_calls).toMatchObject([{ malformed: expect.any(String) }]);
    expect(model.requests).toHaveLength(1);
  });
});
