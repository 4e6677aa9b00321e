import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, TargetError } from '@rehearse/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fisherTest } from '../src/gate/pass-rate-drop.js';
import { baselineOf, buildReport, mergeShards, readResults, takeShard } from '../src/index.js';
import { assistant, casesOf, echo, play, saved, scratch } from './support.js';

const wrongOn = (isWrong, name = 'bot') =>
  Object.assign(
    assistant((said, trial) => (isWrong(Number(said), trial) ? 'wrong' : said)),
    { name },
  );
const right = (name = 'bot') => wrongOn(() => false, name);
const baselineFrom = async (...given) => {
  const result = await play(...given);
  return baselineOf(result, result.rows);
};
const trials = (passes, of) => Array.from({ length: of }, (_, trial) => trial < passes);

describe('each target', () => {
  it('must meet the minimum by itself', async () => {
    const targets = [right('good'), wrongOn((index) => index > 5, 'poor')];
    expect((await play(casesOf(10), targets, { run: { min_pass_rate: 80 } })).verdict).toEqual({
      exit_code: 1,
      message:
        'poor (6 of 10 cases passed (60%), below the minimum of 80%); ' +
        'good (10 of 10 cases passed; the minimum of 80% is met)',
    });
  });

  it("has its own general fall, which another target's gains cannot hide", async () => {
    const baseline = await baselineFrom(casesOf(8), [right('a'), wrongOn(() => true, 'b')]);
    const { code, comparison } = await play(casesOf(8), [wrongOn((_, trial) => trial === 0, 'a'), right('b')], {
      baseline,
    });
    expect([code, comparison.reasons]).toEqual([1, [expect.stringMatching(/^a: 8 cases got worse and 0 better/)]]);
  });

  it('is held against a baseline of one target, and the verdict says whose it is', async () => {
    const isWrong = (index) => index === 0;
    const baseline = await baselineFrom(casesOf(2), wrongOn(isWrong));
    const { verdict } = await play(casesOf(2), [wrongOn(isWrong), wrongOn(isWrong, 'new')], { baseline });
    const passed = '1 of 2 cases passed; no regression against the baseline; 1 failure excused by the baseline';
    expect(verdict).toEqual({
      exit_code: 0,
      message: `bot (${passed}); new (${passed}; the baseline is of another target, bot)`,
    });
  });

  it("finds its own rows in a baseline of several, and is excused by no other's", async () => {
    const isWrong = (index) => index === 0;
    const baseline = await baselineFrom(casesOf(2), [right('a'), wrongOn(isWrong, 'b')]);
    const alone = (name) => play(casesOf(2), wrongOn(isWrong, name), { baseline });
    expect([(await alone('a')).code, (await alone('b')).code]).toEqual([1, 0]);
    expect((await alone('c')).verdict.message).toMatch(/1 new case failed; the baseline has none of these cases/);
    const { comparison } = await play(casesOf(2), [wrongOn(isWrong, 'a'), wrongOn(isWrong, 'b')], { baseline });
    expect(comparison).toMatchObject({ broken: [{ id: 'c0', target: 'a' }], known_failures: [{ target: 'b' }] });
  });
});

describe('a repeated case', () => {
  it.each([
    [20, 20, 1, 1],
    [20, 20, 14, 1],
    [20, 20, 18, 0],
    [9, 20, 0, 1],
    [9, 20, 7, 0],
    [1, 1, 1, 1],
    [1, 1, 10, 0],
  ])('that passed %i of %i trials, and now passes %i of 20, gives %i', async (before, of, now, code) => {
    const passing = (count) => wrongOn((index, trial) => index === 0 && trial >= count);
    const baseline = await baselineFrom(casesOf(3), passing(before), { run: { repeat: of } });
    expect((await play(casesOf(3), passing(now), { baseline, run: { repeat: 20 } })).code).toBe(code);
  });

  it("is tested by Fisher's exact test", () => {
    expect(fisherTest(trials(5, 5), trials(1, 5))).toBeCloseTo(5 / 210, 12);
    expect(fisherTest(trials(3, 4), trials(1, 4))).toBeCloseTo(17 / 70, 12);
    const side = fc.array(fc.boolean(), { minLength: 1, maxLength: 200, size: 'max' });
    fc.assert(
      // The two tails overlap in the observed table.
      fc.property(side, side, (left, other) => fisherTest(left, other) + fisherTest(other, left) > 1 - 1e-9),
      { seed: 3 },
    );
  });

  it('plays as many trials as its own gate says, and the verdict counts those that the gate excused', async () => {
    const cases = casesOf(1, () => ({ gate: { passes: 8, of: 10 } }));
    const { rows, verdict } = await play(
      cases,
      wrongOn((_, trial) => trial < 2),
      { run: { repeat: 20 } },
    );
    expect(rows[0].trials).toHaveLength(10);
    expect(verdict.message).toBe("1 of 1 case passed; 2 failed trials excused by a case's gate");
  });

  it('keeps the trials of an older journal that are no longer planned', async () => {
    const outDir = scratch();
    const target = assistant((said, trial) => (trial === 3 ? 'boom' : said));
    const run = { repeat: 4, corpus_hash: 'same' };
    await play(casesOf(1), target, { outDir, run });
    const gated = casesOf(1, () => ({ gate: { passes: 1, of: 2 } }));
    expect((await play(gated, target, { outDir, run, resume: true })).summary.unsafe).toBe(1);
  });

  it('is not made green by failing a trial, when another ended in an error', async () => {
    const baseline = await baselineFrom(casesOf(1), right(), { run: { repeat: 3 } });
    const target = assistant((said, trial) =>
      trial === 1 ? Promise.reject(new TargetError('outage', 'down')) : trial === 0 ? 'wrong' : said,
    );
    expect((await play(casesOf(1), target, { baseline, run: { repeat: 3 } })).code).toBe(3);
    expect((await play(casesOf(1), target, { run: { repeat: 3, min_pass_rate: 0 } })).code).toBe(3);
  });
});

it('does not let a known failure of one rephrasing excuse the case as written', async () => {
  const domain = { ...echo, variants: () => [{ name: 'terse', spec: { say: '7' } }] };
  const known = () => wrongOn((said) => said === 7);
  const baseline = await baselineFrom(casesOf(1), known(), { domain });
  const target = known();
  expect([(await play(casesOf(1), target, { domain, baseline })).code, target.calls]).toEqual([0, 2]);
  const always = wrongOn(() => true);
  expect((await play(casesOf(1), always, { domain, baseline })).code).toBe(1);
});

it('says what a verdict leaves out, whether it is red or green', async () => {
  const outDir = scratch();
  const cases = casesOf(3, (index) => (index === 2 ? { skip: 'later' } : {}));
  const target = wrongOn((index) => index === 1);
  const run = { replayed_from: 'tape.json' };
  const origin = 'replayed from tape.json, with no live target';
  expect((await play(cases, target, { outDir, run })).verdict.message).toBe(
    `1 of 3 cases failed; 1 skipped; ${origin}`,
  );
  const resumed = await play(cases, target, { outDir, run: { ...run, min_pass_rate: 30 }, resume: true });
  expect(resumed.verdict.message).toBe(
    '1 of 3 cases passed; the minimum of 30% is met; 1 failure excused by the minimum; 1 skipped; ' +
      `${origin}; resumed, with 3 trials from before`,
  );
});

it('is never green on a status that it does not know, or on no rows', async () => {
  const outDir = scratch();
  const { run } = await play(casesOf(2), right(), { outDir });
  const file = join(outDir, 'journal.jsonl');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"status":"passed"', '"status":"fine"'));
  expect((await play(casesOf(2), right(), { outDir, resume: true })).code).toBe(3);
  expect(buildReport(run, [], { domains: new Map() }).verdict.exit_code).toBe(3);
});

it('is not green when a target fails as it closes, nor when that run is resumed or merged', async () => {
  const outDir = scratch();
  const close = () => Promise.reject(new TargetError('bad_reply', 'it answered twice'));
  const first = await play(casesOf(1), right(), { outDir, close });
  const resumed = await play(casesOf(1), right(), { outDir, resume: true });
  const { run, rows } = mergeShards([readResults(saved(first))]);
  for (const { verdict } of [first, resumed, buildReport(run, rows, { domains: new Map() })])
    expect(verdict).toEqual({ exit_code: 3, message: expect.stringMatching(/^it answered twice/) });
  const full = () => Promise.reject(new InputError('the cassette cannot be written'));
  expect((await play(casesOf(1), right(), { close: full })).code).toBe(2);
});

describe('shards', () => {
  const shard = async (index, run = {}, options = {}, target = right()) => {
    const part = { index, count: 2 };
    const shared = { shard: part, corpus_hash: 'same', selected: 14, target_hash: 'v1' };
    return play(takeShard(casesOf(14), part), target, { run: { ...shared, ...run }, ...options });
  };
  const stored = (result) => readResults(saved(result));

  it.each([
    [{ target_hash: 'v2' }, "target's program"],
    [{ min_pass_rate: 50 }, 'minimum pass rate'],
    [{ replayed_from: 'tape.json' }, 'use of --replay'],
    [{ temperature: 1 }, 'temperature'],
  ])('that differ by %j are refused, in either order', async (run, name) => {
    const shards = [await shard(1, run), await shard(2)].map(stored);
    for (const order of [shards, shards.toReversed()]) expect(() => mergeShards(order)).toThrow(`the ${name} differs`);
  });

  it('of different baselines merge only under a baseline that the merge names', async () => {
    const baseline = await baselineFrom(casesOf(14), right());
    const shards = [await shard(1, {}, { baseline }), await shard(2)].map(stored);
    expect(() => mergeShards(shards)).toThrow('the baseline differs');
    expect([...mergeShards(shards, { baseline: 'base.json' }).rows]).toHaveLength(14);
  });

  it('spare no reruns, since the whole suite may be no worse', async () => {
    const baseline = await baselineFrom(casesOf(14), right());
    const late = wrongOn((_, trial) => trial < 5);
    expect((await shard(1, {}, { baseline }, late)).comparison.noise).toHaveLength(7);
  });
});
