import { expect, test } from 'vitest';
import { Api } from '../src/home-assistant/api.js';
import { ask, completion, failureOf, serve, start } from './support.js';

const fromModel = async (body) =>
  ask(await start('openai:m', { baseUrl: (await serve(() => body)).url, retries: 0 }), 'hi');
const fromApp = async (answer) => ask(await start((await serve(answer)).url), 'hi');
const plain = (type, bytes) => fromApp((_, response) => response.setHeader('content-type', type).end(bytes));
const call = (name, given = '{}') => ({ id: name, type: 'function', function: { name, arguments: given } });

test('plain text is read in the charset that it names, or not at all', async () => {
  const wide = Buffer.from('I’ve opened it', 'utf16le');
  expect((await plain('text/plain; charset=UTF-16LE', wide)).text).toBe('I’ve opened it');
  expect((await plain('text/plain; charset="windows-1252"', Buffer.from('I\x92ve', 'latin1'))).text).toBe('I’ve');
  for (const [type, bytes] of [
    ['', wide],
    ['', Buffer.from('I\x92ve', 'latin1')],
    ['; charset=klingon', 'Hi'],
  ]) {
    expect((await failureOf(plain(`text/plain${type}`, bytes))).kind).toBe('bad_reply');
  }
});

test.each([
  { function_call: { name: 'lock_door', arguments: '{}' } },
  { toolCalls: [{ toolName: 'dim_light', input: { level: 9 } }] },
  { actions: [{ name: 'lock_door', args: {} }] },
  { tool_calls: [{ name: 'dim_light', arguments: {}, args: { level: 9 } }] },
])("an app's call in %j is not lost beside tool_calls", async (extra) => {
  const reply = { tool_calls: [{ name: 'dim_light' }], ...extra };
  expect((await failureOf(fromApp(() => reply))).kind).toBe('bad_reply');
});

test('an app may repeat its calls, or list its tools', async () => {
  const reply = { tool_calls: [call('dim_light')], function_call: { name: 'dim_light' }, tools: [{ name: 'other' }] };
  expect((await fromApp(() => reply)).tool_calls).toHaveLength(1);
});

test("a model's call under the older key, and its spoken words, are read", async () => {
  const both = { tool_calls: [call('dim_light')], function_call: call('lock_door').function };
  expect((await fromModel(completion(both))).tool_calls.map(({ name }) => name)).toEqual(['dim_light', 'lock_door']);
  expect((await fromModel(completion({ content: null, audio: { transcript: 'Done' } }))).text).toBe('Done');
});

test.each([
  completion({ content: [{ type: 'tool_use', name: 'lock_door', input: {} }] }),
  completion({ content: '' }, 'guardrail_intervened'),
])('%j is no silence', async (body) => expect((await failureOf(fromModel(body))).kind).toBe('bad_reply'));

test('a call that was left in the reasoning is named, and a thought about one is not', async () => {
  const reasoning = 'Locking.\n<tool_call>{"name": "lock_door", "arguments": {}}</tool_call>';
  for (const message of [{ reasoning }, { reasoning_content: reasoning }, { content: `<think>${reasoning}</think>` }]) {
    const { tool_calls, repairs } = await fromModel(completion(message));
    expect(tool_calls).toMatchObject([{ name: 'lock_door' }]);
    expect(repairs).toContainEqual(expect.objectContaining({ kind: 'call_in_reasoning', affects_calls: true }));
  }
  const answered = await fromModel(completion({ reasoning, content: 'Which door?' }));
  expect(answered).toMatchObject({ tool_calls: [], repairs: [{ kind: 'unmade_call', affects_calls: false }] });
  expect((await fromModel(completion({ reasoning: 'Not for me, so no call.\nlock_door()' }))).tool_calls).toEqual([]);
});

test('a whole number past 2^53 keeps its digits on every way in', async () => {
  const given = '{"level": 9007199254740993, "room": "9007199254740993 \\" 9007199254740993"}';
  const replies = await Promise.all([
    fromModel(completion({ tool_calls: [call('dim_light', given)] })),
    fromModel(completion({ content: `<tool_call>{"name": "dim_light", "arguments": ${given}}</tool_call>` })),
    plain('application/json', `{"tool_calls": [{"name": "dim_light", "arguments": ${given}}]}`),
  ]);
  const exact = { level: '9007199254740993', room: '9007199254740993 " 9007199254740993' };
  for (const reply of replies) expect(reply.tool_calls[0].arguments).toEqual(exact);
});

test.each([
  [429, 'rate_limit'],
  [408, 'outage'],
  [503, 'outage'],
  [401, 'auth'],
  [404, 'bad_request'],
])('HTTP %i is a %s from an app and from Home Assistant alike', async (status, kind) => {
  const { url } = await serve((_, response) => response.writeHead(status).end('no'));
  expect(await failureOf(ask(await start(url), 'hi'))).toMatchObject({ kind, status });
  expect(await failureOf(new Api(new URL(url), 'token').states())).toMatchObject({ kind, status });
});
