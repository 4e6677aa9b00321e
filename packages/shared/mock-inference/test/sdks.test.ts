import { setupServer } from 'msw/node';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { createMockModel, startMockServer } from '../src/index.js';
import { mockHandlers } from '../src/msw.js';
import { parameters, SDKS, SYSTEM } from './sdks.js';

const GREETING = ' Grüß dich,  "friend" 👋\nline two ';
const calls = [
  { name: 'set_timer', arguments: { seconds: 600, label: 'pâtes 🍝' } },
  { name: 'set_timer', arguments: {} },
];
const model = createMockModel({
  rules: [
    { when: 'hello', reply: { text: GREETING, usage: { input_tokens: 11, output_tokens: 7 } } },
    { when: 'timers', reply: { text: 'On it.', tool_calls: calls } },
    { when: { after_tool: 'set_timer', result: 'started' }, reply: 'Both are running.' },
  ],
});
beforeEach(() => model.reset());

describe.each(['server', 'msw'])('over %s', (way) => {
  let url: string | undefined;
  let stop: () => unknown;
  beforeAll(async () => {
    if (way === 'server') {
      ({ url, close: stop } = await startMockServer(model));
      return;
    }
    const interceptor = setupServer(...mockHandlers(model));
    interceptor.listen({ onUnhandledRequest: 'error' });
    stop = () => interceptor.close();
  });
  afterAll(() => stop());

  const clients = Object.keys(SDKS).flatMap((provider) => [false, true].map((stream) => ({ provider, stream })));
  describe.each(clients)("$provider's SDK, stream: $stream", ({ provider, stream }) => {
    const ask = (words: string) => SDKS[provider]!(words, { url, stream });

    test('gets the text and the usage, and its request is kept without the key', async () => {
      expect(await ask('Hello there')).toMatchObject({ text: GREETING, calls: [], usage: [11, 7], finished: true });
      expect(model.requests).toMatchObject([
        {
          provider: provider.split(' ')[0],
          stream,
          model: 'small',
          messages: [
            { role: 'system', content: SYSTEM },
            { role: 'user', content: 'Hello there' },
          ],
          tools: [{ function: { name: 'set_timer', parameters } }],
        },
      ]);
      expect(JSON.stringify(model.requests)).not.toContain('sk-test-key');
    });

    test('runs a tool loop with parallel calls', async () => {
      const first = await ask('Two timers please');
      expect(first).toMatchObject({ text: 'On it.', finished: true });
      expect(first.calls).toEqual(calls);
      expect(await first.answer('started')).toMatchObject({ text: 'Both are running.', calls: [] });
    });

    test('is told the nearest rule for an unscripted request', async () => {
      await expect(ask('One timer please')).rejects.toThrow(/No scripted reply.*nearest is rule 2/);
    });

    test.each([
      [{ kind: 'rate_limit' }, 429],
      [{ kind: 'quota' }, 429],
      [{ kind: 'auth' }, 401],
      [{ kind: 'server_error', status: 503 }, 503],
    ] as const)('sees %o as status %i', async (fault, status) => {
      model.inject(fault);
      const error = await ask('hello').catch((thrown) => thrown);
      expect(error.status ?? error.status_code).toBe(status);
    });

    test.each(['disconnect', 'cut_stream', 'stream_error', 'broken_arguments'] as const)(
      'gets no whole reply under %s, and then recovers',
      async (kind) => {
        model.inject({ kind, times: 1 });
        const isWhole = () =>
          ask('timers').then(
            (heard) => heard.finished,
            () => false,
          );
        expect([await isWhole(), await isWhole()]).toEqual([false, true]);
      },
    );
  });
});
