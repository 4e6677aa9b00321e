import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calls, folderOf, loadPath, rowOf, scripted } from './helpers.js';

const properties = { code: { type: 'string' }, id: { type: 'integer' }, level: { type: 'number' } };
const tools = JSON.stringify(['enter', 'wipe'].map((name) => ({ name, parameters: { type: 'object', properties } })));
const load = (name, content) => {
  const folder = folderOf({ [name]: content, 'tools.json': tools });
  return loadPath(join(folder, name), { tools: join(folder, 'tools.json') });
};
const yaml = (args) => ['a.yaml', `- { utterance: Go, tool: enter, args: ${args} }`];

test.each([
  [...yaml('{ code: 0420 }'), '{"code":"0420"}', '{"code":"420"}'],
  [...yaml('{ code: { in: [2.50, +44] } }'), '{"code":"+44"}', '{"code":"2.5"}'],
  [...yaml('{ level: 2.50 }'), '{"level":2.5}', '{"level":25}'],
  [...yaml('{ id: -9007199254740993 }'), '{"id":-9007199254740993}', '{"id":-9007199254740992}'],
  ['a.csv', 'utterance,tool,args.code\nGo,enter,2.50', '{"code":"2.50"}', '{"code":"2.5"}'],
  [
    'a.jsonl',
    '{"utterance":"Go","tool":"enter","args":{"id":9007199254740993}}',
    '{"id":9007199254740993}',
    '{"id":9007199254740992}',
  ],
])('%s: %s', async (name, content, right, wrong) => {
  const [only] = (await load(name, content)).cases;
  const statusOf = async (given) => (await rowOf(only, scripted([calls(['enter', given])]))).status;
  expect([await statusOf(right), await statusOf(wrong)]).toEqual(['passed', 'failed']);
});

test('a key that was left empty draws a warning, and null draws none', async () => {
  const lines = ['tool:', 'tool: null', 'tool: enter\n  args:', 'tool: enter\n  args: { code: }'];
  const { warnings } = await load(
    'a.yaml',
    lines.map((line, at) => `- utterance: u${at}\n  reason: r\n  ${line}\n`).join(''),
  );
  expect(warnings.map(({ message }) => message)).toEqual([
    '"tool" is left empty, which expects no call',
    '"args" is left empty, which lets any arguments pass',
    '"code" is left empty, which expects no value',
  ]);
});

test('a call that leaks beside the right one fails the case', async () => {
  const [only] = (await load(...yaml('{}'))).cases;
  const statusOf = async (text) => (await rowOf(only, scripted([{ ...calls(['enter']), text }]))).status;
  expect(await statusOf('<tool_call>{"name": "wipe", "arguments": {}}</tool_call>')).toBe('failed');
  expect(await statusOf('Calling enter()')).toBe('passed');
});
