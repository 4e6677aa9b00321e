import { once } from 'node:events';
import { createServer } from 'node:http';
import { createMockModel, startMockServer } from '@rehearse/mock-inference';
import { mockHandlers } from '@rehearse/mock-inference/msw';
import { setupServer } from 'msw/node';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ask, completion, failureOf, serve, start, TOOLS } from './support.js';

const hi = [{ role: 'user', content: 'hi' }];
const response = (output, rest = {}) => ({ object: 'response', status: 'completed', model: 'm', output, ...rest });
const said = (text) => ({ type: 'message', content: [{ type: 'output_text', text }] });
const lock = { type: 'function_call', id: 'fc_1', call_id: 'c1', name: 'lock_door', arguments: '{}' };

async function mock(script) {
  const model = createMockModel(script);
  const server = await startMockServer(model);
  onTestFinished(server.close);
  return { model, url: server.url };
}

async function answering(spec, answer, settings = {}) {
  const { url, requests } = await serve(typeof answer === 'function' ? answer : () => answer);
  return { target: await start({ target: spec, base_url: url, retries: 0, ...settings }), requests };
}

describe('the Responses API', () => {
  const responses = (answer, settings) => answering('openai:m', answer, { api: 'responses', ...settings });

  test.each([
    [{}, 'input'],
    [{ api: 'chat' }, 'messages'],
    [{ extra_body: { reasoning_effort: 'none' } }, 'messages'],
    [{ base_url: 'https://gateway.test/v1' }, 'messages'],
    [{ base_url: 'https://gateway.test/v1/responses' }, 'input'],
  ])('with %j, the request has %s', async (settings, key) => {
    const model = createMockModel({ rules: [{ reply: 'Hello' }] });
    const interceptor = setupServer(...mockHandlers(model, { providers: { gateway: 'https://gateway.test' } }));
    interceptor.listen({ onUnhandledRequest: 'error' });
    onTestFinished(() => interceptor.close());
    expect(
      (await ask(await start({ target: 'openai:m', ...settings }, { env: { OPENAI_API_KEY: 'k' } }), 'hi')).text,
    ).toBe('Hello');
    expect(model.requests[0].body).toHaveProperty(key);
  });

  test('gets its reasoning back before the call, and stores nothing', async () => {
    const thought = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' };
    const { target, requests } = await responses(
      response([thought, { ...said('Locking.'), phase: 'commentary' }, lock]),
    );
    const { text, tool_calls, provider_state } = await ask(target, 'hi');
    const result = { role: 'tool', tool_call_id: 'c1', content: 'ok' };
    await ask(target, { messages: [...hi, { role: 'assistant', content: text, tool_calls, provider_state }, result] });
    expect(requests[1].body).toMatchObject({ store: false });
    expect(requests[1].body.input).toEqual([
      ...hi,
      thought,
      { role: 'assistant', content: 'Locking.', phase: 'commentary' },
      lock,
      { type: 'function_call_output', call_id: 'c1', output: 'ok' },
    ]);
  });

  test.each([
    [response([], { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } }), 'truncated'],
    [response([said('Sure')], { status: 'incomplete', incomplete_details: { reason: 'content_filter' } }), 'blocked'],
    [response([], { status: 'failed', error: { code: 'server_error', message: 'It broke' } }), 'It broke'],
    [response([], { status: 'queued' }), 'queued'],
    [response([{ type: 'message', content: [{ type: 'output_audio' }] }]), 'not text'],
    [completion({ content: 'Hi' }), 'no finished answer'],
  ])('%j is no silence', async (body, message) => {
    expect((await failureOf(ask((await responses(body)).target, 'hi'))).message).toContain(message);
  });

  test('loses no call: one that OpenAI ran, or one that is no function', async () => {
    const ran = { type: 'mcp_call', id: 'm1', name: 'lock_door', arguments: '{}', output: 'ok', error: null };
    const { target } = await responses(response([ran, { type: 'shell_call', call_id: 's', action: { commands: [] } }]));
    expect(await ask(target, 'hi')).toMatchObject({
      executed: [{ name: 'lock_door', result: 'ok' }],
      tool_calls: [{ name: 'shell_call' }],
    });
  });

  test('is named when chat is refused', async () => {
    const error = { message: 'This model is only supported in v1/responses and not in v1/chat/completions.' };
    const { target } = await answering('openai:m', (_, reply) => reply.writeHead(404).end(JSON.stringify({ error })));
    expect((await failureOf(ask(target, 'hi'))).message).toContain('set "api: responses"');
  });
});

const SPECS = [
  ['openai:m', {}],
  ['openai:m', { api: 'responses' }],
  ['anthropic:m', {}],
  ['gemini:m', {}],
  ['ollama:m', {}],
];

test.each(SPECS)(
  '%s %j asks for the schema of a reply, and times the first words after reasoning',
  async (spec, settings) => {
    const { model, url } = await mock({ rules: [{ reply: '<think>Let me see now.</think> Here it is.' }] });
    let ticks = 0;
    const clock = { now: () => ticks++, sleep: async () => {} };
    const target = await start({ target: spec, base_url: url, stream: true, ...settings }, { clock });
    const response_schema = { type: 'object', properties: {} };
    const reply = await ask(target, { messages: hi, response_schema });
    expect(model.requests).toMatchObject([{ response_schema }]);
    expect(reply.text).toBe('Here it is.');
    expect(reply.first_words_ms - reply.first_token_ms).toBe(4);
  },
);

test('a server that refuses a schema is asked without, from then on', async () => {
  const { target, requests } = await answering('openai:m', ({ body }, reply) =>
    body.response_format ? reply.writeHead(400).end('no') : completion({ content: '{}' }),
  );
  for (const _ of [1, 2]) expect((await ask(target, { messages: hi, response_schema: {} })).text).toBe('{}');
  expect(requests).toHaveLength(3);
});

test.each([
  ['openai:m', {}, [true, undefined]],
  ['openai:m', { api: 'responses' }, [true, false]],
  ['anthropic:m', {}, [true, undefined]],
])('%s %j keeps strict', async (spec, settings, sent) => {
  const { model, url } = await mock({ rules: [{ reply: 'Hi' }] });
  const tools = [{ ...TOOLS[0], function: { ...TOOLS[0].function, strict: true } }, TOOLS[1]];
  await ask(await start({ target: spec, base_url: url, ...settings }), { messages: hi, tools });
  expect(model.requests[0].tools.map((tool) => tool.function.strict)).toEqual(sent);
});

test('Anthropic is sent a choice of arguments as one object', async () => {
  const { model, url } = await mock({ rules: [{ reply: 'Hi' }] });
  const by = (key) => ({ properties: { [key]: { type: 'string' }, on: { const: key } }, required: [key, 'on'] });
  const parameters = { anyOf: [by('room'), { $ref: '#/$defs/id' }], $defs: { id: by('id') } };
  await ask(await start({ target: 'anthropic:m', base_url: url }), {
    messages: hi,
    tools: [{ function: { name: 't', parameters } }],
  });
  expect(model.requests[0].tools[0].function.parameters).toMatchObject({
    properties: {
      room: { type: 'string' },
      id: { type: 'string' },
      on: { anyOf: [{ const: 'room' }, { const: 'id' }] },
    },
    required: ['on'],
  });
});

test('a call that Anthropic made to an MCP server is a call', async () => {
  const content = [
    { type: 'mcp_tool_use', id: 't', name: 'lock_door', input: {} },
    { type: 'text', text: 'Done' },
  ];
  const { target } = await answering('anthropic:m', { content, stop_reason: 'end_turn' });
  expect(await ask(target, 'hi')).toMatchObject({ tool_calls: [], executed: [{ name: 'lock_door' }] });
});

test('the newer reasons to stop mean what their providers say', async () => {
  const content = [{ type: 'tool_use', id: 't', name: 'lock_door', input: {} }];
  const anthropic = await answering('anthropic:m', { content, stop_reason: 'schema_enforcement_failed' });
  expect((await ask(anthropic.target, 'hi')).tool_calls).toMatchObject([
    { malformed: expect.stringContaining('schema_enforcement') },
  ]);
  const gemini = await answering('gemini:m', {
    candidates: [{ content: { parts: [{ text: 'So' }] }, finishReason: 'CONTINUATION' }],
  });
  expect(await ask(gemini.target, 'hi')).toMatchObject({ text: 'So', repairs: [{ kind: 'cut_short' }] });
});

test.each(['HOST/', '"HOST"', "'http://HOST/'"])('OLLAMA_HOST may be %s', async (form) => {
  const { url } = await mock({ rules: [{ reply: 'Hi' }] });
  const env = { OLLAMA_HOST: form.replace('HOST', new URL(url).host) };
  expect((await ask(await start('ollama:m', { env }), 'hi')).text).toBe('Hi');
});

describe('a proxy', () => {
  /** Answers by itself, so no other host is ever looked up. */
  async function proxy(variable) {
    const seen = [];
    const server = createServer((request, reply) => {
      seen.push(`${request.url} ${request.headers['proxy-authorization']}`);
      reply.setHeader('content-type', 'application/json').end(JSON.stringify(completion({ content: 'Hi' })));
    }).on('connect', (request, socket) => {
      seen.push(request.url);
      socket.end('HTTP/1.1 502 Bad Gateway\r\ncontent-length: 0\r\n\r\n');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy']) {
      for (const spelling of [name, name.toUpperCase()]) vi.stubEnv(spelling, '');
    }
    vi.stubEnv(variable, `http://me:pw@127.0.0.1:${server.address().port}`);
    onTestFinished(() => vi.unstubAllEnvs() && server.close().closeAllConnections());
    return seen;
  }
  const askAt = async (base_url) => ask(await start({ target: 'openai:m', base_url, retries: 0 }), 'hi');

  test('forwards plain requests, but not to loopback', async () => {
    const seen = await proxy('HTTP_PROXY');
    await askAt('http://model.invalid/v1');
    await askAt((await serve(() => completion({ content: 'Hi' }))).url);
    expect(seen).toEqual([`http://model.invalid/v1/chat/completions Basic ${btoa('me:pw')}`]);
  });

  test('tunnels TLS and WebSockets', async () => {
    const seen = await proxy('https_proxy');
    expect(await failureOf(askAt('https://model.invalid/v1'))).toMatchObject({ kind: 'outage', status: 502 });
    expect(await failureOf(ask(await start('wss://app.invalid/'), 'hi'))).toMatchObject({
      kind: 'outage',
      status: 502,
    });
    expect(seen).toEqual(['model.invalid:443', 'app.invalid:443']);
  });

  test('is not used for NO_PROXY, and must be an HTTP one', async () => {
    await proxy('ALL_PROXY');
    const { proxyFor } = await import('../src/http/proxy.js');
    vi.stubEnv('NO_PROXY', '.lan.invalid');
    expect(proxyFor(new URL('http://ha.lan.invalid'))).toBeUndefined();
    vi.stubEnv('ALL_PROXY', 'socks5://127.0.0.1:1');
    expect(() => proxyFor(new URL('https://model.invalid'))).toThrow('NO_PROXY');
  });
});
