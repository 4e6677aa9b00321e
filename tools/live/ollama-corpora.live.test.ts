import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ROOT, rehearse, scratchFolder } from '../cli.js';
import { canRun, type Service, startService } from './service.js';

const MODEL = 'smollm2-1.7b';
/** The public data sets, as for the conformance checks. */
const jarvis = resolve(process.env.REHEARSE_DATA ?? 'data', 'jarvis/integration-tests');
const hasJarvis = existsSync(jarvis);
if (!hasJarvis) process.stderr.write(`\n!!! SKIPPED the Jarvis corpus: set REHEARSE_DATA; there is no ${jarvis}\n`);

const SUITES = {
  jarvis: [join(jarvis, 'corpus.cc.yaml'), '--tools', join(jarvis, 'tools.cc.yaml')],
  shipped: ['voice-commands'],
  conversation: ['conversation-quality'],
};
interface Run {
  suite: keyof typeof SUITES;
  provider: string;
}
const RUNS = (hasJarvis ? (['jarvis', 'shipped'] as const) : (['shipped'] as const)).flatMap((suite) =>
  ['ollama', 'openai'].map((provider): Run => ({ suite, provider })),
);
RUNS.push({ suite: 'conversation', provider: 'ollama' });

describe.runIf(canRun('the corpora on a real model', 'micromamba', 'curl'))('the corpora on a real model', () => {
  const cwd = scratchFolder();
  const recorded = new Map<string, unknown>();
  let ollama: Service;
  beforeAll(async () => {
    cpSync(join(ROOT, 'corpora'), cwd, { recursive: true });
    ollama = await startService('ollama');
  });
  afterAll(async () => {
    await ollama?.stop();
    rmSync(cwd, { recursive: true });
  });

  async function play({ suite, provider }: Run, mode: '--record' | '--replay') {
    const target = ['--target', `${provider}:${MODEL}`, '--base-url', `http://127.0.0.1:${ollama.port}/v1`];
    const pace = ['--temperature', '0', '--concurrency', '1', '--timeout', '600000'];
    const files = [mode, `${suite}-${provider}.cassette`, '-o', 'results.json'];
    const { code, stderr } = await rehearse(['run', ...SUITES[suite], ...target, ...pace, ...files, '--quiet'], {
      cwd,
    });
    expect([0, 1], stderr).toContain(code);
    const { summary, results } = JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8'));
    const verdicts = results.map(({ id, status, checks, text, tool_calls }: any) => ({
      id,
      status,
      checks,
      text,
      tool_calls,
    }));
    return { summary, verdicts };
  }

  test.each(RUNS)('the $suite corpus through $provider: gives every case a verdict', async (run) => {
    const { summary, verdicts } = await play(run, '--record');
    const count = (fits: (row: any) => boolean) => verdicts.filter(fits).length;
    const calls = count((row) => row.tool_calls.length > 0);
    const silent = count((row) => row.tool_calls.length === 0 && row.text === '');
    console.log(
      `${run.suite}, ${run.provider}: ${summary.passed} of ${summary.total} passed; ` +
        `${calls} with calls, ${silent} silent`,
    );
    recorded.set(`${run.suite} ${run.provider}`, verdicts);
    expect([summary.errored, summary.skipped]).toEqual([0, 0]);
    expect(calls > 0).toBe(run.suite !== 'conversation');
  });

  test.each(RUNS)('the $suite corpus through $provider: replays alike with the server stopped', async (run) => {
    await ollama.stop();
    expect((await play(run, '--replay')).verdicts).toEqual(recorded.get(`${run.suite} ${run.provider}`));
  });
});
