import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { suiteJsonSchema } from '../src/index.js';
import { caseSchema, load, problemsIn, settingsSchema } from './support.js';

const TOOLS = '- { type: function, function: { name: a, parameters: { type: object } } }';
const one = (utterance) => `- { utterance: ${utterance}, tool: a }\n`;
const idsOf = async (files) => (await load(files)).cases.map(({ id }) => id);

describe('a folder', () => {
  const files = {
    'a cases.csv': 'utterance,tool\nfrom a table,a',
    'b/suite.yaml': 'domain: toy\ntags: [all]\ngate: 2/3\ntools: ..\\tools.yaml\ncases: ../a cases.csv',
    'c.yaml': one('bare'),
    'tools.yaml': TOOLS,
    'unused-tools.yaml': TOOLS,
    'results.json': '{ "format": 1, "results": [{ "utterance": "x" }] }',
    'compose.yaml': 'services: {}',
    'node_modules/x/y.yaml': one('no'),
  };

  it('runs each suite once, and nothing else', async () => {
    const { cases, warnings } = await load(files);
    expect(cases).toMatchObject([
      { index: 0, title: 'from a table', tags: ['all'], gate: { passes: 2, of: 3 }, source: { line: 2 } },
      { index: 1, title: 'bare', domain: 'toy' },
    ]);
    expect(warnings.map(({ file }) => basename(file))).toEqual(['compose.yaml']);
  });

  it('reads YAML that is indented with no-break spaces, and keeps those in its text', async () => {
    const pasted = 'cases:\n~~-~utterance:~ten~km\n~~~~tool: a'.replaceAll('~', '\u00a0');
    expect((await load({ 'a.yaml': pasted })).cases).toMatchObject([{ utterance: 'ten\u00a0km' }]);
  });

  it.each([
    ['a.yaml', '```yaml\n- utterance:\u00a0hi\n  tool: a\n```\n'],
    ['a.jsonl', '```\n{"utterance": "hi", "tool": "a"}\n{"utterance": "ho", "tool": "a"}\n```'],
    ['a.csv', '```csv\nutterance,tool\nhi,a\n```\n'],
  ])('reads %s as it was copied from a chat', async (name, text) => {
    const line = name === 'a.csv' ? 3 : 2;
    expect((await load({ [name]: text })).cases[0]).toMatchObject({ utterance: 'hi', source: { line } });
  });

  it('takes globs, and the same file twice only once', async () => {
    expect((await load(files, 'c*.yaml', 'c.yaml')).cases).toHaveLength(1);
  });

  it('refuses a path that matches nothing, even beside one that does', async () => {
    expect(await problemsIn(files, 'c.yaml', 'nope')).toEqual(['nope: no file or folder matches this path']);
  });

  it('refuses a tools file alone, but not beside its suite', async () => {
    expect(await problemsIn(files, 'tools.yaml')).toEqual([expect.stringContaining('supports suites but is not one')]);
    expect((await load(files, 'tools.yaml', 'c.yaml')).cases).toHaveLength(1);
  });

  it('is refused whole when one suite is broken', async () => {
    expect(await problemsIn({ ...files, 'd.yaml': '- utterence: hi\n  tol: a' })).toHaveLength(2);
  });
});

describe('a default id', () => {
  it('outlives a move and a tightened expectation', async () => {
    const [first, second] = await idsOf({ 'timers.yaml': one('Ten minutes!') + one('Stop') });
    const moved = await idsOf({
      'deep/timers.yaml': `${one('Stop')}- { utterance: Ten minutes!, tool: a, args: { n: 1 } }`,
    });
    expect(moved).toEqual([second, first]);
    // Stored results pair by it, so it must never change.
    expect(first).toMatchInlineSnapshot(`"timers/ten-minutes-950b76"`);
  });

  it('counts occurrences', async () => {
    const [first, second] = await idsOf({ 'a.yaml': one('hi') + one('hi') });
    expect(second).toBe(`${first}-2`);
  });
});

it('describes a suite for editors, other spellings included', () => {
  const { properties, additionalProperties } = suiteJsonSchema('toy', settingsSchema, caseSchema).definitions.case;
  expect(Object.keys(properties)).toEqual(expect.arrayContaining(['utterance', 'voice_command', 'reason']));
  expect(additionalProperties).toBe(false);
});
