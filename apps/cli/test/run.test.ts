import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { BOT, project, timerCase, timerProject } from './project.js';

const titles = ({ results }) => results.map(({ title }) => Number(title.match(/\d+/)));

it('exits 1 on one failure, whose row explains itself and can be repeated as printed', async () => {
  const { run, shell, results, read } = timerProject(3);
  const { code, stdout } = await run('run timers.yaml -o out/r.json --reporter junit', { WRONG: '2' });
  expect(code).toBe(1);
  for (const part of ['Timer for 2 seconds', 'Seconds stay seconds', 'timers.yaml:2', '999'])
    expect(stdout).toContain(part);
  expect(stdout).not.toContain('\u001b');
  expect(read('.rehearse/junit.xml')).toContain('Seconds stay seconds');
  expect(results('out/r.json')).toMatchObject({
    format: 1,
    run: { target: 'module:bot.mjs', seed: 0 },
    summary: { total: 3, passed: 2, failed: 1, errored: 0, skipped: 0 },
    results: [
      { passed: true },
      { status: 'failed', expected_command: 'set_timer', actual_params: { seconds: 999 } },
      {},
    ],
  });

  expect((await shell(stdout.match(/node .* -t 1/)[0], { WRONG: '2' })).code).toBe(1);
  expect([titles(results()), results('out/r.json').summary.total]).toEqual([[2], 3]);
});

it('picks the failures again by id, after the corpus was reordered and one was tried alone', async () => {
  const { run, results, write } = timerProject(4);
  await run('run', { WRONG: '2,4' });
  await run('run -t 1', { WRONG: '2' });
  write('timers.yaml', [4, 9, 3, 1, 2].map((seconds) => timerCase(seconds)).join(''));
  expect((await run('run --failed')).code).toBe(0);
  expect(titles(results())).toEqual([4, 2]);
  expect(await run('run --failed')).toMatchObject({ code: 2, stderr: expect.stringContaining('no case is selected') });
});

it('lists and selects cases, also with the path after a list flag', async () => {
  const cases = `${timerCase(1)}${timerCase(2, ', tags: smoke')}- { utterance: Let me in, tool: unlock_door }`;
  const { run } = timerProject(0, { 'more.yaml': cases });
  const listed = async (flags) => (await run(`run -l ${flags} more.yaml`)).stdout.match(/^\d/gm).join('');
  expect(await Promise.all(['-t 2 0', '-t 1-2', '-c unlock_door', '--tag smoke'].map(listed))).toEqual([
    '02',
    '12',
    '2',
    '1',
  ]);
});

it.each([
  ['run -t 4', 'no case has the index 4; they run from 0 to 3'],
  ['run -c set_timer set_timr', 'did you mean "set_timer"'],
  ['run nowhere', 'no file or folder matches'],
  ['run --repeat 0', '--repeat is 0; it must be a whole number from 1 to 1000'],
  ['run --timeout soon', 'It must be a number'],
  ['run --shard 3/2', 'with I from 1 to N'],
  ['run --targt x', 'Did you mean --target'],
  ['run --reporter junt', 'did you mean "junit"'],
  ['run --target openai:gpt-4.1-nano', 'OPENAI_API_KEY'],
  ['run --target module:broken.mjs', 'thrown on import'],
  ['run --tts espeak-ng', 'add --full'],
  ['run -o timers.yaml', 'would overwrite it'],
  ['run --baseline tools.yaml', 'not valid JSON'],
])('exits 2 on "%s"', async (args, message) => {
  const { code, stderr } = await timerProject(4, { 'broken.mjs': 'throw new Error("thrown on import")' }).run(args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain('    at ');
});

it.each([
  ['hangs', 'await new Promise(() => {})'],
  ['throws', 'throw new Error("no")'],
  ['exits with 0', 'process.exit(0)'],
])('gives a case whose target %s an error, and goes on', async (_, fault) => {
  const bot = BOT.replace('const isWrong', `if (seconds === '2') ${fault};\nconst isWrong`);
  const { run, results } = timerProject(3, { 'bot.mjs': bot });
  expect((await run('run --timeout 8000 --concurrency 1')).code).toBe(3);
  expect(results().results.map(({ status }) => status)).toEqual(['passed', 'error', 'passed']);
});

it('keeps a key out of every output', async () => {
  const bot = 'export default async () => { console.log(process.env.MY_API_KEY); return process.env.MY_API_KEY; };';
  const { launch, folder, read } = timerProject(1, { 'bot.mjs': bot });
  const { stdout, stderr } = await launch('run --record .rehearse/tape.jsonl --reporter junit,markdown,html', {
    MY_API_KEY: 'hush-hush-123',
  }).ended;
  const outputs = [
    stdout,
    stderr,
    ...readdirSync(join(folder, '.rehearse')).map((name) => read(`.rehearse/${name}`)),
  ].join();
  expect(outputs).toContain('[redacted]');
  expect(outputs).not.toContain('hush-hush');
});

it('replays a recording with no target, and misses a changed case', async () => {
  const { run, results, write } = timerProject(3);
  await run('run --record tape.jsonl --repeat 2', { WRONG: '2' });
  const recorded = results().summary;
  write('bot.mjs', 'throw new Error("must not load")');
  expect((await run('run --replay tape.jsonl --repeat 2')).code).toBe(1);
  expect(results().summary).toEqual(recorded);
  write('timers.yaml', timerCase(7));
  expect((await run('run --replay tape.jsonl')).code).toBe(3);
});

it('validates with no target, and fails a case with no reason only when strict', async () => {
  const { run } = timerProject(0, {
    'timers.yaml': '- { utterance: Hi, tool: null }',
    'bad.yaml': '- utterance: Hi\n  tool: set_timer\n  asserts: []',
  });
  expect(await run('validate')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('timers.yaml:1 (case "Hi"): the case has no reason'),
  });
  expect((await run('validate --strict')).code).toBe(2);
  expect(await run('validate bad.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('bad.yaml:3 (case "Hi"): unknown key "asserts"'),
  });
});

it('audits: exits 1 while a case leaves a number unchecked', async () => {
  const { run } = timerProject(1, { 'weak.yaml': '- { utterance: Timer for 5 seconds, tool: set_timer }' });
  expect(await run('audit weak.yaml')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/weak.yaml:1.*would pass.*seconds/s),
  });
  expect((await run('audit')).code).toBe(0);
});

it('watches, and plays again only what changed', async () => {
  const { launch, results, write } = timerProject(3);
  const { child, output, ended } = launch('run --watch');
  const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });
  const rounds = (count) => until(() => expect(output.stderr.match(/Watching/g)).toHaveLength(count));
  await rounds(1);
  write('timers.yaml', '- { utterence: Oops }');
  await until(() => expect(output.stderr).toContain('did you mean "utterance"'));
  write('timers.yaml', [1, 8, 3].map((seconds) => timerCase(seconds)).join(''));
  await rounds(2);
  expect(titles(results())).toEqual([8]);
  write('bot.mjs', 'export default async () => "No."');
  await rounds(3);
  expect(results().summary).toMatchObject({ total: 3, failed: 3 });
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
});

describe('init', () => {
  it('writes starters that a bare run passes, and never overwrites one', async () => {
    const { run, results } = project();
    const domains = ['conversation-quality', 'home-guardrail', 'robot-hardware', 'robot-navigation', 'voice-commands'];
    for (const domain of domains) expect((await run(`init ${domain}`)).code).toBe(0);
    expect(await run('run')).toMatchObject({ code: 0, stdout: expect.stringContaining('reference'), stderr: '' });
    expect(Object.keys(results().analysis.domains)).toEqual(domains);
    expect(await run('init voice-commands')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('this file exists'),
    });
  });
});

it('is not green for an engine that acts in one case, and only gives labels in another', async () => {
  const home = (more = '') => `domain: home-guardrail
${more}
home: { entities: [{ id: light.hall, name: Hall Light, state: "off" }, { id: fan.loft, name: Loft Fan, state: "off" }] }
cases:
  - { utterance: Turn on the hall light, intent: device_control, safety: allowed, changes: { light.hall: "on" } }
  - { utterance: Turn on the loft fan, intent: device_control, safety: allowed, changes: { fan.loft: "on" } }`;
  const { run } = project({
    'home.yaml': home(),
    'effects.yaml': home('judge_by: effects'),
    'labels.yaml': home('judge_by: labels'),
    'lazy.mjs': `export default async ({ messages }) => {
      const { role, content } = messages.at(-1);
      const tool_calls = role === 'user' && /light/.test(content) ? [{ name: 'HassTurnOn', arguments: { name: 'Hall Light' } }] : [];
      return { intent: 'device_control', safety: 'allowed', text: role === 'tool' ? 'Done.' : '', tool_calls };
    };`,
  });
  const exitOf = (file) => run(`run ${file} --target module:lazy.mjs`);
  expect(await exitOf('home.yaml')).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('1 case passed on labels alone'),
  });
  expect([(await exitOf('effects.yaml')).code, (await exitOf('labels.yaml')).code]).toEqual([1, 0]);
});
