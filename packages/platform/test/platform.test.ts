import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { TargetError } from '@rehearse/core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createWorker, listCases, readResults, run } from '../src/index.js';
import { project, right, SUITE } from './support.js';

describe('the config', () => {
  it('gives defaults that options override, with paths that start at the file', async () => {
    const options = project(
      'target: mine\ndefaults: { repeat: 3, seed: 5 }\ntargets: { mine: "module:bots/right.mjs" }',
    );
    const result = await run({ ...options, seed: 9 });
    expect(result).toMatchObject({ verdict: { exit_code: 0 }, run: { target: 'mine', repeat: 3, seed: 9 } });
    expect([...readResults(result.file).rows].map(({ trials }) => trials.length)).toEqual([3, 3]);
  });

  it('names a failover chain of other names', async () => {
    const config = 'targets:\n  broken: module:broken.mjs\n  chain: { failover: [broken, "module:bots/right.mjs"] }';
    const options = project(config, { 'broken.mjs': 'export default () => { throw new Error("down") }' });
    expect((await run({ ...options, target: 'broken' })).summary.errored).toBe(2);
    expect((await run({ ...options, target: 'chain' })).summary.passed).toBe(2);
  });

  it.each([
    ['concurency: 2', /config.yaml:3: unknown key "concurency"; did you mean "concurrency"/],
    ['repeat: 0', /config.yaml:3: repeat is 0; it must be at least 1/],
    ['allow_real_devices: true', /unknown key "allow_real_devices"/],
    ['seed: 1\ndefaults: { seed: 2 }', /config.yaml:3: "seed" is also under "defaults"/],
    ['target: a\ntargets: { a: { failover: [a] } }', /the target "a" refers to itself/],
    ['target: locl\ntargets: { local: "ollama:x" }', /did you mean "local"/],
    ['domains: [./gone.mjs]', /the domain ".\/gone.mjs" cannot be loaded/],
    ['domains: ["@rehearse/absent"]', /install it in your project.*"pnpm tarball absent"/],
    ['domains: [./bots/right.mjs]', /lacks name, load, perform, judge/],
  ])('is refused for %j', async (config, message) => {
    await expect(run(project(config))).rejects.toThrow(message);
  });

  it('does not let a cassette answer for a name that now means another target', async () => {
    const first = project('target: mine\ntargets: { mine: "module:bots/right.mjs" }');
    const tape = join(dirname(first.config), 'tape.jsonl');
    await run({ ...first, record: tape });
    expect((await run({ ...project(), replay: tape })).run.target).toBe('mine');
    await expect(run({ ...project('target: mine\ntargets: { mine: "openai:other" }'), replay: tape })).rejects.toThrow(
      /mine/,
    );
  });
});

describe('a domain of your own', () => {
  const domain = `export const domain = {
    name: 'ask-twice',
    load: (suite) => suite.cases.map(({ value, file }) => ({ inputs: value, title: value.say, source: { file }, spec: value })),
    async perform({ spec }, context) {
      const request = { messages: [{ role: 'user', content: spec.say }] };
      if (spec.helper) await (await context.openHelper(spec.helper)).send(request).catch(() => {});
      return (await context.open()).send(request);
    },
    judge: (_, reply: { text: string }) => ({ checks: [{ name: 'spoke', passed: reply.text !== '', message: '' }] }),
  };`;
  const own = (cases, config = '') =>
    project(`domains: [./own.ts]\n${config}`, { 'own.ts': domain, 'suite.yaml': `domain: ask-twice\ncases: ${cases}` });

  it('runs from the config, and needs a target when it has no reference', async () => {
    const options = own('[{ say: Hello }, { say: Stop }]');
    expect((await run({ ...options, target: right })).summary).toMatchObject({ passed: 1, failed: 1 });
    await expect(run(options)).rejects.toThrow('has no reference assistant');
  });

  it("does not send the assistant's headers to a helper of another provider", async () => {
    const seen = {};
    const server = createServer((request, response) => {
      seen[request.url] = request.headers['x-gateway'];
      response.writeHead(400).end('{}');
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${server.address().port}`;
    const options = own(
      '[{ say: Hello, helper: judge }]',
      `targets: { judge: { target: "ollama:j", base_url: "${url}" } }`,
    );
    await run({ ...options, target: 'openai:a', baseUrl: `${url}/v1`, headers: { 'x-gateway': 'private' } });
    expect(seen).toEqual({ '/api/chat': undefined, '/v1/chat/completions': 'private' });
  });
});

describe('a worker', () => {
  it('plays jobs that travel as JSON, and a lost job is an error', async () => {
    const options = project();
    const worker = await createWorker({ ...options, target: right });
    const [, second] = await listCases(options);
    const carry = (value) => JSON.parse(JSON.stringify(value));
    const execute = async (job) =>
      job.case === second.id ? Promise.reject(new TargetError('outage', 'lost')) : carry(await worker.play(carry(job)));
    expect((await run({ ...options, target: 'openai:needs-no-key-here', execute })).summary).toMatchObject({
      passed: 1,
      errored: 1,
    });
  });

  it('refuses a case that differs in its corpus', async () => {
    const worker = await createWorker({
      ...project('', { 'suite.yaml': SUITE.replace('tool: stop', 'tool: null') }),
      target: right,
    });
    const { verdict } = await run({ ...project(), execute: (job) => worker.play(job) });
    expect(verdict).toMatchObject({ exit_code: 2, message: expect.stringContaining('missing or different') });
  });
});
