import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRandom } from '@rehearse/core';
import { expect, it, vi } from 'vitest';
import { BIN, BOT, timerProject } from './project.js';

const CONCURRENCY = 4;
const KILLS = 20;

/** Logs each request. The one for $HANG never ends. */
const LOGGING_BOT = `import { appendFileSync } from 'node:fs';\n${BOT.replace(
  'const isWrong',
  `appendFileSync('calls.log', seconds + '\\n');
  await new Promise((resolve) => seconds !== process.env.HANG && setTimeout(resolve, Number(process.env.DELAY ?? 0)));
  const isWrong`,
)}`;

function loggingProject(count) {
  const user = timerProject(count, { 'bot.mjs': LOGGING_BOT, 'calls.log': '' });
  const calls = () => user.read('calls.log').split('\n').length - 1;
  const untilCalls = (wanted) => vi.waitUntil(() => calls() >= wanted, { timeout: 60_000, interval: 10 });
  const journalled = () =>
    existsSync(join(user.folder, '.rehearse/journal.jsonl'))
      ? user.read('.rehearse/journal.jsonl').split('\n').slice(1, -1)
      : [];
  return { ...user, calls, untilCalls, journalled };
}

const verdicts = ({ results }) => results.map(({ id, status, checks }) => ({ id, status, checks }));
const totals = ({ summary: { total, passed, failed, errored, requests } }) => ({
  total,
  passed,
  failed,
  errored,
  requests,
});

it('loses nothing and counts nothing twice over 20 kills at random points', { timeout: 600_000 }, async () => {
  const { launch, run, write, results, calls, untilCalls, journalled } = loggingProject(0);
  // Every start reads the suite, and JSON is much quicker to read than YAML.
  const timerFor = (seconds) => ({ utterance: `Timer for ${seconds} seconds`, tool: 'set_timer', args: { seconds } });
  write('timers.json', JSON.stringify(Array.from({ length: 600 }, (_, index) => timerFor(index + 1))));
  const env = { WRONG: '7,150,600', DELAY: '15' };
  const random = createRandom(20);
  let before = [];
  for (let kill = 0; kill < KILLS; kill++) {
    const { child, ended } = launch(`run timers.json --resume -o out.json --concurrency ${CONCURRENCY}`, env);
    // Every fourth kill falls during start-up, and the others among the requests.
    await (kill % 4 === 0 ? sleep(random.integer(0, 700)) : untilCalls(calls() + random.integer(1, 20)));
    child.kill('SIGKILL');
    expect((await ended).code).toBeNull();
    expect(journalled().slice(0, before.length)).toEqual(before);
    before = journalled();
  }
  expect(before.length).toBeGreaterThan(0);

  expect((await run('run timers.json --resume -o out.json', { ...env, DELAY: '0' })).code).toBe(1);
  expect(totals(results('out.json'))).toEqual({ total: 600, passed: 597, failed: 3, errored: 0, requests: 600 });
  expect(new Set(journalled().map((line) => JSON.parse(line).case)).size).toBe(600);
  expect(journalled()).toHaveLength(600);
  expect(calls()).toBeLessThanOrEqual(600 + KILLS * CONCURRENCY);
});

it('leaves a usable report on Ctrl-C, keeps a second run off its journal, and resumes', async () => {
  const { launch, run, results, calls, untilCalls, write } = loggingProject(6);
  const { child, ended } = launch('run --concurrency 1 -o out.json', { HANG: '4' });
  await untilCalls(4);
  expect(await run('run')).toMatchObject({ code: 2, stderr: expect.stringContaining('is using the journal') });
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ code: 130, stdout: expect.stringContaining('--resume') });
  expect(totals(results('out.json'))).toMatchObject({ total: 6, passed: 3, errored: 3 });

  write('bot.mjs', BOT);
  expect(await run('run --resume')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("the target's program changed"),
  });
  write('bot.mjs', LOGGING_BOT);
  expect([(await run('run --resume')).code, calls()]).toEqual([0, 7]);
});

it('resumes after the files were saved with other line ends, but not after a case or a tool changed', async () => {
  const { run, read, write } = timerProject(2);
  await run('run');
  for (const [file, before, after] of [
    ['timers.yaml', 'seconds: 2', 'seconds: 3'],
    ['tools.yaml', 'integer', 'number'],
  ]) {
    const original = read(file);
    write(file, original.replace(before, after));
    expect(await run('run --resume')).toMatchObject({ code: 2, stderr: expect.stringContaining('the corpus changed') });
    write(file, original.replaceAll('\n', '\r\n'));
    expect((await run('run --resume')).code).toBe(0);
  }
});

it.skipIf(process.platform === 'win32')('stops when the disk is full, and resumes once there is room', async () => {
  const { shell, run, results, calls, journalled } = loggingProject(100);
  const full = await shell(`trap '' XFSZ; ulimit -f 40; exec node "${BIN}" run --concurrency 1`);
  expect([full.code, full.stdout + full.stderr]).toEqual([2, expect.stringContaining('--resume')]);
  expect(journalled().length).toBeGreaterThan(0);
  expect([(await run('run --resume')).code, results().summary.passed, calls()]).toEqual([0, 100, 101]);
});

it('merges shards into the rows and totals of one run, and refuses a missing one', async () => {
  const { run, results, read } = timerProject(7);
  const env = { WRONG: '3' };
  await Promise.all(
    ['', ' --shard 1/2', ' --shard 2/2'].map((shard, n) => run(`run -o ${n}.json --out-dir ${n}${shard}`, env)),
  );
  expect((await run('merge 2.json 1.json -o all.json')).code).toBe(1);
  const view = (file) => [verdicts(results(file)), totals(results(file)), results(file).analysis.command_success_rates];
  expect(view('all.json')).toEqual(view('0.json'));
  expect(await run('merge 1.json -o half.json')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('shard 2/2 is missing'),
  });
  expect((await run('report all.json -o all.xml')).code).toBe(0);
  expect(read('all.xml')).toContain('failures="1"');
});

it('gates against a baseline, and compares two files', async () => {
  const { run } = timerProject(4);
  await run('run -o base.json', { WRONG: '1' });
  expect((await run('run --baseline base.json', { WRONG: '1' })).code).toBe(0);
  expect((await run('run --baseline base.json -o new.json', { WRONG: '2' })).code).toBe(1);
  expect(await run('compare base.json new.json')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('failed 20 of 20 trials'),
  });
  expect((await run('compare base.json base.json')).code).toBe(0);
});
