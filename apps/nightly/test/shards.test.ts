import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project, startModel } from './project.js';

test('shards merge into one gated night, with annotations and a job summary', async () => {
  const model = await startModel();
  const { nightly, start, json, read, path } = project({
    lanes: [model.lane, { ...model.lane, name: 'idle', requires: ['NO_SUCH'] }],
  });
  await nightly();
  model.isWrong = (minutes) => minutes === 4;
  expect([(await nightly('run --shard 1/2')).code, (await nightly('run --shard 2/2')).code]).toEqual([0, 1]);
  expect(json('history/voice/nights.json').nights).toHaveLength(1);

  const github = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: path(), GITHUB_STEP_SUMMARY: path('step.md') };
  const { code, output } = await start(['merge'], github).ended;
  expect(code).toBe(1);
  expect(output).toMatch(/^::error file=suite.yaml,line=8,/m);
  expect(output).toMatch(/^::warning::lane idle is skipped/m);
  expect(read('step.md')).toMatch(/^# Nightly: 1 alarm, 1 skipped.*# FAIL: Regression/s);
  expect(json('history/voice/latest/results.json')).toMatchObject({
    summary: { total: 6, failed: 1 },
    comparison: { broken: [{ id: 't4' }] },
  });
});

test('a lost shard gives no verdict, and one from another night does not fill in', async () => {
  const { nightly, start, json, path } = project({ lanes: [(await startModel()).lane] });
  await nightly('run --shard 1/2');
  expect(await nightly('merge')).toMatchObject({ code: 3, output: expect.stringContaining('shard 2/2 is missing') });

  await Promise.all(['1/2', '2/2'].map((shard) => start(['run', '--shard', shard]).ended));
  const note = 'history/voice/shards/2-of-2/shard.json';
  writeFileSync(path(note), JSON.stringify({ ...json(note), started_at: new Date(Date.now() - 86_400_000) }));
  expect(await nightly('merge')).toMatchObject({ code: 3, output: expect.stringContaining("not one night's") });
});
