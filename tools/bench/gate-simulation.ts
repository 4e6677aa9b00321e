import { type Case, createRandom, type DetailedOutcome, type Domain, type Random, type Report } from '@rehearse/core';
import { type Baseline, baselineOf, type InMemoryRun, runInMemory, TrialRunner } from '@rehearse/runner';

const CASES = 200;
const FLAKY = 20;

const cases: Case[] = Array.from({ length: CASES }, (_, index) => {
  return { id: `${index}`, index, domain: 'coin', title: '', tags: [], groups: [], source: { file: '' }, spec: null };
});
// The target below tosses the coins itself, so the domain is only asked for its variants.
const player = new TrialRunner({ domains: new Map([['coin', { name: 'coin' } as Domain]]) });

/** Gives each case's new chance to pass. `passed` holds the cases that passed in the baseline. */
export type Change = (chances: readonly number[], passed: readonly number[], random: Random) => readonly number[];

const fall =
  (amount: number): Change =>
  (chances) =>
    chances.map((chance) => chance - amount);
const oneFallsTo =
  (chance: number): Change =>
  (chances, passed, random) =>
    chances.with(random.pick(passed), chance);

export const CHANGES = {
  nothing: (chances) => chances,
  'one case breaks for good': oneFallsTo(0),
  'every case falls by 0.10': fall(0.1),
  'every case falls by 0.05': fall(0.05),
  'every case falls by 0.02': fall(0.02),
  'one case falls to 0.10': oneFallsTo(0.1),
  'one case falls to 0.50': oneFallsTo(0.5),
} satisfies Record<string, Change>;

async function toss(
  chances: readonly number[],
  random: Random,
  baseline?: Baseline,
): Promise<InMemoryRun & { calls: number }> {
  let calls = 0;
  const play = async ({ index }: Case): Promise<{ outcome: DetailedOutcome; attachments: [] }> => {
    calls++;
    const status = random.next() < (chances[index] ?? 0) ? 'passed' : 'failed';
    return {
      outcome: {
        status,
        checks: [],
        unsafe: false,
        text: '',
        tool_calls: [],
        repairs: [],
        response_time_ms: 0,
        requests: 1,
      },
      attachments: [],
    };
  };
  const run = await runInMemory({
    cases,
    player,
    repeat: 1,
    baseline,
    contestants: [{ name: 'coin', concurrency: 1, play }],
  });
  return { ...run, calls };
}

/**
 * Runs the real gate on suites of 200 cases, of which 20 pass only 50-95% of the time, from a baseline of one trial.
 */
export async function simulateGate(change: Change, runs: number): Promise<{ alarms: number; cost: number }> {
  let [alarms, calls] = [0, 0];
  for (let seed = 0; seed < runs; seed++) {
    const random = createRandom('gate', seed);
    const chances = cases.map(({ index }) => (index < FLAKY ? 0.5 + 0.45 * random.next() : 1));
    const { rows } = await toss(chances, random);
    const passed = rows.filter((row) => row.passed).map((row) => row.index);
    const night = await toss(
      change(chances, passed, random),
      random,
      baselineOf({ run: {}, summary: {} } as Report, rows),
    );
    if (night.comparison?.regression) alarms++;
    calls += night.calls;
  }
  return { alarms, cost: calls / runs / CASES };
}
