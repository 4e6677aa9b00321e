import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project, startModel, startWebhook } from './project.js';

test('a regression alarms on the third night and until it is fixed, and only changes are posted', async () => {
  const [model, webhook] = [await startModel(), await startWebhook()];
  const { nightly, json, read, path } = project({
    keep: 4,
    webhook: webhook.url,
    lanes: [{ ...model.lane, temperature: 0 }],
  });
  const nights = [];
  for (const isBroken of [false, false, true, true, false]) {
    model.isWrong = (minutes) => isBroken && minutes === 4;
    const { code } = await nightly();
    const baselineFailures = json('history/voice/baseline.json').summary.failed;
    nights.push([code, webhook.posts.length, baselineFailures, read('history/summary.md').split('\n')[0]]);
  }
  expect(nights).toEqual([
    [0, 0, 0, '# Nightly: 1 passed'],
    [0, 0, 0, '# Nightly: 1 passed'],
    [1, 1, 0, '# Nightly: 1 alarm'],
    [1, 1, 0, '# Nightly: 1 alarm'],
    [0, 2, 0, '# Nightly: 1 passed'],
  ]);
  expect(webhook.posts.map(({ lanes }) => lanes[0].changes)).toEqual([
    ['Now ALARM, after PASSED', 'Newly failing (1 case): "Set a 4 minute timer"'],
    ['Now PASSED, after ALARM', 'No longer failing (1 case): "Set a 4 minute timer"'],
  ]);
  expect(json('history/voice/latest/results.json').trend.map((night: any) => night.exit_code)).toEqual([0, 0, 1, 1, 0]);
  expect(readdirSync(path('history/voice')).filter((name) => /^\d/.test(name))).toHaveLength(4);
  expect(model.requests[0]!.body).toMatchObject({ temperature: 0 });
});

test('a first night with failures stays red until someone accepts it', async () => {
  const model = await startModel();
  model.isWrong = (minutes) => minutes === 1;
  const { nightly, start, path } = project({ lanes: [model.lane] });
  expect(await nightly()).toMatchObject({ code: 1, output: expect.stringContaining('the "accept" command') });
  expect(existsSync(path('history/voice/baseline.json'))).toBe(false);
  expect((await start(['accept']).ended).code).toBe(0);
  expect((await nightly()).code).toBe(0);
  // The baseline excuses the failure in a night, and not in a case that is asked for.
  expect(await nightly('run -t 0')).toMatchObject({
    code: 1,
    output: expect.stringMatching(/repeat +node .+rehearse-nightly.js'? run .* --lane voice -t 0/),
  });
});

test('a failure that passes on a retry is flaky: no alarm, and no new baseline', async () => {
  const model = await startModel();
  const { nightly, read } = project({ lanes: [model.lane] });
  await nightly();
  const baseline = read('history/voice/baseline.json');
  let slips = 3;
  model.isWrong = (minutes) => minutes === 2 && slips-- > 0;
  expect((await nightly()).code).toBe(0);
  expect(read('history/voice/baseline.json')).toBe(baseline);
  expect(read('history/summary.md')).toContain('- ✓\\~ Set a 2 minute timer');
});

test('a lane without its variable is skipped and never green, and a flag makes that a failure', async () => {
  const model = await startModel();
  const { nightly, read } = project({ lanes: [{ ...model.lane, requires: ['LANE_KEY'], stack: { up: 'exit 1' } }] });
  const { code, output } = await nightly('run', { LANE_KEY: '' });
  expect(code).toBe(0);
  expect(output).toContain('warning: lane voice is skipped: LANE_KEY is not set');
  expect(output + read('history/summary.md')).not.toMatch(/passed|✅/i);
  expect((await nightly('run --fail-on-skip')).code).toBe(2);
  expect(model.requests).toEqual([]);
});

test('a broken lane spares the others, a cost cap ends in no verdict, and neither can be accepted', async () => {
  const { lane, requests } = await startModel();
  const capped = { ...lane, name: 'capped', concurrency: 1, prices: { input: 1e6, output: 1e6 }, max_cost: 1 };
  const { nightly, read } = project({ lanes: [{ ...lane, name: 'lost', suites: ['gone.yaml'] }, capped, lane] });
  expect((await nightly()).code).toBe(2);
  expect(read('history/summary.md')).toMatch(
    /lost .*NO VERDICT.*gone.yaml.*\n.*capped .*NO VERDICT.*cost cap.*\n.*voice .*PASSED/,
  );
  expect(requests).toHaveLength(1 + 6);
  expect(await nightly('accept --lane capped')).toMatchObject({
    code: 2,
    output: expect.stringContaining('no verdict'),
  });
});

test('news that cannot be delivered goes the next night, and the address is written nowhere', async () => {
  const [model, webhook] = [await startModel(), await startWebhook()];
  model.isWrong = () => true;
  webhook.status = 500;
  const stack = { up: 'node -p process.env.CHAT_URL' };
  const { nightly, path } = project({ webhook: `\${CHAT_URL}`, lanes: [{ ...model.lane, stack }] });
  const { output } = await nightly('run', { CHAT_URL: webhook.url });
  expect(output).toContain('the webhook was not delivered (HTTP 500)');
  const files = readdirSync(path('history'), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(output + files.map((file) => readFileSync(`${file.parentPath}/${file.name}`, 'utf8')).join()).not.toContain(
    'T0PSECRET',
  );

  webhook.status = 200;
  await nightly('run', { CHAT_URL: webhook.url });
  expect(webhook.posts).toMatchObject([
    { text: expect.stringMatching(/^ALARM in lane voice/), lanes: [{ status: 'alarm' }] },
  ]);
});

test('a config that is refused leaves no green night on show, and no suite lies where the nightly tidies', async () => {
  const lane = { name: 'voice', suites: ['suite.yaml'], target: 'reference', min_pass_rate: 0 };
  const { nightly, path, read } = project({ lanes: [lane] });
  expect((await nightly()).code).toBe(0);
  const configure = (change: object) =>
    writeFileSync(path('nightly.yaml'), JSON.stringify({ history: 'history', lanes: [{ ...lane, ...change }] }));

  configure({ suites: ['history/voice/latest/suite.yaml'] });
  writeFileSync(path('history/voice/latest/suite.yaml'), read('suite.yaml'));
  expect(await nightly()).toMatchObject({ code: 2, output: expect.stringContaining('a folder of its own') });
  expect(existsSync(path('history/voice/latest/suite.yaml'))).toBe(true);

  configure({ repeet: 2 });
  expect((await nightly()).code).toBe(2);
  const left = ['summary.md', 'voice/latest', 'voice/baseline.json'].filter((name) =>
    existsSync(path('history', name)),
  );
  expect(left).toEqual(['voice/baseline.json']);
});
