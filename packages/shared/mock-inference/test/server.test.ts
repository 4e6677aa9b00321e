import { afterAll, beforeEach, expect, test } from 'vitest';
import { createMockModel, startMockServer } from '../src/index.js';

const script = { models: ['small'], rules: [{ when: 'hello', reply: 'Hi there' }] };
const model = createMockModel();
const server = await startMockServer(model);
beforeEach(() => model.reset(script));
afterAll(() => server.close());

const hello = {
  model: 'small',
  max_tokens: 9,
  messages: [{ role: 'user', content: 'hello' }],
  contents: { parts: { text: 'hello' } },
};
const post = (path: string, body: unknown = hello, init: RequestInit = {}) =>
  fetch(server.url + path, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body), ...init });
const get = async (path: string): Promise<any> => (await fetch(server.url + path)).json();

test('listens on loopback, and says when the port is taken', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  await expect(startMockServer(model, { port: Number(new URL(server.url).port) })).rejects.toThrow(
    'the port is in use',
  );
});

test.each([
  ['/v1/chat/completions', 'rate_limit_exceeded', '"type":"insufficient_quota"'],
  ['/v1/messages', 'rate_limit_error', 'enforced_spend_limit_reached'],
  ['/v1beta/models/small:generateContent', '"retryDelay":"1.5s"', 'PerDay'],
])('%s tells a rate limit from a spent quota', async (path, limited, spent) => {
  model.inject({ kind: 'rate_limit', retry_after_ms: 1500, times: 1 }).inject({ kind: 'quota' });
  const first = await post(path);
  expect([first.headers.get('retry-after'), first.headers.get('retry-after-ms')]).toEqual(['2', '1500']);
  expect(await first.text()).toContain(limited);
  const second = await post(path);
  expect(second.headers.has('retry-after')).toBe(false);
  expect(await second.text()).toContain(spent);
});

const called = { role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'go', arguments: '{}' } }] };
test.each([
  ['/v1/chat/completions', '{bad', 400, 'JSON'],
  ['/api/chat', '', 400, 'missing request body'],
  ['/api/chat', {}, 400, 'model is required'],
  ['/api/chat', { ...hello, model: 'nope' }, 404, "model 'nope' not found"],
  ['/v1/chat/completions', { ...hello, messages: [null] }, 400, 'list of objects'],
  ['/v1/chat/completions', { ...hello, messages: [called, ...hello.messages] }, 400, 'the tool call a has no result'],
  ['/v1/chat/completions', { ...hello, messages: [{ role: 'tool', tool_call_id: 'b' }] }, 400, 'answers no call'],
  ['/v1/messages', { ...hello, max_tokens: undefined }, 400, 'max_tokens is required'],
  ['/v1/batches', hello, 404, 'The mock has no POST /v1/batches'],
  ['/v1/responses', { model: hello.model, input: 'hi', previous_response_id: 'resp_1' }, 400, 'not found'],
  [
    '/v1/responses',
    { model: hello.model, input: [{ type: 'function_call_output', call_id: 'c', output: '' }] },
    400,
    'answers no call',
  ],
  ['/v1/embeddings', { model: hello.model }, 400, 'input is required'],
])('%s refuses %j', async (path, body, status, message) => {
  const response = await post(path, body);
  expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(message)]);
});

test('refuses a body past the limit', async () => {
  expect((await post('/api/chat', 'x'.repeat(33 * 2 ** 20))).status).toBe(413);
});

test('Ollama streams unless told not to, and Gemini streams a JSON list without alt=sse', async () => {
  expect((await (await post('/api/chat')).text()).trim().split('\n')).toHaveLength(3);
  expect(await (await post('/v1beta/models/small:streamGenerateContent')).json()).toHaveLength(3);
});

test('a hang holds the request, and the server goes on', async () => {
  model.inject({ kind: 'hang', when: { provider: 'groq' } });
  await expect(post('/as/groq/v1/chat/completions', hello, { signal: AbortSignal.timeout(100) })).rejects.toThrow();
  expect((await post('/v1/chat/completions')).status).toBe(200);
});

test('lists its models', async () => {
  expect(await get('/v1/models')).toMatchObject({ data: [{ id: 'small' }] });
  expect(await get('/api/tags')).toMatchObject({ models: [{ name: 'small' }] });
});

test('a test in another language can script it, break it and read the requests', async () => {
  await post('/_mock/reset', { rules: [{ when: 'bye', reply: 'Bye' }] });
  await post('/_mock/faults', { kind: 'server_error', times: 1 });
  expect((await post('/v1/chat/completions')).status).toBe(500);
  expect(await get('/_mock/requests')).toMatchObject([{ user: 'hello', fault: 'server_error' }]);
  expect((await get('/_mock/verify')).error.message).toContain('No scripted reply for "hello"');
  expect((await post('/_mock/faults', { kind: 'nonsense' })).status).toBe(400);
  expect((await post('/_mock/reset', '', { headers: { origin: 'https://example.com' } })).status).toBe(403);
});

test.each([
  ['http://localhost:5173', 'http://localhost:5173'],
  ['http://localhost.example.com', null],
])('a page at %s is allowed as %s', async (origin, allowed) => {
  const response = await post('/v1/chat/completions', '', { method: 'OPTIONS', headers: { origin } });
  expect(response.headers.get('access-control-allow-origin')).toBe(allowed);
});
