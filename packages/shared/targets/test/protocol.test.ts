import { describe, expect, test } from 'vitest';
import { readProtocolReply } from '../src/own-code/protocol.js';
import { ask, failureOf, fastClock, serve, start } from './support.js';

const read = (reply: unknown) => readProtocolReply(reply, {});

describe('a reply', () => {
  test('keeps every field of the protocol', () => {
    const reply = {
      text: 'Which door?',
      tool_calls: [{ id: 'a', name: 'look', arguments: { at: 'doors' } }],
      stop_reason: 'validation_required',
      intent: 'clarification',
      safety: 'allowed',
      layer: 'rules',
      confidence: 0.5,
      timings: { llm_ms: -1 },
      usage: { input_tokens: 3, output_tokens: 4, cost: 0.1 },
      data: { memories: [] },
    };
    expect(read(reply)).toEqual(reply);
  });

  test.each([
    ['Hi.', 'Hi.', []],
    [{}, '', []],
    [{ text: null, tool_calls: null, error: null }, '', []],
    [{ text: 'Hi.', debug: 1, context: {} }, 'Hi.', []],
    [{ text: '', tool_calls: [], latency: 3 }, '', []],
    [{ tool_calls: [{ name: 'f' }] }, '', [{ name: 'f', arguments: {} }]],
    [
      { tool_calls: [{ type: 'function', function: { name: 'f', arguments: '{"x":1}' } }] },
      '',
      [{ name: 'f', arguments: { x: 1 } }],
    ],
    [{ tool_calls: [{ name: 'f', arguments: '{"x":' }] }, '', [{ name: 'f', malformed: expect.any(String) }]],
  ])('%j is read', (given, text, tool_calls) => {
    expect(read(given)).toMatchObject({ text, tool_calls });
  });

  test.each([
    [{ toolcalls: [{ name: 'f' }] }, 'did you mean "tool_calls"?'],
    [{ text: 'Done.', toolCalls: [{ name: 'f' }] }, 'did you mean "tool_calls"?'],
    [{ text: 'Done.', tool_calls: [], function_call: { name: 'f' } }, 'did you mean "tool_calls"?'],
    [{ text: 'Sure?', stopReason: 'validation_required' }, 'did you mean "stop_reason"?'],
    [{ text: 'Sorry.', errors: ['down'] }, 'did you mean "error"?'],
    [{ content: 'Hi.', tool_calls: [{ name: 'f' }] }, 'did you mean "text"?'],
    [{ detail: 'Not Found' }, 'unknown key "detail"'],
    [{ text: 5 }, 'text:'],
    [{ text: 'Hi.', stop_reason: 'done' }, 'stop_reason:'],
    [{ stop_reason: 'tool_calls' }, 'has no calls'],
    [{ tool_calls: [{ tool: 'f' }] }, 'has no "name"'],
    [{ tool_calls: [{ name: 'f', args: { x: 1 } }] }, 'has "args", but no "arguments"'],
    [[{ name: 'f' }], 'must be text or an object'],
    [null, 'must be text or an object'],
    [{ text: 'Hi.', error: { message: 'model down' } }, 'the target failed: model down'],
  ])('%j never reads as silence or success', (given, message) => {
    expect(() => read(given)).toThrow(message);
  });

  test('with an error keeps its timings', () => {
    expect(() => read({ error: 'db', timings: { auth_ms: 2 } })).toThrow(
      expect.objectContaining({ kind: 'crash', timings: { auth_ms: 2 } }),
    );
  });
});

describe('an HTTP endpoint', () => {
  test('gets the history in OpenAI chat shape, and its headers', async () => {
    const { url, requests } = await serve(() => ({ text: 'Hi.' }));
    const secrets: string[] = [];
    const config = {
      target: `${url}/chat?api_key=in-the-address`,
      api_key_env: 'APP_KEY',
      headers: { 'X-Home': `home-\${HOME_ID}` },
    };
    const target = await start(config, {
      env: { APP_KEY: 'abc\n', HOME_ID: '42' },
      onSecret: (secret) => secrets.push(secret),
    });
    await ask(target, {
      messages: [
        {
          role: 'assistant',
          content: '',
          tool_calls: [{ id: 'a', name: 'f', arguments: { x: 1 } }],
          provider_state: 'private',
        },
        { role: 'tool', content: 'ok', tool_call_id: 'a', name: 'f' },
      ],
    });
    expect(requests[0]!.headers).toMatchObject({ authorization: 'Bearer abc', 'x-home': 'home-42' });
    expect(requests[0]!.body.messages).toEqual([
      {
        role: 'assistant',
        content: '',
        tool_calls: [{ id: 'a', type: 'function', function: { name: 'f', arguments: '{"x":1}' } }],
      },
      { role: 'tool', content: 'ok', tool_call_id: 'a', name: 'f' },
    ]);
    expect([target.name, secrets]).toEqual([`${url}/chat?api_key=[redacted]`, ['in-the-address', 'abc', '42']]);
  });

  test.each([
    [200, 'text/plain', 'Hi.', 'Hi.'],
    [200, 'text/plain', '{"text": "Hi."}', 'Hi.'],
    [200, 'text/plain', '{"text": "Hi', 'outage'],
    [200, 'text/html', 'Hi.', 'bad_reply'],
    [204, 'text/plain', '', 'bad_reply'],
    [404, 'text/plain', 'Hi.', 'bad_request'],
    [401, 'text/plain', 'Hi.', 'auth'],
    [500, 'application/json', '{"text": "Hi."}', 'outage'],
  ])('%i %s %j gives %s, at the first attempt', async (status, type, body, outcome) => {
    const { url, requests } = await serve((_, response) =>
      response.writeHead(status, { 'content-type': type }).end(body),
    );
    const result = await ask(await start(url), 'hi').then(
      (reply) => reply.text,
      (error) => error.kind,
    );
    expect([result, requests.length]).toEqual([outcome, 1]);
  });

  test('is retried when asked, and times out in mid-body', async () => {
    const { url, requests } = await serve((_, response) => void response.write('{"text": '));
    const error = await failureOf(ask(await start(url, { retries: 1, clock: fastClock() }), 'hi', { timeoutMs: 300 }));
    expect(error.message).toBe('no reply within 300 ms (after 2 attempts)');
    await expect.poll(() => requests.length).toBe(2);
  });
});
