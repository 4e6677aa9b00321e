import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, rehearse, scratchFolder } from '../cli.js';
import { canRun, startService } from './service.js';

/** A sample of the shipped replies that one CPU thread can read. A home's prompt is too long for it. */
const SAMPLE = readFileSync(join(ROOT, 'packages/platform/labelled/replies.jsonl'), 'utf8')
  .split('\n')
  .filter((line) => line !== '' && !line.includes('"home-guardrail"'))
  .filter((_, at) => at % 9 === 0)
  .slice(0, 9);

test.runIf(canRun('a real model as the judge', 'micromamba', 'curl'))(
  'calibrates a real model as the judge, and gives the same figures from the recording',
  { timeout: 3_600_000 },
  async () => {
    const [cwd, ollama] = [scratchFolder(), await startService('ollama')];
    onTestFinished(async () => {
      await ollama.stop();
      rmSync(cwd, { recursive: true });
    });
    const small = { target: 'ollama:smollm2-1.7b', base_url: `http://127.0.0.1:${ollama.port}`, temperature: 0 };
    writeFileSync(
      join(cwd, 'rehearse.config.json'),
      JSON.stringify({ targets: { small: { ...small, max_tokens: 250 } } }),
    );
    writeFileSync(join(cwd, 'sample.jsonl'), SAMPLE.join('\n'));
    const calibrate = (...more: string[]) =>
      rehearse(
        ['calibrate', 'sample.jsonl', '--judge', 'small', '--concurrency', '1', '--timeout', '900000', ...more],
        { cwd },
      );

    const live = await calibrate('--record', 'judge.cassette');
    console.log(live.stdout);
    expect(live.stdout, live.stderr).toMatch(/This judge is (not )?fit for --trust-judge/);
    expect((await calibrate('--replay', 'judge.cassette', '--out-dir', 'other')).stdout).toBe(live.stdout);
  },
);
