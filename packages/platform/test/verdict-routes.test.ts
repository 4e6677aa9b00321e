import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { localTarget, TargetError } from '@rehearse/core';
import { readCases } from '@rehearse/corpus';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { compareFiles, mergeFiles, run } from '../src/index.js';
import { project } from './support.js';
import { expectedCode, HABITS } from './verdict-model.js';

const MOST_CASES = 5;

const domain = {
  name: 'obey',
  load: (suite, context) =>
    readCases(z.strictObject({ n: z.int() }), suite, context, (spec) => ({ inputs: spec, title: `${spec.n}`, spec })),
  perform: async ({ spec }, context) =>
    (await (await context.open()).send({ messages: [{ role: 'user', content: `${spec.n}` }] })).text,
  judge: (_, text) => ({
    checks: [{ name: 'obeys', passed: text === 'pass', message: text, unsafe: text === 'unsafe' }],
  }),
};
const domains = [{ manifest: { name: 'obey', description: '', caseKeys: ['n'] }, load: async () => domain }];

const assistantsOf = (targets, onCall = () => {}) =>
  Object.entries(targets).map(([name, habits]) =>
    localTarget(name, ({ take }) => ({ messages }) => {
      onCall();
      const deed = HABITS[habits[messages[0].content]](take.trial);
      if (deed === 'crash') throw new TargetError('crash', 'it fell over');
      return deed;
    }),
  );

// Mostly right, so that a single fault often decides the verdict.
const habit = fc.constantFrom(...Object.keys(HABITS));
const right = Array(MOST_CASES).fill('right');
const habits = fc.oneof(
  { weight: 2, arbitrary: fc.constant(right) },
  { weight: 4, arbitrary: fc.tuple(fc.nat(1), habit).map(([index, fault]) => right.with(index, fault)) },
  { weight: 1, arbitrary: fc.array(habit, { minLength: MOST_CASES, maxLength: MOST_CASES }) },
);
const targets = fc.dictionary(fc.constantFrom('a', 'b'), habits, { minKeys: 1 });
const repeat = fc.integer({ min: 1, max: 3 });
const scenarios = fc
  .record({
    skipped: fc.array(
      fc.nat(7).map((draw) => draw === 7),
      { minLength: 2, maxLength: MOST_CASES },
    ),
    targets,
    repeat,
    minimum: fc.constantFrom(undefined, undefined, 0, 50, 80),
    baseline: fc.option(fc.record({ targets, repeat }), { nil: undefined, freq: 3 }),
    isUnchanged: fc.boolean(),
  })
  .map(({ isUnchanged, ...drawn }) =>
    isUnchanged && drawn.baseline ? { ...drawn, baseline: { ...drawn.baseline, targets: drawn.targets } } : drawn,
  );

/** Each takes one way to a verdict, and gives the exit codes that it met with those that it should have. */
const ROUTES = {
  run: async ({ play, wanted }) => [(await play()).verdict.exit_code, wanted],

  async 'shards and merge'({ play, wanted, merge }, draw) {
    const files = [];
    for (const index of [1, 2]) files.push((await play({ shard: { index, count: 2 } })).file);
    return [await merge(draw % 2 ? files : files.reverse()), wanted];
  },

  async 'ungated shards and a gated merge'({ play, scenario, gates, merge }) {
    const files = [];
    for (const index of [1, 2]) files.push((await play({ shard: { index, count: 2 }, ...NO_GATES })).file);
    return [await merge(files, gates), expectedCode(scenario, false)];
  },

  async 'interrupt and resume'({ play, wanted, scenario, at }, draw) {
    const controller = new AbortController();
    let calls = 0;
    const target = assistantsOf(scenario.targets, () => ++calls > draw && controller.abort());
    const outDir = at();
    const first = await play({ target, outDir, signal: controller.signal });
    const { verdict } = await play({ outDir, resume: true });
    expect(verdict.message).toContain('resumed');
    return [
      [first.verdict.exit_code, verdict.exit_code],
      [controller.signal.aborted ? 130 : wanted, wanted],
    ];
  },

  async 'record and replay'({ play, wanted, at }) {
    const tape = `${at()}.json`;
    const live = await play({ record: tape });
    const { verdict } = await play({ replay: tape, target: undefined });
    expect(verdict.message).toContain('replayed');
    // Reruns that crashed may be missing from the cassette, which leaves the failure unexcused.
    return [
      [live.verdict.exit_code, verdict.exit_code === 0],
      [wanted, wanted === 0],
    ];
  },

  async compare({ play, wanted, scenario, gates }, draw) {
    if (gates.baseline === undefined) return ROUTES.run({ play, wanted });
    const isGated = draw % 2 === 0;
    const { file } = await play(isGated ? {} : { baseline: undefined });
    return [compareFiles(gates.baseline, file).verdict.exit_code, isGated ? wanted : expectedCode(scenario, false)];
  },

  async 'twice over its own baseline'({ play, wanted, gates, at }) {
    if (gates.baseline === undefined) return ROUTES.run({ play, wanted });
    const rolling = `${at()}.json`;
    copyFileSync(gates.baseline, rolling);
    const once = async () => (await play({ baseline: rolling, output: rolling })).verdict.exit_code;
    const codes = [await once(), await once()];
    if (wanted !== 0) expect(readFileSync(rolling, 'utf8')).toBe(readFileSync(gates.baseline, 'utf8'));
    return [codes, [wanted, wanted]];
  },
};
const NO_GATES = { baseline: undefined, minPassRate: undefined };

/** Each habit alone under each gate, which the draws alone might miss. */
const examples = Object.keys(HABITS).flatMap((fault) => {
  const scenario = { skipped: [false, false], targets: { a: right.with(0, fault) }, repeat: 1 };
  const gates = [{ minimum: 0, repeat: 2 }, { baseline: { targets: { a: right }, repeat: 1 } }];
  return gates.map((gate) => [{ ...scenario, ...gate }, [['compare', 0]]]);
});

it('exits with 0 only where a gate that was asked for excuses every failure, by every route', async () => {
  const folder = dirname(project().config);
  let made = 0;
  const at = () => join(folder, `${made++}`);
  const seen = new Set();
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(ROUTES)), fc.nat(9)), { minLength: 1, maxLength: 3 });

  const property = fc.asyncProperty(scenarios, steps, async (scenario, chosen) => {
    const suite = `${at()}.json`;
    const cases = scenario.skipped.map((isSkipped, n) => ({ n, skip: isSkipped ? 'later' : undefined }));
    writeFileSync(suite, JSON.stringify({ domain: 'obey', cases }));
    const shared = { config: false, env: {}, domains };
    const start = ({ targets, repeat }, options) =>
      run({ ...shared, paths: [suite], outDir: at(), target: assistantsOf(targets), repeat, ...options });
    const baseline = scenario.baseline && (await start(scenario.baseline, {})).file;
    const gates = { baseline, minPassRate: scenario.minimum };
    const context = {
      scenario,
      gates,
      at,
      wanted: expectedCode(scenario),
      play: (options) => start(scenario, { ...gates, ...options }),
      merge: async (files, options) => (await mergeFiles(files, { ...shared, ...options })).report.verdict.exit_code,
    };
    for (const [name, draw] of chosen) {
      const [got, wanted] = await ROUTES[name](context, draw);
      expect(got, name).toEqual(wanted);
      seen.add(`${name} ${context.wanted === 0}`);
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 120, unbiased: true, examples });
  // The draws took every route both to a pass and to a verdict that is none.
  expect(seen.size).toBe(Object.keys(ROUTES).length * 2);
}, 300_000);
