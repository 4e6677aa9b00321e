import { dirname, join } from 'node:path';
import { fingerprint } from '@rehearse/runner';
import { describe, expect, it } from 'vitest';
import { jsonSchemaOf, listCases, run } from '../src/index.js';
import { optionTable } from '../src/options/index.js';
import { project, right, SUITE } from './support.js';

const domainWith = (options) => `export const manifest = { options: ${options} };
  export const domain = {
    name: 'own',
    load: (suite) => suite.cases.map(({ value, file }) => ({ inputs: value, title: 'case', source: { file }, spec: value })),
    perform: async (_, { options }) => ({ limit: options.maxWords }),
    judge: (_, { limit }) => ({ checks: [{ name: 'limit', passed: limit === 5, message: '' }] }),
  };`;
const own = (config, options = `{ maxWords: { type: 'integer', min: 1, help: 'the limit' } }`) =>
  project(`domains: [./own.mjs]\n${config}`, {
    'own.mjs': domainWith(options),
    'suite.yaml': 'domain: own\ncases: [{ a: 1 }]',
  });

async function warningsFor(options) {
  const warnings = [];
  await listCases({ ...options, onWarning: ({ message }) => warnings.push(message) });
  return warnings;
}

describe("a domain's own option", () => {
  it('gives a flag, a config key and a value that the caller can override', async () => {
    const options = { ...own('max_words: 5'), target: right };
    expect(await optionTable(options)).toContainEqual(expect.objectContaining({ flag: 'max-words', key: 'max_words' }));
    expect((await jsonSchemaOf('config', options)).properties).toHaveProperty('max_words');
    expect(await run(options)).toMatchObject({ verdict: { exit_code: 0 }, run: { max_words: 5 } });
    expect((await run({ ...options, options: { maxWords: 6 } })).verdict.exit_code).toBe(1);
  });

  it('is held to its range, in a file and from a caller', async () => {
    await expect(run(own('max_words: 0'))).rejects.toThrow('config.yaml:4: max_words is 0; it must be at least 1');
    await expect(run({ ...own(''), options: { maxWords: 1.5 } })).rejects.toThrow(
      '--max-words is 1.5; it must be a whole',
    );
  });

  it('stops a resume when it changed, unless it cannot change a verdict', async () => {
    const resume = async (options) => {
      await run({ ...options, target: right, options: { maxWords: 5 } });
      return run({ ...options, target: right, options: { maxWords: 6 }, resume: true });
    };
    await expect(resume(own(''))).rejects.toThrow('cannot resume');
    const harmless = `{ maxWords: { type: 'integer', help: '', changesVerdict: false } }`;
    expect((await resume(own('', harmless))).verdict.exit_code).toBe(0);
  });

  it('cannot be stored when it is a permission, not even under "options"', async () => {
    const permission = `{ maxWords: { type: 'integer', help: '', isPermission: true } }`;
    await expect(run(own('max_words: 5', permission))).rejects.toThrow('unknown key "max_words"');
    const { verdict } = await run({ ...own('options: { maxWords: 5 }', permission), target: right });
    expect(verdict.exit_code).toBe(1);
  });

  it.each([
    [`{ seed: { type: 'integer', help: '' } }`, 'is taken'],
    [`{ timeout: { type: 'integer', help: '' } }`, 'is taken'],
    [`{ watch: { type: 'switch', help: '' } }`, 'is taken'],
    [`{ 'max-words': { type: 'integer', help: '' } }`, 'has an unfit name'],
    [`{ maxWords: { type: 'int', help: '' } }`, 'has no known type'],
  ])('is refused as %s', async (options, message) => {
    await expect(run(own('', options))).rejects.toThrow(message);
  });
});

describe('an option that the run has no use for', () => {
  it.each([
    [{ options: { rephrase: true } }, '--rephrase has no effect, as no selected case is of home-guardrail'],

    [{ target: 'module:bot.mjs', temperature: 0 }, '--temperature has no effect, as no target is a model'],
    [{ headers: { a: 'b' } }, '--header has no effect, as no target is a server'],
    [
      { target: 'ollama:a', allowRealDevices: true },
      '--allow-real-devices has no effect, as no target has real devices',
    ],
    [{ minPassRate: 0.9 }, '--min-pass-rate is a percentage, so 0.9 means 0.9%; for 90%, write 90'],
  ])('draws a warning: %j', async (options, warning) => {
    expect(await warningsFor({ ...project(), ...options })).toEqual([warning]);
  });

  it('draws a warning for a file that no suite reads', async () => {
    const options = own('', `{ wordList: { type: 'path', stage: 'loading', help: '' } }`);
    expect(await warningsFor({ ...options, options: { wordList: 'words.txt' } })).toEqual([
      '--word-list has no effect, as no suite reads that file',
    ]);
  });

  it('draws none where it is used, or is only a default in the config', async () => {
    expect(await warningsFor({ ...project('rephrase: true\nstream: true'), minPassRate: 90 })).toEqual([]);
    const options = project('', { 'suite.yaml': SUITE.replace(/tools.*\n/, ''), 'tools.yaml': '[{ name: stop }]' });
    const tools = join(dirname(options.config), 'tools.yaml');
    expect(await warningsFor({ ...options, target: 'ollama:a', temperature: 0, options: { tools } })).toEqual([]);
  });
});

it('hashes the options of format 1 as format 1 did', async () => {
  const options = { compat: 'bfcl', rephrase: true, mine: 1 };
  const given = { options: { ...options, home: 'home.yaml' }, acceptRepairs: true, seed: 3, temperature: 1 };
  const result = await run({ ...project(), target: right, ...given });
  expect(result.run).toMatchObject({ settings_hash: fingerprint([options, true, undefined]), compat: 'bfcl' });
});
