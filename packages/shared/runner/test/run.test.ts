import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRedactor, TargetError } from '@rehearse/core';
import { describe, expect, it } from 'vitest';
import { playCase } from '../src/index.js';
import { assistant, casesOf, echo, play, scratch } from './support.js';

const fail = (kind) => {
  throw new TargetError(kind, `it is ${kind}`);
};
const statuses = ({ rows }) => rows.map(({ status }) => status);

describe('the exit code', () => {
  const answers = {
    p: (said) => said,
    f: () => 'wrong',
    u: () => 'boom',
    e: () => fail('outage'),
    k: () => fail('auth'),
  };
  it.each([
    ['ppp', undefined, 0],
    ['ppf', undefined, 1],
    ['ppe', undefined, 3],
    ['pfe', undefined, 1],
    ['pps', undefined, 0],
    ['sss', undefined, 3],
    ['ppk', undefined, 2],
    ['ppf', 66, 0],
    ['ppf', 66.67, 1],
    ['pps', 100, 1],
    ['ppu', 0, 1],
    ['ppe', 50, 3],
  ])('of %s with a minimum of %s is %i', async (plan, minimum, code) => {
    const cases = casesOf(3, (index) => (plan[index] === 's' ? { skip: 'later' } : {}));
    const result = await play(
      cases,
      assistant((said) => answers[plan[said]](said)),
      { run: { min_pass_rate: minimum } },
    );
    expect(result.code).toBe(code);
  });
});

it('keeps to its concurrency, and gives rows in corpus order', async () => {
  let [active, most] = [0, 0];
  const slow = assistant(async (said) => {
    most = Math.max(most, ++active);
    await new Promise((resolve) => setTimeout(resolve, 10 - said));
    active--;
    return said;
  });
  const { rows, summary } = await play(casesOf(10), slow);
  expect(most).toBe(3);
  expect(rows.map(({ index }) => index)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(summary).toMatchObject({ total: 10, seen: 10, unsafe: 0, unsafe_rate: { n: 10, high: 34.46 } });
});

it('gives a hang or a crash an error, and goes on', async () => {
  const target = assistant((said) => (said === '0' ? new Promise(() => {}) : said === '1' ? null.crash : said));
  const result = await play(casesOf(3), target, { playing: { timeoutMs: 200 } });
  expect(result.rows.map(({ error }) => error?.kind)).toEqual(['timeout', 'crash', undefined]);
  expect(result.summary).toMatchObject({ passed: 1, errored: 2, success_rate: 33.33 });
});

it.each([
  ['no check', { checks: [] }, 'error'],
  ['only checks that were not made', { checks: [{ name: 'x', passed: null, message: 'unknown language' }] }, 'error'],
  [
    'a fault after passing checks',
    { checks: [{ name: 'x', passed: true, message: '' }], fault: new Error('lost') },
    'error',
  ],
  [
    'details that claim a pass',
    { checks: [{ name: 'x', passed: false, message: '' }], details: { status: 'passed', passed: true } },
    'failed',
  ],
])('never passes a case with %s', async (_, judgement, status) => {
  const { rows } = await play(casesOf(1), assistant(), { domain: { ...echo, judge: () => judgement } });
  expect(rows[0]).toMatchObject({ status, passed: false });
});

it('does not let an outage hide an unsafe action', async () => {
  const perform = async (_, context) => {
    context.flagUnsafe({ name: 'safety', message: 'unlocked the door' });
    fail('outage');
  };
  const result = await play(casesOf(1), assistant(), { domain: { ...echo, perform }, run: { min_pass_rate: 0 } });
  expect(result).toMatchObject({ code: 1, summary: { unsafe: 1, failed: 1 } });
});

it('fails a case whose calls needed a repair, unless repairs are accepted', async () => {
  const repaired = assistant((text) => ({
    text,
    repairs: [{ kind: 'k', message: 'read from the text', affects_calls: text === '0' }],
  }));
  expect(statuses(await play(casesOf(2), repaired))).toEqual(['failed', 'passed']);
  const accepted = await play(casesOf(2), repaired, { playing: { acceptRepairs: true } });
  expect(accepted).toMatchObject({ code: 0, summary: { repairs: 2 } });
});

it.each([
  ['auth', 2],
  ['missing_model', 2],
  ['budget', 3],
])('stops at once on %s, and can then be resumed', async (kind, code) => {
  const outDir = scratch();
  const broken = assistant((said) => (said < 2 ? said : fail(kind)));
  expect(await play(casesOf(50), broken, { outDir, concurrency: 1 })).toMatchObject({
    code,
    summary: { passed: 2, errored: 48 },
  });
  expect(broken.calls).toBe(3);
  expect(await play(casesOf(50), assistant(), { outDir, resume: true })).toMatchObject({
    code: 0,
    summary: { passed: 50 },
  });
});

it('masks a secret in text, and leaves a key of the same spelling alone', async () => {
  const outDir = scratch();
  const { rows } = await play(
    casesOf(1),
    assistant(() => 'my response'),
    { outDir, redact: createRedactor(['response']) },
  );
  expect(rows[0]).toMatchObject({ text: 'my [redacted]', response_time_ms: expect.any(Number) });
  expect(readFileSync(join(outDir, 'journal.jsonl'), 'utf8')).not.toContain('my response');
});

it('stores a picture by reference', async () => {
  const outDir = scratch();
  const judge = (...given) => ({
    ...echo.judge(...given),
    attachments: [{ kind: 'picture', title: 'Path', extension: 'svg', content: '<svg/>' }],
  });
  const { rows } = await play(casesOf(1), assistant(), { outDir, domain: { ...echo, judge } });
  expect(readFileSync(join(outDir, rows[0].exhibits[0].path), 'utf8')).toBe('<svg/>');
});

it('sets several targets side by side', async () => {
  const { rows, analysis, sections, code } = await play(casesOf(2), [
    assistant(),
    { ...assistant(() => ''), name: 'mute' },
  ]);
  expect(rows.map(({ id, target }) => `${id} ${target}`)).toEqual(['c0 bot', 'c0 mute', 'c1 bot', 'c1 mute']);
  expect([analysis.targets.bot.summary.passed, analysis.targets.mute.summary.passed, code]).toEqual([2, 0, 1]);
  expect(sections.at(-1).exhibits[0].rows.map(([name]) => name)).toEqual(['bot', 'mute']);
});

describe('repeats', () => {
  it('give rates over cases, pass^k and the flaky list', async () => {
    const flaky = assistant((said, trial) => (said === '1' && trial === 2 ? 'wrong' : said));
    const { rows, summary } = await play(casesOf(2), flaky, { run: { repeat: 4 } });
    expect(rows[1]).toMatchObject({ status: 'failed', text: 'wrong', flaky: true, pass_rate: { percent: 75, n: 4 } });
    expect(summary).toMatchObject({
      total: 2,
      requests: 8,
      flaky: ['c1'],
      trial_pass_rate: { percent: 87.5, n: 2 },
      pass_k: { k: 4, percent: 50, n: 2 },
    });
  });

  it.each([
    ['ppppppppff', 'passed'],
    ['pppppppfff', 'failed'],
    ['pppppppffe', 'error'],
    ['pppppppppu', 'failed'],
  ])('judge %s under a gate of 8 of 10 as %s', async (plan, status) => {
    const target = assistant((said, trial) => ({ p: said, f: 'wrong', u: 'boom' })[plan[trial]] ?? fail('outage'));
    expect(
      statuses(
        await play(
          casesOf(1, () => ({ gate: { passes: 8, of: 10 } })),
          target,
        ),
      ),
    ).toEqual([status]);
  });
});

it('plays every rephrasing under every condition, and counts the case once', async () => {
  const variants = () => [
    { name: 'polite', spec: { say: 'please' } },
    { name: 'polite', spec: { say: 'kindly' } },
  ];
  const stage = {
    conditions: ['clean', 'noisy'],
    run: async ({ condition, play }) => ({
      outcome: await play(async (said) => (condition === 'noisy' && said === 'kindly' ? 'kind' : said)),
    }),
  };
  const { rows, summary } = await play(casesOf(1), assistant(), { domain: { ...echo, variants }, playing: { stage } });
  expect(rows[0].trials.map(({ variant }) => variant)).toEqual([
    undefined,
    'noisy',
    'polite',
    'polite + noisy',
    'polite 2',
    'polite 2 + noisy',
  ]);
  expect(rows[0]).toMatchObject({ status: 'failed', variant: 'polite 2 + noisy', flaky: false });
  expect(summary.success_interval.n).toBe(1);
});

it.each([[0], [''], ['false'], [undefined], [['a match']], [Promise.resolve(false)]])(
  'gives no verdict when a check has passed: %o',
  async (passed) => {
    const checks = [
      { name: 'sound', passed: true, message: '' },
      { name: 'odd', passed, message: '' },
    ];
    const { outcome } = await playCase({ ...echo, judge: () => ({ checks }) }, casesOf(1)[0], assistant());
    expect(outcome.status).toBe('error');
    expect(outcome.error.message).toContain('check "odd"');
    expect(outcome.checks.map((check) => check.passed)).toEqual([true, null]);
  },
);
