import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createLoadContext, readDocument, readTools, writtenAt } from '../src/index.js';
import { folderWith, load, problemsIn } from './support.js';

const read = (name, content) => readDocument(join(folderWith({ [name]: content }), name));

it('plays a case whose skip says no, in any spelling', async () => {
  const cells = ['no', 'N', '0', 'FALSE', 'off', '-', 'FALSCH', 'yes', '1', 'no speaker yet'];
  const { cases } = await load({
    'a.csv': `utterance,tool,skip\n${cells.map((cell, at) => `u${at},t,${cell}\n`).join('')}`,
  });
  expect(cases.filter(({ skip }) => skip !== undefined).map(({ title }) => title)).toEqual(['u7', 'u8', 'u9']);
});

it.each(['Bye,null,', 'Dim the hall,dim,30'])('refuses the row %j above the header', async (row) => {
  expect(await problemsIn({ 'a.csv': `Our tests\n${row}\nutterance,tool,args.level\nWake me,alarm,\n` })).toEqual([
    'a.csv:2: this row stands above the header on line 3, and would not be read; move the header to the top, or start a note with "#"',
  ]);
});

it('refuses a dot that may part thousands, where commas mark decimals', async () => {
  expect(await problemsIn({ 'a.csv': 'utterance;tool;args.n\na;t;2.250\nb;t;2.25\nc;t;2.2500\n' })).toEqual([
    'a.csv:2: "2.250" in the column "args.n" can be read in two ways; write 2250 or 2.2500',
  ]);
  expect(read('a.csv', 'n\n2.250\n').value).toEqual([{ n: 2.25 }]);
});

it.each([
  ['a.yaml', '- { x: &x { v: 3.20 }, args: { <<: *x } }'],
  ['a.json', '[{ "args": { "v": 3.20 } }]'],
  ['a.jsonl', '{ "args": { "v": 3.20 } }'],
  ['a.csv', 'args.v\n3.20'],
  ['a.csv', 'args\n{v: 3.20}'],
])('keeps how a number was written in %s: %s', (name, content) => {
  expect(writtenAt(read(name, content), 0, 'args', 'v')).toBe('3.20');
});

it('gives a number that is wanted as text its own digits', async () => {
  const { cases } = await load({ 'a.yaml': '- { id: 0042, voice_command: 6.30, tool: t }' });
  expect(cases[0]).toMatchObject({ id: '0042', utterance: '6.30' });
});

it.each([
  ['value', `&a ${'x'.repeat(50_000)}`],
  ['key', `&a { ? ${'x'.repeat(50_000)} : 1 }`],
])('refuses aliases that multiply a long %s', async (_, first) => {
  const times = (name) => `[${Array(30).fill(`*${name}`)}]`;
  const yaml = `x-a: ${first}\nx-b: &b ${times('a')}\nx-c: &c ${times('b')}\ncases: [{ args: *c }]`;
  expect(await problemsIn({ 'a.yaml': yaml })).toEqual([
    expect.stringMatching(/^a.yaml:4: aliases expand to more than 16 MiB/),
  ]);
});

it.each(['utf8', 'latin1', 'utf16le'])('reads a large file in %s whose only accent is at its end', (encoding) => {
  const padding = '# a line that says nothing, in plain letters\n'.repeat(25_000);
  expect(read('a.jsonl', Buffer.from(`${padding}{"room":"café"}`, encoding)).value).toEqual([{ room: 'café' }]);
});

const schema = { type: 'object', properties: { on: { type: 'boolean' } } };
const mcp = { name: 'fan', title: 'Fan', annotations: {}, _meta: {}, outputSchema: {}, inputSchema: schema };
it.each([
  ["an MCP server's answer", { jsonrpc: '2.0', id: 1, result: { tools: [mcp] } }],
  ["Gemini's tools", [{ functionDeclarations: [{ name: 'fan', parametersJsonSchema: schema, response: {} }] }]],
  ["Gemini's declarations in Python", { function_declarations: [{ name: 'fan', parameters: schema, behavior: null }] }],
])('reads the tools in %s', async (_, value) => {
  const tools = readTools(read('tools.json', JSON.stringify(value)), createLoadContext());
  expect(tools).toEqual([{ type: 'function', function: { name: 'fan', parameters: schema } }]);
  expect(
    (await load({ 'tools.json': JSON.stringify(value), 'a.yaml': '- { utterance: a, tool: t }' })).warnings,
  ).toEqual([]);
});
