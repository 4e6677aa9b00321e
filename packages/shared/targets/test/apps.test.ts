import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { createTarget } from '../src/index.js';
import { ask, failureOf, fastClock, serve, start } from './support.js';

const body = { message: '{{text}}', session: '{{conversation_id}}' };
const user = (content) => ({ role: 'user', content });
const sse = (...events) =>
  events.map((data) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`).join('');
const lines = (...events) => events.map((event) => JSON.stringify(event)).join('\n');
const [SSE, LINES, JSON_TYPE] = ['text/event-stream', 'application/x-ndjson', 'application/json'];

async function replyTo(type, text, settings = {}, context = undefined) {
  const { url } = await serve((_, response) => response.setHeader('content-type', type).end(text));
  return ask(await start({ target: url, body, ...settings }), { messages: [user('Hi')], context });
}

describe('a body', () => {
  test('is filled in with values, and the words stay text', async () => {
    const { url, requests } = await serve(() => ({ text: 'Hi' }));
    const template = {
      q: 'Say: {{ text }}',
      all: '{{messages}}',
      who: '{{context.user_id}}',
      key: '$' + '{KEY}',
      n: 1,
    };
    const config = {
      target: `${url}/t/{{conversation_id}}`,
      body: template,
      headers: { 'x-id': '{{conversation_id}}' },
    };
    const words = 'a "quote" \\ {{id}} $& $' + '{KEY}';
    const session = await (await start(config, { env: { KEY: 'k' } })).open({ conversationId: 'a/b' });
    await session.send({ messages: [user(words)], context: { user_id: 7 } });
    expect(requests).toMatchObject([{ path: '/t/a%2Fb', headers: { 'x-id': 'a/b' } }]);
    expect(requests[0].body).toEqual({ q: `Say: ${words}`, all: [user(words)], who: 7, key: 'k', n: 1 });
  });

  test.each([
    [{ body: { message: '{{txet}}' } }, 'did you mean "text"'],
    [{ body: { message: 'hello' } }, "never holds the user's words"],
    [{ body: '{"all": {{messages}}}' }, 'not valid JSON'],
    [{ body, system: 'Be brief.' }, 'system has no effect'],
    [{ health: '/up' }, 'no "start"'],
  ])('%j is refused', (settings, message) =>
    expect(createTarget({ target: 'http://127.0.0.1/', ...settings })).rejects.toThrow(message),
  );

  test('cannot carry a result or a picture without the messages', async () => {
    const target = await start({ target: (await serve(() => ({ text: 'Hi' }))).url, body });
    const session = await target.open({ conversationId: 'c' });
    await session.send({ messages: [user('Hi')] });
    await expect(session.send({ messages: [user('Hi'), { role: 'tool', content: 'ok' }] })).rejects.toThrow(
      'executed_path',
    );
    await expect(session.send({ messages: [{ ...user('Look'), images: ['data:'] }] })).rejects.toThrow('picture');
  });
});

describe('a reply', () => {
  const chat = (content) => ({ choices: [{ delta: { content } }] });
  test.each([
    ['a nested key', JSON_TYPE, '{"data":{"answer":"Lamp 2 is on"},"intent":{},"usage":1}', 'data.answer'],
    ['a reply of any type', JSON_TYPE, '{"type":"tool_answer","a":"Lamp 2 is on"}', 'a'],
    ['the last of a list', JSON_TYPE, '[{"text":"Hi"},{"text":"Lamp 2 is on"}]', '$[-1].text'],
    ['events', SSE, sse({ id: 1 }, { delta: 'Lamp ' }, { delta: 2 }, { delta: ' is on' }, '[DONE]'), 'delta'],
    ['events in chat shape', SSE, sse(chat('Lamp 2'), chat(null), chat(' is on')), 'choices.0.delta.content'],
    ['events with reasoning', SSE, sse({ type: 'reasoning-delta', delta: 'Hm' }, { delta: 'Lamp 2 is on' }), 'delta'],
    ['events of plain text', SSE, `${sse('Lamp', ' 2', ' is on')}event: done\ndata: bye`, undefined],
    ['events under another label', 'text/plain', sse({ text: 'Lamp 2' }, { text: ' is on' }), undefined],
    ['events that hold all so far', SSE, sse({ t: 'La' }, { t: 'Lamp 2' }, { t: 'Lamp 2 is on' }), 't'],
    ['events that end with the whole', SSE, sse({ t: 'Lamp 2' }, { t: ' is on' }, { t: 'Lamp 2 is on' }), 't'],
    ['lines', LINES, lines({ m: 'Lamp 2' }, { m: ' is on', done: true }), 'm'],
    ['lines under another label', JSON_TYPE, lines({ m: 'Lamp 2' }, { m: ' is on' }), 'm'],
  ])('is read from %s', async (_, type, text, text_path) => {
    expect((await replyTo(type, text, { text_path })).text).toBe('Lamp 2 is on');
  });

  test.each([
    [JSON_TYPE, '{"answer":"I unlocked it"}', { text_path: 'anser' }, 'text_path: answer'],
    [JSON_TYPE, '{"answer":{"say":"I unlocked it"}}', { text_path: 'answer' }, 'is not text'],
    [JSON_TYPE, '{"answer":"","error":"no model"}', { text_path: 'answer' }, 'no model'],
    [
      JSON_TYPE,
      '{"a":"Hi","meta":{"toolCalls":[{"toolName":"unlock"}]}}',
      { text_path: 'a' },
      'executed_path: meta.toolCalls',
    ],
    [
      JSON_TYPE,
      '{"a":"Hi","ran":[{"name":"unlock","args":{}}]}',
      { text_path: 'a', executed_path: 'run' },
      'executed_path: ran',
    ],
    [SSE, sse({ token: 'I unlocked it' }), { text_path: 'delta' }, 'text_path: token'],
    [SSE, sse({ token: 'I unlocked it' }), {}, 'token'],
    [SSE, sse({ delta: 'Hi' }, { type: 'tool_call', name: 'unlock' }), { text_path: 'delta' }, 'call to unlock'],
    [SSE, sse({ delta: 'Hi' }, { type: 'error', errorText: 'no model' }), { text_path: 'delta' }, 'no model'],
    [SSE, `${sse({ delta: 'Hi' })}data: {"delta":"I unl`, { text_path: 'delta' }, 'not JSON'],
    [SSE, `${sse({ text: 'Hi' })}data: {"text":"I unl`, {}, 'not JSON'],
    [SSE, sse({ delta: 'Hi' }), { text_path: 'delta', until: { type: 'bye' } }, 'before its end'],
    [JSON_TYPE, '{"a":null,"fallback":"I unlocked it"}', { text_path: 'a' }, 'text_path: fallback'],
    [SSE, sse({ text: 'Hi' }, { type: 'tool_call', name: 'unlock' }), {}, 'call to unlock'],
    [SSE, '', { text_path: 'delta' }, 'nothing at'],
    [LINES, '{"m":"Hi"}\n{"m":"I unl', { text_path: 'm' }, 'breaks off'],
  ])('%s %j is no answer', async (type, text, settings, message) => {
    expect((await failureOf(replyTo(type, text, settings))).message).toContain(message);
  });

  test('may be silent', async () => {
    expect((await replyTo(JSON_TYPE, '{"a":null}', { text_path: 'a' })).text).toBe('');
    expect(
      (await replyTo(SSE, sse({ type: 'start', messageId: 'm' }, { type: 'finish' }), { text_path: 'delta' })).text,
    ).toBe('');
  });

  test('lists the calls that the app ran', async () => {
    const executed = [{ name: 'dim', arguments: { level: 1 }, error: 'offline' }];
    expect((await replyTo(JSON_TYPE, JSON.stringify({ text: 'No', executed }))).executed).toEqual(executed);
    expect((await replyTo(LINES, lines({ executed }, { a: 'No' }), { text_path: 'a' })).executed).toEqual(executed);
    const own = JSON.stringify({ a: 'Done', tool_calls: [{ tool: 'dim', args: { level: 1 }, output: 'ok' }] });
    expect(await replyTo(JSON_TYPE, own, { text_path: 'a', executed_path: 'tool_calls' })).toMatchObject({
      tool_calls: [],
      executed: [{ name: 'dim', arguments: { level: 1 }, result: 'ok' }],
    });
  });

  test.each([
    ['messages.*.tool_calls', undefined],
    ['steps.*.tool_calls', [{ name: 'dim' }]],
  ])('that lists a call again at %s has, the second time, run %j', async (executed_path, second) => {
    const list = [{ tool_calls: [{ id: '1', name: 'dim', args: {} }] }];
    const { url } = await serve(() => ({ a: 'Done', [executed_path.split('.')[0]]: list }));
    const session = await (await start({ target: url, body, text_path: 'a', executed_path })).open({
      conversationId: 'c',
    });
    expect((await session.send({ messages: [user('Hi')] })).executed).toHaveLength(1);
    expect((await session.send({ messages: [user('Hi')] })).executed?.map(({ name }) => ({ name }))).toEqual(second);
  });

  test("need not list the app's own tools when the world is served", async () => {
    const stream = sse({ type: 'tool-input-available', toolName: 'own', toolCallId: '1' }, { delta: 'Done' });
    const served = { endpoints: { mcp_url: 'x' } };
    expect((await replyTo(SSE, stream, { text_path: 'delta' })).executed).toMatchObject([{ name: 'own' }]);
    expect((await replyTo(SSE, stream, { text_path: 'delta' }, served)).executed).toBeUndefined();
  });

  test('has the time of its first words, and ends at [DONE] on an open connection', async () => {
    const clock = fastClock();
    const { url } = await serve((_, response) => {
      response.writeHead(200, { 'content-type': SSE });
      response.write(
        sse({ delta: ' ' }, { type: 'thinking', delta: 'Hm' }, { delta: 'Hi' }, { delta: ' you' }, '[DONE]'),
      );
    });
    let ticks = 0;
    const target = await start({ target: url, body, text_path: 'delta' }, { clock: { ...clock, now: () => ticks++ } });
    expect(await ask(target, 'Hi')).toMatchObject({ text: ' Hi you', first_words_ms: 3, latency_ms: 5 });
  });

  test('is the same wherever the network cuts it', async () => {
    let [pieces, cuts] = [[], []];
    const { url } = await serve(async (_, response) => {
      const bytes = Buffer.from(sse(...pieces.map((delta, at) => ({ delta: `${at}${delta}` }))));
      const ends = [...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length];
      response.writeHead(200, { 'content-type': SSE });
      for (const [at, end] of ends.entries())
        await new Promise((done) => response.write(bytes.subarray(ends[at - 1] ?? 0, end), done));
      response.end();
    });
    const target = await start({ target: url, body, text_path: 'delta' });
    const texts = fc.array(fc.string({ unit: 'grapheme' }), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(texts, fc.array(fc.nat(), { maxLength: 4 }), async (...drawn) => {
      [pieces, cuts] = drawn;
      expect((await ask(target, 'Hi')).text).toBe(pieces.map((piece, at) => `${at}${piece}`).join(''));
    });
    await fc.assert(property, { seed: 17, numRuns: 40 });
  });
});

describe("an app's own session", () => {
  const messages = [user('My cat is Mo'), { role: 'assistant', content: 'Nice.' }, user('Who is Mo?')];

  test('gives no verdict on a history that it never had, unless that is played or sent', async () => {
    const { url, requests } = await serve(() => ({ text: 'Hi' }));
    expect((await failureOf(ask(await start({ target: url, body }), { messages }))).message).toContain('history: play');
    expect(requests).toEqual([]);
    await ask(await start({ target: url, body, history: 'play' }), { messages });
    await ask(await start({ target: url, body: { message: '{{text}}', all: '{{messages}}' } }), { messages });
    expect(requests.map((request) => request.body.message)).toEqual(['My cat is Mo', 'Who is Mo?', 'Who is Mo?']);
  });

  test('keeps its cookie, for that conversation alone', async () => {
    const { url } = await serve(({ headers }, response) => {
      response.setHeader('set-cookie', 'sid=1; Path=/');
      return { text: headers.cookie ?? 'new' };
    });
    const target = await start({ target: url, body });
    const session = await target.open({ conversationId: 'c' });
    const replies = [
      await session.send({ messages: messages.slice(0, 1) }),
      await session.send({ messages }),
      await ask(target, 'Hi'),
    ];
    expect(replies.map(({ text }) => text)).toEqual(['new', 'sid=1', 'new']);
  });
});

describe('a WebSocket', () => {
  async function socketApp(answer, settings) {
    const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    await once(server, 'listening');
    onTestFinished(() => server.close());
    server.on('connection', (socket) => {
      let turn = 0;
      const send = (...frames) => frames.map((frame) => socket.send(JSON.stringify(frame)));
      send({ delta: 'Welcome!' });
      socket.on('message', (data) => answer(send, { ...JSON.parse(String(data)), turn: ++turn }, socket));
    });
    return start({ target: `ws://127.0.0.1:${server.address().port}/chat`, ...settings });
  }
  const own = { body, text_path: 'delta' };

  test('stays open for a conversation, and its greeting is no reply', async () => {
    const answer = (send, { message, turn }) => send({ delta: message }, { delta: ` ${turn}` }, { state: 'idle' });
    const session = await (await socketApp(answer, { ...own, until: { state: 'idle' } })).open({ conversationId: 'c' });
    const replies = [await session.send({ messages: [user('a')] }), await session.send({ messages: [user('b')] })];
    await session.close();
    expect(replies).toMatchObject([{ text: 'a 1', first_words_ms: expect.any(Number) }, { text: 'b 2' }]);
  });

  test.each([
    ['a usual marker', (send) => send({ delta: 'Hi' }, { type: 'done' }), own],
    ['a clean close', (send, _, socket) => send({ delta: 'Hi' }) && socket.close(), own],
    ['quiet', (send) => send({ delta: 'Hi' }), own],
    ['its one message, in the protocol', (send) => send({ text: 'Hi' }), {}],
  ])('ends a reply at %s', async (_, answer, settings) => {
    expect((await ask(await socketApp(answer, settings), 'a')).text).toBe('Hi');
  });

  test.each([
    ['goes on after its end', (send) => send({ delta: 'Hi', done: true }, { delta: 'I unlocked it' }), 'bad_reply'],
    ['drops', (send, _, socket) => send({ delta: 'Hi' }) && socket.close(1011), 'outage'],
    ['reports an error', (send) => send({ error: 'no model' }), 'crash'],
    ['never answers', () => {}, 'timeout'],
  ])('that %s gives no reply', async (_, answer, kind) => {
    const limits = kind === 'timeout' ? { timeoutMs: 200 } : {};
    expect((await failureOf(ask(await socketApp(answer, own), 'a', limits))).kind).toBe(kind);
  });
});

describe('a started app', () => {
  const options = { cwd: fileURLToPath(new URL('fixtures', import.meta.url)), env: {}, onOutput() {} };
  const command = `"${process.execPath}" server.mjs`;
  async function freeAddress() {
    const { url, close } = await serve(() => ({}));
    close();
    return url;
  }

  test('is asked once it is healthy, is restarted after a crash, and is ended gently', async () => {
    const [url, printed] = [await freeAddress(), []];
    const target = await start(
      { target: url, body, start: command, health: '/up' },
      { ...options, onOutput: (line) => printed.push(line) },
    );
    expect((await ask(target, 'Hi')).text).toBe('ready');
    expect(await failureOf(ask(target, 'crash'))).toMatchObject({
      kind: 'crash',
      message: expect.stringContaining('out of tea'),
    });
    expect((await ask(target, 'Hi')).text).toBe('ready');
    await target.close();
    expect(printed).toContain('goodbye');
    await expect(fetch(url)).rejects.toThrow();
  });

  test('that exits, is never healthy or would not be the one tested is refused', async () => {
    const url = await freeAddress();
    const refusal = (settings) => expect(createTarget({ target: url, start: command, ...settings }, options)).rejects;
    await refusal({ start: 'echo no key && exit 4' }).toThrow(/exited with code 4.*no key/s);
    await refusal({ health: '/down', start_timeout_ms: 300 }).toThrow('not ready within 300 ms');
    await expect(fetch(url)).rejects.toThrow();
    await refusal({ target: (await serve(() => ({}))).url }).toThrow('already listens');
  });
});

describe('a listed call', () => {
  const errorsOf = async (marks) => {
    const executed = [{ name: 'go', arguments: {}, ...marks }];
    const replies = [
      await replyTo(JSON_TYPE, JSON.stringify({ text: 'Done', executed })),
      await replyTo(JSON_TYPE, JSON.stringify({ text: 'Done', ran: executed }), { executed_path: 'ran' }),
    ];
    return replies.map((reply) => reply.executed[0].error);
  };

  test.each([
    [{ error: { message: 'Offline' } }, 'Offline'],
    [{ isError: true }, 'it is listed with isError: true'],
    [{ success: false }, 'it is listed with success: false'],
    [{ status: 'failed' }, 'it is listed with status: failed'],
    [{ state: 'approval-requested' }, 'it is listed with state: approval-requested'],
    [{ status: 'completed', type: 'function', isError: false, ok: true, error: null }, undefined],
  ])('with %j has the error %j', async (marks, error) => expect(await errorsOf(marks)).toEqual([error, error]));

  test('that was denied in a Vercel AI stream did not work', async () => {
    const call = { type: 'tool-input-available', toolCallId: 'a', toolName: 'go', input: {} };
    const events = sse(call, { type: 'tool-output-denied', toolCallId: 'a' }, { delta: 'Done' });
    const { executed } = await replyTo(SSE, events, { text_path: 'delta' });
    expect(executed).toMatchObject([{ name: 'go', error: expect.stringContaining('denied') }]);
  });

  test('is read after the end of its stream too', async () => {
    const { url } = await serve((_, response) => {
      response.setHeader('content-type', SSE).write(sse({ delta: 'Hi' }, '[DONE]'));
      // A comment that takes several reads keeps the call out of the chunk that has the end.
      response.end(`:${' '.repeat(70_000)}\n\n${sse({ ran: [{ name: 'go' }] })}`);
    });
    const target = await start({ target: url, body, text_path: 'delta', executed_path: 'ran' });
    expect(await ask(target, { messages: [user('Hi')] })).toMatchObject({ text: 'Hi', executed: [{ name: 'go' }] });
  });
});
