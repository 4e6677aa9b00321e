import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createLoadContext } from '../src/index.js';
import { exchangesOf, type LoggedConversation, readLog } from '../src/logs/index.js';
import { save } from './log-support.js';

const sample = (name: string) => join(import.meta.dirname, 'fixtures/logs', name);
const lines = (...records: unknown[]) => records.map((record) => JSON.stringify(record)).join('\n');
const conversationsIn = (file: string) =>
  [...readLog(file)].map((entry) =>
    'conversation' in entry ? entry.conversation : expect.fail(entry.problem.message),
  );
const read = (...records: unknown[]) => conversationsIn(save('log.jsonl', lines(...records)));
const user = (content: unknown) => ({ role: 'user', content });
const assistant = (content: unknown) => ({ role: 'assistant', content });
const chat = (id: string) => ({ id, messages: [user('Hi'), assistant(`Hello, ${id}`)] });
const words = ({ messages }: LoggedConversation) => messages.map(({ content }) => content);
const outline = (file: string) =>
  [...readLog(file)].map((entry) => ('problem' in entry ? entry.problem.line : entry.conversation.id));
const summary = ({ messages }: LoggedConversation) =>
  exchangesOf(messages).map(({ utterance, calls, reply }) => [
    utterance,
    ...calls.flatMap((call) => [call.name, call.arguments, call.result]),
    reply,
  ]);

describe('files that the libraries wrote', () => {
  it.each([
    ['openai-chat.jsonl', 'tools'],
    ['openai-responses.jsonl', 'tools'],
    ['openai-realtime.json', ''],
    ['anthropic.jsonl', 'tools'],
    ['livekit.json', 'timings'],
    ['langfuse.json', 'tools timings'],
    ['otel-openai-events.jsonl', 'timings'],
    ['otel-openai-attributes.jsonl', 'timings'],
    ['vercel-ai-genai.json', 'tools timings'],
    ['vercel-ai-legacy.json', 'tools timings'],
  ])('reads the one conversation in %s', (name, has) => {
    const [conversation, ...others] = conversationsIn(sample(name));
    expect(others).toEqual([]);
    const { messages, tools } = conversation!;
    expect(summary(conversation!)).toEqual([
      [
        'Set a timer for ten minutes.',
        'set_timer',
        { minutes: 10 },
        expect.stringMatching(/^{"success": ?true}$/),
        'Your timer is set for 10 minutes.',
      ],
      [
        'Book a table for two.',
        'book_table',
        { guests: 2 },
        expect.stringMatching(/error.*fully booked/i),
        "I've booked your table.",
      ],
    ]);
    expect(messages.filter(({ unread }) => unread)).toEqual([]);
    expect(messages[0]!.content).toBe(
      name.includes('realtime') ? 'Set a timer for ten minutes.' : 'You are a helpful assistant.',
    );
    if (has.includes('tools'))
      expect(tools![1]!.function).toMatchObject({ name: 'book_table', parameters: { required: ['guests'] } });
    if (has.includes('timings')) expect(messages.at(-1)!.latency_ms).toBeGreaterThanOrEqual(0);
    if (has.includes('timings')) expect(messages[1]!.time).toMatch(/^20\d\d-/);
  });

  it("reads Home Assistant's traces and chat logs", () => {
    const scripted = [
      [
        'Turn on the Bed Light.',
        'HassTurnOn',
        { name: 'Bed Light' },
        expect.stringContaining('action_done'),
        "I've turned it on.",
      ],
      [
        'Turn on the sauna.',
        'HassTurnOn',
        { name: 'sauna' },
        expect.stringContaining('MatchFailed'),
        "I've turned it on.",
      ],
    ];
    expect(conversationsIn(sample('home-assistant-traces.json')).map(summary)).toEqual([
      [
        [
          'Unlock the front door',
          'HassTurnOff',
          { name: 'Front Door' },
          expect.stringContaining('lock.front_door'),
          'Unlocking',
        ],
      ],
      scripted,
    ]);
    expect(conversationsIn(sample('home-assistant-chat-log.json')).map(summary)).toEqual([scripted]);
  });

  it('reports a trace whose messages were not captured, or were cut short', () => {
    const spans = readFileSync(sample('otel-openai-events.jsonl'), 'utf8').split('\n')[1]!;
    const problem = { problem: { line: 1, message: 'this trace holds no messages' } };
    expect([...readLog(save('spans.json', spans))].at(0)).toMatchObject(problem);
    const cut = readFileSync(sample('vercel-ai-genai.json'), 'utf8').replaceAll('\\"finish_reason\\":\\"stop\\"}]', '');
    expect(conversationsIn(save('cut.json', cut)).at(-1)!.messages.at(-1)!.unread).toMatch('cut short');
  });
});

describe('a ChatGPT export', () => {
  const node = (parent: string | null, role: string, content: object, more: object = {}) => ({
    parent,
    message: { author: { role, name: role === 'tool' ? 'web' : null }, recipient: 'all', content, ...more },
  });
  const text = (...parts: unknown[]) => ({ content_type: 'text', parts });
  const mapping = {
    root: { parent: null, message: null },
    hidden: node('root', 'system', text(''), { metadata: { is_visually_hidden_from_conversation: true } }),
    ask: node(
      'hidden',
      'user',
      text({ content_type: 'audio_transcription', text: 'Weather?' }, { content_type: 'audio_asset_pointer' }),
    ),
    dropped: node('ask', 'assistant', text('No idea.')),
    thought: node('ask', 'assistant', { content_type: 'thoughts', thoughts: [{ content: 'Hm.' }] }),
    call: node('thought', 'assistant', { content_type: 'code', text: '{"q":"weather"}' }, { recipient: 'web' }),
    result: node('call', 'tool', text('Sunny')),
    kept: node('result', 'assistant', text('It is sunny.')),
  };

  it('gives the branch that was kept', () => {
    expect(read({ mapping, current_node: 'kept' }).map(summary)).toEqual([
      [['Weather?', 'web', { q: 'weather' }, 'Sunny', 'It is sunny.']],
    ]);
    expect(read({ mapping, current_node: 'dropped' }).map(words)).toEqual([['Weather?', 'No idea.']]);
  });

  it.each([{ mapping }, { mapping, current_node: 'gone' }, { mapping: { a: { parent: 'a' } }, current_node: 'a' }])(
    'reports a branch that cannot be followed',
    (record) => expect(outline(save('log.jsonl', lines(record)))).toEqual([1]),
  );
});

it.each([
  ['2026-03-02T08:00:00+0530', '2026-03-02T08:00:00+05:30'],
  ['2026-03-02 08:00:00-05', '2026-03-02T08:00:00-05:00'],
  ['2026-03-02 08:00:00 UTC', '2026-03-02T08:00:00Z'],
])('reads the time %s', (timestamp, iso) => {
  expect(read({ timestamp, messages: [user('Hi')] })[0]!.messages[0]!.time).toBe(iso);
});

it('reads a time in seconds that was saved as text, and marks a call item that names no tool', () => {
  const items = [
    { ...user('Hi'), created_at: '1780000000.5' },
    assistant('Wait'),
    { type: 'function_call', arguments: '{}' },
  ];
  expect(read({ items })[0]!.messages).toMatchObject([
    { time: '2026-05-28T20:26:40.500Z' },
    { content: 'Wait' },
    { unread: 'has a call that names no tool' },
  ]);
});

describe('calls to a model', () => {
  const call = (messages: unknown[], reply: string, more: object = {}) => ({
    request: { messages },
    response: { choices: [{ message: assistant(reply) }] },
    ...more,
  });

  it('are joined where one repeats another, and not where two only begin alike', () => {
    const opening = [user('Hi'), assistant('Hello')];
    const calls = [
      call([user('Hi')], 'Hello'),
      call([user('Hi')], 'Hello'),
      call([...opening, user('A')], 'a'),
      call([...opening, user('B')], 'b'),
    ];
    expect(
      read(...calls)
        .map(words)
        .sort(),
    ).toEqual([
      ['Hi', 'Hello', 'A', 'a'],
      ['Hi', 'Hello', 'B', 'b'],
    ]);
  });

  it('are joined by session, though the oldest messages were dropped, and by previous_response_id', () => {
    const session = { session_id: 's' };
    const calls = [
      call([user('1')], 'a', session),
      call([user('2')], 'b', session),
      call([assistant('b'), user('3')], 'c', session),
    ];
    expect(read(...calls).map(words)).toEqual([['1', 'a', '2', 'b', '3', 'c']]);
    const response = (id: string, input: string, previous_response_id?: string) => ({
      request: { input, previous_response_id },
      response: { id, output: [{ type: 'message', ...assistant(id) }] },
    });
    expect(read(response('a', '1'), response('x', '9'), response('b', '2', 'a')).map(words)).toEqual([
      ['1', 'a', '2', 'b'],
      ['9', 'x'],
    ]);
  });

  it('give each choice a conversation, which goes on from the one that the app took', () => {
    const choices = ['a', 'b'].map((reply) => ({ message: assistant(reply) }));
    const first = { request: { messages: [user('1')] }, response: { choices }, session_id: 's' };
    const both = read(first, call([user('1'), assistant('b'), user('2')], 'c', { session_id: 's' }));
    expect(both.map((own) => [own.id, ...words(own)])).toEqual([
      ['s', '1', 'a'],
      ['s (choice 2)', '1', 'b', '2', 'c'],
    ]);

    const attribute = (key: string, value: unknown) => ({ key, value: { stringValue: JSON.stringify(value) } });
    const input = attribute('gen_ai.input.messages', [user('1')]);
    const events = choices.map((choice, index) => ({
      name: 'gen_ai.choice',
      attributes: [attribute('gen_ai.event.content', { ...choice, index })],
    }));
    const output = attribute('gen_ai.output.messages', [assistant('a'), assistant('b')]);
    for (const own of [{ attributes: [input, output] }, { attributes: [input], events }]) {
      const spans = [{ traceId: 't', spanId: 's', ...own }];
      expect(read({ resourceSpans: [{ scopeSpans: [{ spans }] }] }).map(words)).toEqual([
        ['1', 'a'],
        ['1', 'b'],
      ]);
    }
  });

  it('are read from a span with messages whatever its operation is called, and not twice from a wrapper', () => {
    const span = (spanId: string, operation: string, input: unknown[], reply: string) => ({
      traceId: 't',
      spanId,
      attributes: Object.entries({
        'gen_ai.operation.name': operation,
        'gen_ai.input.messages': JSON.stringify(input),
        'gen_ai.output.messages': JSON.stringify([assistant(reply)]),
      }).map(([key, stringValue]) => ({ key, value: { stringValue } })),
    });
    const spans = [
      span('w', 'invoke_workflow', [user('1')], 'b'),
      span('x', 'chat', [user('1')], 'a'),
      span('y', 'responses', [user('1'), assistant('a'), user('2')], 'b'),
    ];
    expect(read({ resourceSpans: [{ scopeSpans: [{ spans }] }] }).map(words)).toEqual([['1', 'a', '2', 'b']]);
  });

  it('count a retried request once, and mark an answer that never came', () => {
    const failed = { request: { messages: [user('Hi')] }, response: { error: { message: 'overloaded' } } };
    expect(read(failed, call([user('Hi')], 'Hello')).map(words)).toEqual([['Hi', 'Hello']]);
    expect(read(failed)[0]!.messages[1]!.unread).toBe('never came: overloaded');
  });

  it("are read from Langfuse's downloads and exports", () => {
    const io = { input: [user('Hi')], output: assistant('Hello') };
    const generation = { id: 'g', type: 'GENERATION', startTime: '2026-01-01T10:00:00Z', ...io };
    const row = {
      id: 'g',
      trace_id: 't',
      type: 'GENERATION',
      start_time: '2026-01-01 10:00:00.000000',
      input: JSON.stringify(io.input),
      output: '"Hello"',
    };
    const trace = { id: 't', timestamp: '2026-01-01T10:00:00Z', projectId: 'p', input: 'Hi', output: 'Hello' };
    for (const record of [{ trace, observations: [generation] }, row, trace, { id: 's', traces: [trace] }])
      expect(read(record).map(words)).toEqual([['Hi', 'Hello']]);
  });
});

describe('words', () => {
  it.each([
    assistant([{ type: 'output_audio', transcript: null }]),
    { ...assistant(null), audio: { id: 'a' } },
    assistant([{ type: 'text', body: 'Take two.' }]),
    assistant([{ type: 'card', title: 'Take two.' }]),
    { role: 'assistant', body: 'Take two.' },
    { role: 'asistant', content: 'Take two.' },
    user([{ type: 'input_audio', transcript: null }]),
    'Take two.',
  ])('are marked as unread in %j', (message) => {
    expect(read({ messages: [user('Hi'), message] })[0]!.messages[1]!.unread).toBeDefined();
  });

  it('are read from a reply beside the messages, and from a message on each line', () => {
    expect(read({ messages: [user('Hi')], response: 'Hello' }).map(words)).toEqual([['Hi', 'Hello']]);
    const [a, b] = [{ session_id: 'a' }, { session_id: 'b' }];
    const mixed = read({ ...user('1'), ...a }, { ...user('2'), ...b }, { ...assistant('x'), ...a });
    expect(mixed.map(words)).toEqual([['1', 'x'], ['2']]);
  });

  it('keep every digit of a long number in a call', () => {
    const text =
      '{"messages":[{"role":"assistant","content":[{"type":"tool_use","name":"a","input":{"n":"9007199254740993"}}]}]}';
    const [conversation] = conversationsIn(save('log.jsonl', text.replace(/"(\d+)"/, '$1')));
    expect(conversation!.messages[0]!.tool_calls![0]!.arguments).toEqual({ n: '9007199254740993' });
  });
});

describe('a bad record', () => {
  const [a, b] = [lines(chat('a')), lines(chat('b'))];

  it.each([
    ['log.jsonl', `${a}\n{"messages": [{"ro\n${b}`, ['a', 2, 'b']],
    ['log.jsonl', `{"messages": [\n${a}\n${b}\n${a}`, [1, 'a', 'b', 'a']],
    ['log.jsonl', `ages": []}\n${a}`, [1, 'a']],
    ['log.jsonl', `${a}\n{"messages": [{"ro`, ['a', 2]],
    ['log.jsonl', `${a}\n5\n{"mesages":[]}`, ['a', 2, 3]],
    ['log.json', `[\n${a},\n{"messages": nope},\n${b}\n]`, ['a', 3, 'b']],
    ['log.json', `[\n${a},\n${b},\n`, ['a', 'b', 4]],
  ])('costs only itself in %s: %j', (name, text, expected) => {
    expect(outline(save(name, text))).toEqual(expected);
  });

  it('leaves a gap among messages that are records of their own', () => {
    const entries: any[] = [
      ...readLog(save('log.jsonl', `${lines(user('Hi'))}\n{"role": "assi\n${lines(assistant('Bye'))}`)),
    ];
    expect(entries[1].conversation.messages[1].unread).toBeDefined();
  });
});

describe('streaming', () => {
  it("gives the items of a large export's list, in any encoding, with the digest of a whole read", () => {
    const long = (id: string) => ({ id, messages: [user(`é\\"] ${'ü€'.repeat(400_000)}`)] });
    const text = JSON.stringify({ page: [1], data: ['a', 'b', 'c'].map(long), meta: { n: [3] } }, null, 1);
    for (const bytes of [Buffer.from(text), Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')]) {
      const file = save('log.json', bytes);
      const found = conversationsIn(file).map(({ id, messages }) => [
        id,
        messages[0]!.content === long('').messages[0]!.content,
      ]);
      expect(found).toEqual([
        ['a', true],
        ['b', true],
        ['c', true],
      ]);
    }
    const file = save('log.jsonl', `\uFEFF${lines(chat('é'), chat('b')).replace('\n', '\r\n')}`);
    const [streamed, whole] = [createLoadContext(), createLoadContext()];
    streamed.stream(file);
    whole.read(file);
    expect(streamed.digests).toEqual(whole.digests);
  });

  it('reads any text the same as lines, as a list and as indented documents', () => {
    const texts = fc.array(fc.string({ unit: fc.constantFrom(...'[]{}",\\/#`\n a') }), { minLength: 1, maxLength: 4 });
    const property = fc.property(texts, (contents) => {
      const logs = contents.map((content) => ({ messages: [user(content)] }));
      const indented = logs.map((log) => JSON.stringify(log, null, 2)).join('\n');
      for (const text of [lines(...logs), JSON.stringify(logs), JSON.stringify(logs, null, 2), indented])
        expect(conversationsIn(save('log.json', text)).flatMap(words)).toEqual(contents);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

it("reads ShareGPT's calls and results, and marks a call that is cut short", () => {
  const record = (value: string) => ({
    conversations: [
      { from: 'human', value: 'Five minutes' },
      { from: 'function_call', value },
      { from: 'observation', value: 'busy' },
      { from: 'gpt', value: 'Sorry.' },
    ],
  });
  const [whole, cut] = read(record('{"name":"set_timer","arguments":{"minutes":5}}'), record('{"name":"set_'));
  expect(summary(whole!)).toEqual([['Five minutes', 'set_timer', { minutes: 5 }, 'busy', 'Sorry.']]);
  expect(cut!.messages[1]!.unread).toBe('has a call that names no tool');
});
