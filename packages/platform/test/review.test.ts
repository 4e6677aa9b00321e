import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { localTarget } from '@rehearse/core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readResults, readRulings, review, run, score } from '../src/index.js';
import { writeRuling } from '../src/review/write-ruling.js';
import { project } from './support.js';

/** Its reader passes "yes", fails "no", and cannot tell otherwise. */
const DOMAIN = `export const domain = {
  name: 'toy',
  load: (suite) => suite.cases.map(({ value, file }) => ({ id: value.id, inputs: value.id, title: value.id, source: { file }, spec: value })),
  async perform({ spec }, context) {
    return (await (await context.open()).send({ messages: [{ role: 'user', content: spec.id }] })).text;
  },
  judge(_, text) {
    const passed = text === 'yes' || (text === 'no' ? false : null);
    const reading = { statement: 'Agrees.', messages: [1], quotes: [], decisive: true };
    return { checks: [{ name: 'agrees', passed, unclear: passed === null, message: 'read', reading }] };
  },
};`;
const JUDGE = `import { appendFileSync } from 'node:fs';
  export default () => { appendFileSync(new URL('judge.log', import.meta.url), '.'); return '{"agrees": ["yes"]}'; };`;
const saying = (replies = {}) =>
  localTarget(
    'bot',
    () =>
      ({ messages }) =>
        replies[messages[0].content] ?? messages[0].content,
  );

function toy(ids, config = '') {
  const suite = JSON.stringify({ domain: 'toy', cases: ids.map((id) => ({ id })) });
  const files = { 'toy.mjs': DOMAIN, 'suite.yaml': suite, 'judge.mjs': JUDGE };
  const options = project(`domains: [./toy.mjs]\ntargets: { judge: "module:judge.mjs" }\n${config}`, files);
  const path = (name) => join(dirname(options.config), name);
  return { path, play: (more = {}) => run({ ...options, target: saying(), ...more }) };
}

async function reviewing(path, more = {}) {
  const served = await review({ results: path('out'), rulings: path('rulings.yaml'), env: {}, ...more });
  onTestFinished(served.close);
  const keyOf = (id) =>
    [...readResults(path('out/results.json')).rows].find((row) => row.id === id)?.checks[0].reading?.key;
  const post = (body, headers: object = { origin: new URL(served.url).origin }, url = served.url) =>
    new Promise((done) => {
      const sent = request(`${url}rulings`, { method: 'POST', headers: { ...headers } }, (response) =>
        done(response.resume().statusCode),
      );
      sent.end(typeof body === 'string' ? body : JSON.stringify(body));
    });
  const judged = async (): Promise<any> => (await fetch(`${served.url}verdict`)).json();
  return { ...served, keyOf, post, judged, rule: (id, ruling) => post({ key: keyOf(id), ruling }) };
}

describe('review', () => {
  it('saves a ruling before it answers, judges again, and leaves the run as it was', async () => {
    const { path, play } = toy(['yes', 'aye'], 'reporters: [html, junit]');
    await play();
    const files = () => readdirSync(path('out')).map((name) => [name, readFileSync(path(`out/${name}`), 'utf8')]);
    const before = files();
    const { url, verdict, rule, judged } = await reviewing(path);
    expect(verdict.exit_code).toBe(3);
    expect(await (await fetch(url)).text()).toContain("connect-src 'self'");

    for (const [ruling, exit_code] of [
      ['right', 0],
      ['wrong', 1],
      [null, 3],
    ]) {
      expect(await rule('aye', ruling)).toBe(200);
      expect(readRulings(path('rulings.yaml'))).toMatchObject([{ ruling, case: 'aye', offline: 'unclear' }]);
      expect(await judged()).toMatchObject({ report: { verdict: { exit_code } }, rows: [{ id: 'aye' }] });
    }
    expect(files()).toEqual(before);
  });

  it("keeps the run's choice of cases, minimum and --unclear", async () => {
    const { path, play } = toy(['yes', 'no', 'aye', 'left out']);
    await play({ ids: ['yes', 'no', 'aye'], minPassRate: 60, unclear: 'pass' });
    const { verdict, rule, judged } = await reviewing(path);
    expect(verdict).toMatchObject({
      exit_code: 0,
      message: expect.stringMatching(/^2 of 3 .*60%.*unclear reading ignored/),
    });
    await rule('aye', 'wrong');
    expect((await judged()).report.verdict.message).toContain('below the minimum');
  });

  it("keeps the run's judge, and asks it nothing twice", async () => {
    const { path, play } = toy(['yes']);
    await play({ options: { judge: 'judge' } });
    expect((await reviewing(path)).verdict.exit_code).toBe(1);
    expect(readFileSync(path('judge.log'), 'utf8')).toBe('.');
  });

  it("keeps the run's baseline with its transcripts, and judges nothing once that is replaced", async () => {
    const { path, play } = toy(['first', 'no']);
    await play({ target: saying({ first: 'yes' }), output: path('base.json') });
    const { comparison } = await play({ target: saying({ first: 'no' }), baseline: path('base.json') });
    expect(comparison?.baseline_rows).toMatchObject([
      { id: 'first', status: 'passed', transcripts: [[{ content: 'first' }, { content: 'yes' }]] },
    ]);
    const { rule, judged } = await reviewing(path);
    await rule('first', 'right');
    expect((await judged()).report.verdict).toMatchObject({
      exit_code: 0,
      message: expect.stringContaining('excused'),
    });

    await play({ outDir: path('other'), output: path('base.json') });
    await rule('first', 'wrong');
    expect((await judged()).problem).toContain('has been replaced');
  });

  it('does not clear what a target did wrong after its last case', async () => {
    const { path, play } = toy(['aye']);
    await play();
    const results = JSON.parse(readFileSync(path('out/results.json'), 'utf8'));
    results.run.late_faults = ['it replied twice'];
    writeFileSync(path('out/results.json'), JSON.stringify(results));
    const { rule, judged } = await reviewing(path);
    await rule('aye', 'right');
    expect((await judged()).report.verdict).toMatchObject({ exit_code: 3, message: expect.stringContaining('twice') });
  });

  it("does not show a later run's verdict as this one's, and still saves", async () => {
    const { path, play } = toy(['aye']);
    await play();
    const { keyOf, post, judged } = await reviewing(path);
    const key = keyOf('aye');
    await play({ target: saying({ aye: 'yes' }) });
    expect(await post({ key, ruling: 'wrong' })).toBe(200);
    expect(await judged()).toMatchObject({
      problem: expect.stringContaining('of another run'),
      report: { verdict: { exit_code: 3 } },
    });
  });

  it('still shows the rulings that it read while their file is broken', async () => {
    const { path, play } = toy(['aye']);
    await play();
    const { keyOf, rule, judged } = await reviewing(path);
    await rule('aye', 'wrong');
    await judged();
    writeFileSync(path('rulings.yaml'), 'rulings: [');
    const { problem, rulings } = await judged();
    expect(problem).toContain('rulings.yaml:1');
    expect(rulings).toEqual({ [keyOf('aye') as string]: 'wrong' });
  });

  it('judges scored logs again', async () => {
    const messages = [
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'Hello! How can I help?' },
    ];
    const options = project('', { 'log.jsonl': JSON.stringify({ messages }) });
    const path = (name) => join(dirname(options.config), name);
    const { verdict } = await score({ ...options, paths: [path('log.jsonl')] });
    const { problem, report } = await (await reviewing(path)).judged();
    expect(problem).toBeUndefined();
    expect(report).toMatchObject({ verdict: { exit_code: verdict.exit_code }, run: { rejudged_from: path('out') } });
  });

  it('takes rulings from its own page alone', async () => {
    const { path, play } = toy(['aye']);
    await play();
    const { url, keyOf, post } = await reviewing(path);
    const { origin } = new URL(url);
    const ruling = { key: keyOf('aye'), ruling: 'right' };
    expect(await post(ruling, {})).toBe(403);
    expect(await post(ruling, { origin: 'http://site.example' })).toBe(403);
    expect(await post(ruling, { origin: 'http://site.example', host: 'site.example' })).toBe(403);
    expect(await post(ruling, { origin }, `${origin}/`)).toBe(404);
    expect((await fetch(origin)).status).toBe(404);
    expect(await post('{')).toBe(400);
    expect(await post({ ...ruling, ruling: 'maybe' })).toBe(400);
    expect(await post({ ...ruling, key: '0'.repeat(20) })).toBe(409);
    expect(existsSync(path('rulings.yaml'))).toBe(false);
  });

  it('refuses a folder with no run, and a rulings file that is something else', async () => {
    const { path, play } = toy(['aye']);
    await expect(reviewing(path)).rejects.toThrow('no run to review');
    await play();
    await expect(reviewing(path, { rulings: path('out/unclear.yaml') })).rejects.toThrow('each run replaces');
    await expect(reviewing(path, { rulings: path('suite.yaml') })).rejects.toThrow('suite.yaml');
  });
});

describe('writing a ruling', () => {
  const [old, fresh] = ['a'.repeat(20), '1'.repeat(20)];
  const entry = { key: fresh, ruling: 'right', conversation: [{ role: 'assistant', content: 'a: "b"\n# c' }] } as any;
  function fileOf(content, name = 'rulings.yaml') {
    return join(dirname(project('', { [name]: content }).config), name);
  }

  it.each(['\n', '\r\n'])('keeps comments, notes and line ends (%j)', (end) => {
    const lines = [
      '# Ours',
      'rulings:',
      '  # Sarcasm',
      `  - key: ${old}`,
      '    ruling: right # for now',
      '    note: Ask Sam',
      '',
    ];
    const file = fileOf(lines.join(end));
    writeRuling(file, { key: old, ruling: 'wrong' });
    const changed = lines.join(end).replace('right', 'wrong');
    expect(readFileSync(file, 'utf8')).toBe(changed);
    writeRuling(file, entry);
    expect(readFileSync(file, 'utf8').startsWith(changed)).toBe(true);
    expect(readRulings(file)[1]).toEqual(entry);
  });

  it.each([
    '# Ours\n',
    '# Ours\nrulings:\n',
    'rulings: # Ours\n',
    'rulings:\n  # Ours\n',
    '\uFEFFrulings: [] # Ours\n',
  ])('adds to %j', (content) => {
    const file = fileOf(content);
    writeRuling(file, entry);
    expect(readRulings(file)).toEqual([entry]);
    expect(readFileSync(file, 'utf8')).toContain('# Ours');
  });

  it('keeps JSON as JSON, and changes every copy of an entry', () => {
    const twice = [1, 2].map(() => ({ key: old, ruling: 'right' }));
    const file = fileOf(JSON.stringify({ rulings: twice }), 'rulings.json');
    writeRuling(file, { key: old, ruling: 'wrong' });
    writeRuling(file, entry);
    expect(JSON.parse(readFileSync(file, 'utf8')).rulings.map(({ ruling }) => ruling)).toEqual([
      'wrong',
      'wrong',
      'right',
    ]);
  });

  it('leaves a damaged file alone', () => {
    const file = fileOf('rulings:\n  - key: [');
    expect(() => writeRuling(file, entry)).toThrow('rulings.yaml');
    expect(readFileSync(file, 'utf8')).toBe('rulings:\n  - key: [');
  });
});
