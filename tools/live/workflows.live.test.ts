import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { ROOT, runCommand, scratchFolder } from '../cli.js';
import { canRun } from './service.js';

const read = (file: string) => parse(readFileSync(join(ROOT, '.github', file), 'utf8'));

/** Runs the step of that name as a runner would, in `cwd`. */
async function runStep(steps, name: string, cwd: string, env: Record<string, string>) {
  const files = { GITHUB_STEP_SUMMARY: join(cwd, 'summary.md'), GITHUB_OUTPUT: join(cwd, 'output.txt') };
  const { run } = steps.find((step) => step.name === name);
  return runCommand('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', run], {
    cwd,
    env: { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd, ...files, ...env },
  });
}

it.skipIf(!canRun('actionlint', 'micromamba'))(
  'the workflows pass actionlint, and a faulty one would not',
  async () => {
    const actionlint = (...files) => runCommand('bash', ['tools/live/services/actionlint.sh', ...files]);
    const workflows = ['ci', 'nightly', 'release'].map((name) => `.github/workflows/${name}.yml`);
    expect(await actionlint(...workflows)).toMatchObject({ code: 0, stdout: '' });

    const faulty = join(scratchFolder(), 'faulty.yml');
    writeFileSync(faulty, readFileSync(join(ROOT, workflows[0]), 'utf8').replace('matrix.node', 'matrix.nod'));
    expect((await actionlint(faulty)).code).toBe(1);
  },
);

it("the nightly workflow's steps make one night of three machines' shards", async () => {
  const { env, jobs } = read('workflows/nightly.yml');
  const shared = { ...env, LANE: '', OPENAI_API_KEY: '', REHEARSE_WEBHOOK: '' };
  const checkout = () => {
    const folder = scratchFolder();
    for (const copied of ['examples/nightly', 'corpora'])
      cpSync(join(ROOT, copied), join(folder, copied), { recursive: true });
    symlinkSync(join(ROOT, 'apps'), join(folder, 'apps'));
    return folder;
  };
  const merging = checkout();
  const { shard: shards } = jobs.play.strategy.matrix;
  for (const shard of shards) {
    const folder = checkout();
    const played = await runStep(jobs.play.steps, 'Play the shard', folder, {
      ...shared,
      SHARD: `${shard}/${shards.length}`,
    });
    expect(played.code, played.stdout + played.stderr).toBe(0);
    // In place of the artifact's upload and download.
    cpSync(join(folder, env.HISTORY), join(merging, env.HISTORY), { recursive: true });
  }

  const merged = await runStep(jobs.verdict.steps, 'Merge the shards', merging, shared);
  expect(merged.code, merged.stderr).toBe(0);
  expect(merged.stderr).toContain('::warning::lane behaviour is skipped');
  expect(readFileSync(join(merging, 'summary.md'), 'utf8')).toMatch(/^# Nightly: 1 skipped, 1 passed/);
  expect(readFileSync(join(merging, env.HISTORY, 'reference/latest/report.html'), 'utf8')).toContain(
    'data:image/svg+xml',
  );
  expect(
    (await runStep(jobs.verdict.steps, 'Accept the last night', merging, { ...shared, LANE: 'reference' })).code,
  ).toBe(0);
});

it.each([
  ['was restored', 'nightly-history-1-1', 'exit 1', 0],
  ['does not exist yet', '', 'echo 0', 0],
  ['exists, and was not restored', '', 'echo 1', 1],
  ['cannot be looked up', '', 'exit 1', 1],
])('the nightly goes on and saves, or not, when the history %s', async (_, RESTORED, gh, code) => {
  const { steps } = read('workflows/nightly.yml').jobs.verdict;
  const folder = scratchFolder();
  writeFileSync(join(folder, 'gh'), `#!/bin/sh\n${gh}\n`, { mode: 0o755 });
  const env = { RESTORED, PATH: `${folder}:${process.env.PATH}` };
  expect((await runStep(steps, 'Check the history', folder, env)).code).toBe(code);
  const named = (name) => steps.find((step) => step.name === name);
  expect(named('Save the history').if).toContain(`steps.${named('Check the history').id}.outcome == 'success'`);
});

describe('the reusable action', () => {
  const { steps } = read('actions/rehearse/action.yml').runs;
  const use = async (inputs: Record<string, string>) => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'my suites'));
    cpSync(join(ROOT, 'corpora/voice-commands'), join(folder, 'my suites'), { recursive: true });
    writeFileSync(join(folder, 'mute.mjs'), "export default () => 'No.';");
    const unset = Object.fromEntries(Object.keys(steps[1].env).map((name) => [name, '']));
    const given = { INPUT_PATHS: 'my suites\n', INPUT_OUT_DIR: '.rehearse', ...inputs };
    const env = { GITHUB_ACTION_PATH: join(ROOT, '.github/actions/rehearse'), ...unset, ...given };
    return { folder, ...(await runStep(steps, 'Run the suites', folder, env)) };
  };

  it('fails a wrong assistant, with annotations, outputs and reports', async () => {
    const { folder, code, stdout } = await use({
      INPUT_TARGET: 'module:mute.mjs',
      INPUT_ARGS: '-c "set_timer" --seed 3',
    });
    expect(code).toBe(1);
    expect(stdout).toMatch(/^::error file=my suites\/routing.yaml,line=\d+/m);
    expect(readFileSync(join(folder, 'output.txt'), 'utf8')).toBe('exit-code=1\nresults=.rehearse/results.json\n');
    expect(
      ['report.html', 'junit.xml', 'results.json'].filter((name) => existsSync(join(folder, '.rehearse', name))),
    ).toHaveLength(3);
  });

  it('passes a right one', async () => {
    expect((await use({})).code).toBe(0);
  });

  it('reads its inputs as text', async () => {
    const { code, stderr } = await use({ INPUT_ARGS: '--tag "$(echo one)"' });
    expect([code, stderr]).toEqual([2, expect.stringContaining('no case has the tag "$(echo one)"')]);
  });
});
