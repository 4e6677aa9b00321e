import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { localTarget } from '@rehearse/core';
import { describe, expect, it } from 'vitest';
import { audit, compareFiles, mergeFiles, readResults, run, watch } from '../src/index.js';
import { programFiles } from '../src/program-files.js';
import { project, right } from './support.js';

const mute = localTarget('right', () => () => 'No.');

function scratch(config = '', files = {}) {
  const options = project(config, files);
  const at = (name = '') => join(dirname(options.config), name);
  const codeIn = (name) => readResults(at(name)).report.verdict.exit_code;
  return { at, codeIn, options, play: (more = {}) => run({ ...options, target: right, ...more }) };
}

describe('an output', () => {
  const files = {
    'bot.mjs': "export { default } from './bots/right.mjs';",
    'judge.mjs': "export default () => '{}';",
    'tools.yaml': '[{ name: stop }]',
    'bare.yaml': 'domain: voice-commands\ntools: tools.yaml\ncases: [{ utterance: Halt, tool: stop }]',
  };

  it.each(['bare.yaml', 'tools.yaml', 'config.yaml', 'bot.mjs', 'bots/right.mjs', 'judge.mjs'])(
    'never replaces the input %s',
    async (name) => {
      const { at, options } = scratch('target: module:bot.mjs\njudge: module:judge.mjs', files);
      symlinkSync(at(name), at('link.json'));
      const before = readFileSync(at(name), 'utf8');
      const given = { ...options, paths: [at('bare.yaml')], targetFolder: at() };
      for (const output of [{ output: at('link.json') }, { reporters: [`junit=${at(name)}`] }, { record: at(name) }])
        await expect(run({ ...given, ...output })).rejects.toThrow('would overwrite it');
      await expect(audit({ ...given, output: at(name) })).rejects.toThrow('would overwrite it');
      expect(readFileSync(at(name), 'utf8')).toBe(before);
    },
  );

  it('never replaces a cassette, a baseline or a shard', async () => {
    const { at, options, play } = scratch();
    await play({ record: at('tape.json'), output: at('base.json') });
    const attempts = [
      () => play({ replay: at('tape.json'), output: at('tape.json') }),
      () => play({ baseline: at('base.json'), reporters: [`html=${at('base.json')}`] }),
      () => mergeFiles([at('base.json')], { ...options, outputs: [at('base.json')] }),
    ];
    for (const attempt of attempts) await expect(attempt()).rejects.toThrow('would overwrite it');
    expect((await play({ replay: at('tape.json'), baseline: at('base.json') })).verdict.exit_code).toBe(0);
  });

  it('never shares its file with another, but may be asked for twice', async () => {
    const { at, play } = scratch();
    const clashes = [
      { output: at('x'), reporters: [`junit=${at('x')}`] },
      { output: at('x'), record: at('x') },
      { output: at('out/journal.jsonl') },
      { reporters: [`html=${at('out/results.json')}`] },
    ];
    for (const clash of clashes) await expect(play(clash)).rejects.toThrow(/both .* would be written to this file/);
    await play({ output: at('out/results.json'), reporters: ['json', 'junit', 'junit'] });
  });

  it('may lie among the suites, run after run', async () => {
    const { at, play } = scratch();
    rmSync(at('config.yaml'));
    const again = () => play({ config: false, paths: [at()], outDir: at('out'), output: at('latest.json') });
    expect([await again(), await again()].map(({ verdict }) => verdict.exit_code)).toEqual([0, 0]);
  });
});

describe('a baseline that is also the output', () => {
  it('is kept by a red run and by a partial one, and replaced by a green one', async () => {
    const { at, codeIn, play } = scratch('baseline: out/results.json');
    const first = await play({ config: false, paths: [at('suite.yaml')], outDir: at('out') });
    const dateOfBaseline = () => readResults(first.file).report.run.started_at;
    const warnings = [];
    const onWarning = ({ message }) => warnings.push(message);

    for (const _ of [1, 2]) expect((await play({ target: mute, onWarning })).file).toBe(at('out/results.new.json'));
    expect(codeIn('out/results.new.json')).toBe(1);
    await play({ indices: [0], onWarning });
    expect(dateOfBaseline()).toBe(first.run.started_at);
    expect(warnings.join()).toMatch(/did not pass.*did not pass.*results that this run lacks/);

    const green = await play();
    expect([dateOfBaseline(), existsSync(at('out/results.new.json'))]).toEqual([green.run.started_at, false]);
  });

  it('is kept by a red merge', async () => {
    const { at, codeIn, options, play } = scratch();
    await play({ output: at('base.json') });
    const { file } = await play({ target: mute });
    await mergeFiles([file], { ...options, baseline: at('base.json'), outputs: [at('base.json')] });
    expect([codeIn('base.json'), codeIn('base.new.json')]).toEqual([0, 1]);
  });
});

describe('old reports', () => {
  const reporters = ['junit', 'markdown', 'html'];
  const reportsIn = (folder) =>
    readdirSync(folder).filter((name) => /^(results.json|junit.xml|report\.\w+)$/.test(name));

  it.each([{ target: 'module:gone.mjs' }, { paths: ['gone.yaml'] }, { repeat: 0 }, { reporters: ['junt'] }])(
    'do not outlive a start that fails on %j, and the results are not lost',
    async (fault) => {
      const { at, codeIn, play } = scratch();
      await play({ reporters, output: at('base.json') });
      expect(reportsIn(at('out'))).toHaveLength(4);
      await expect(play({ output: at('base.json'), ...fault })).rejects.toThrow();
      expect([reportsIn(at('out')), existsSync(at('base.json')), codeIn('base.json.previous')]).toEqual([[], false, 0]);
      await expect(play({ baseline: at('base.json') })).rejects.toThrow('base.json.previous');
      await play({ output: at('base.json') });
      expect(existsSync(at('base.json.previous'))).toBe(false);
    },
  );

  it("are gone before the first case is played, while a file of the user's own stays", async () => {
    const { at, play } = scratch();
    await play({ reporters });
    writeFileSync(at('out/report.md'), '# My notes');
    const seen = [];
    await play({ target: localTarget('spy', () => () => `${seen.push(reportsIn(at('out')))}`) });
    expect(seen[0]).toEqual(['report.md']);
  });
});

describe("a target's program", () => {
  const PROGRAMS = {
    'bot.ts': "import fs from 'node:fs';\nimport { a } from './lib/a.js';\nimport 'no-such-package';",
    'lib/a.ts': "export * from './deep';\nconst b = require('../b.cjs');",
    'lib/deep/index.ts': "import('../a.js');",
    'b.cjs': '',
    'app/__main__.py': 'import os, helpers\nfrom . import (\n  skills,\n)',
    'app/skills.py': '',
    'helpers.py': '',
    bot: '',
    'bot.yaml': '',
    'calls.log': '',
  };

  it.each([
    ['module:bot.ts', ['b.cjs', 'bot.ts', 'lib/a.ts', 'lib/deep/index.ts']],
    ['exec:./bot --config=bot.yaml --log calls.log', ['bot', 'bot.yaml']],
    ['exec:ruby bot', ['bot']],
    ['exec:python3 app/__main__.py', ['app/__main__.py', 'app/skills.py', 'helpers.py']],
    ['exec:python3 -m app', ['app/__main__.py', 'app/skills.py', 'helpers.py']],
  ])('is found for %s', async (choice, names) => {
    const { at } = scratch('', PROGRAMS);
    const found = await programFiles([{ name: choice, choice, folder: at() }]);
    expect(found.map((file) => relative(at(), file)).sort()).toEqual(names);
  });

  it.skipIf(process.platform === 'win32')(
    'cannot change between a run and its resumption or its other shard',
    async () => {
      const script = (code) => `#!/bin/sh\nexit ${code}\n`;
      const { at, options } = scratch('target: exec:./bot', { bot: script(0) });
      chmodSync(at('bot'), 0o755);
      const shard = (index, more = {}) =>
        run({ ...options, shard: { index, count: 2 }, output: at(`${index}.json`), ...more });
      await shard(1);
      writeFileSync(at('bot'), script(1));
      await shard(2, { outDir: at('two') });
      await expect(mergeFiles([at('1.json'), at('2.json')], options)).rejects.toThrow("the target's program differs");
      await expect(shard(1, { resume: true })).rejects.toThrow("the target's program changed");
    },
  );

  it('is watched with what it imports', async () => {
    const { at, options } = scratch('target: module:bot.mjs', {
      'bot.mjs': "export { default } from './bots/right.mjs';",
    });
    const controller = new AbortController();
    const codes = [];
    const onResult = ({ verdict }) => {
      if (codes.push(verdict.exit_code) === 2) controller.abort();
      else writeFileSync(at('bots/right.mjs'), "export default () => 'No.';");
    };
    await watch({ ...options, signal: controller.signal, onResult });
    expect(codes).toEqual([0, 1]);
  });
});

it('does not finish a replay with live trials', async () => {
  const { at, play } = scratch();
  await play({ record: at('tape.json') });
  await play({ replay: at('tape.json') });
  await expect(play({ resume: true })).rejects.toThrow('the use of --replay changed');
});

describe('stored results', () => {
  const doubter = {
    name: 'doubter',
    load: (suite) => [{ inputs: 1, title: 'One', source: { file: suite.document.file }, spec: {} }],
    perform: async () => '',
    judge: () => ({ checks: [{ name: 'fine', passed: true, message: '' }] }),
    tally: () => ({ add() {}, finish: () => ({ exhibits: [], doubt: 'nothing was asked' }) }),
  };

  it('keep their doubts in compare, and in a merge that lacks their domain', async () => {
    const { options, play } = scratch('', { 'suite.yaml': `domain: ${doubter.name}\ncases: [{}]` });
    const manifest = { name: doubter.name, description: '', caseKeys: [] };
    const { file, verdict } = await play({ domains: [{ manifest, load: async () => doubter }] });
    const verdicts = [verdict, compareFiles(file, file).verdict, (await mergeFiles([file], options)).report.verdict];
    for (const each of verdicts)
      expect(each).toEqual({ exit_code: 3, message: expect.stringMatching(/^nothing was asked/) });
  });

  it('are not merged under their minimum alone when their baseline is gone', async () => {
    const { at, options, play } = scratch();
    await play({ output: at('base.json') });
    const { file } = await play({ target: mute, baseline: at('base.json'), minPassRate: 50 });
    expect((await mergeFiles([file], options)).report.verdict.exit_code).toBe(1);
    rmSync(at('base.json'));
    await expect(mergeFiles([file], options)).rejects.toThrow('name it with --baseline');
  });
});
