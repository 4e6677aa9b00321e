import { type ComparedCase, type Comparison, countOf, groupBy, type Row, type TargetComparison } from '@rehearse/core';
import { countStatus } from '../row.js';
import { type Baseline, type BaselineCase, baselineFor, passesOf, type TargetBaseline } from './baseline.js';
import { failuresIn, hasPassRateDropped } from './pass-rate-drop.js';
import { hasTooManyErrors, isNewFailure, unclearedVariants } from './reruns.js';
import { signTest } from './sign-test.js';

/** Half of the gate's 5% budget for false alarms. */
export const SIGNIFICANCE = 0.025;
/** Limited because each row holds a transcript, and this part of a results file is read into memory at once. */
const MOST_BASELINE_ROWS = 200;

type Change = 'fixed' | 'broken' | 'noise' | 'known_failures' | 'unjudged';

/** A case that is in both runs and needs reporting. */
interface Pair {
  entry: ComparedCase;
  change?: Change;
  /** For a failed case: which trials passed on each side. */
  passes?: { before: boolean[]; now: boolean[] };
}

/**
 * Compares each target separately. `isInCorpus` stops an unselected case from being listed as removed. `onlyTarget` is
 * the target of rows that have none, for finding it in a baseline with several targets.
 */
export function compare(
  baseline: Baseline,
  rows: Iterable<Row>,
  isInCorpus: (id: string) => boolean = () => false,
  onlyTarget: string = baseline.about.target,
): Comparison {
  const byTarget = new Map<string | undefined, TargetPairs>();
  for (const row of rows) {
    const name = row.target ?? onlyTarget;
    const pairs = byTarget.get(row.target) ?? new TargetPairs(name, baselineFor(baseline, name));
    byTarget.set(row.target, pairs);
    pairs.add(row);
  }
  const parts = [...byTarget].map(([label, pairs]) => ({ label, ...pairs.finish() }));
  const listOf = (wanted: Change): ComparedCase[] =>
    parts.flatMap(({ pairs }) => pairs.filter(({ change }) => change === wanted).map(({ entry }) => entry));
  const reasons = parts.flatMap(({ label, result }) =>
    result.reasons.map((reason) => (label === undefined ? reason : `${label}: ${reason}`)),
  );
  return {
    baseline: baseline.about,
    paired: parts.reduce((sum, { result }) => sum + result.paired, 0),
    fixed: listOf('fixed'),
    broken: listOf('broken'),
    noise: listOf('noise'),
    known_failures: listOf('known_failures'),
    unjudged: listOf('unjudged'),
    added: parts.flatMap(({ added }) => added),
    removed: parts.flatMap(({ label, notRun }) =>
      notRun.filter(({ id }) => !isInCorpus(id)).map((entry) => entryOf({ ...entry, target: label })),
    ),
    p_value: Math.min(1, ...parts.map(({ result }) => result.p_value)),
    regression: reasons.length > 0,
    reasons,
    targets: parts.map(({ result }) => result),
    baseline_rows: baselineRowsOf(listOf('broken').slice(0, MOST_BASELINE_ROWS), baseline, onlyTarget),
  };
}

function baselineRowsOf(
  broken: readonly ComparedCase[],
  { rows }: Baseline,
  onlyTarget: string,
): Comparison['baseline_rows'] {
  if (broken.length === 0 || rows === undefined) return undefined;
  const byId = groupBy(broken, ({ id }) => id);
  const found: Comparison['baseline_rows'] = [];
  for (const { id, target: playedBy, status, actual, text, tool_calls, transcripts } of rows) {
    for (const { target } of byId.get(id) ?? []) {
      if (playedBy === undefined || playedBy === (target ?? onlyTarget))
        found.push({ id, target, status, actual, text, tool_calls, transcripts });
    }
  }
  return found;
}

/** One target's rows, paired with its part of the baseline. */
class TargetPairs {
  private readonly unpaired: Map<string, BaselineCase>;
  private readonly pairs: Pair[] = [];
  private readonly added: Comparison['added'] = [];
  private worse = 0;
  private better = 0;
  private unsafe = 0;
  /** The number of repeated cases with a failed trial in either run. Only these can show a drop in pass rate. */
  private unsteady = 0;

  constructor(
    private readonly target: string,
    private readonly baseline: TargetBaseline,
  ) {
    this.unpaired = new Map(baseline.cases);
  }

  add(row: Row): void {
    const before = this.baseline.cases.get(row.id);
    if (row.unsafe) this.unsafe++;
    if (before === undefined) {
      this.added.push({ ...entryOf(row), status: row.status });
      return;
    }
    this.unpaired.delete(row.id);
    const now = passesOf(row);
    const shift = shiftOf(before.passes, now);
    if (shift < 0) this.worse++;
    if (shift > 0) this.better++;
    if (now.length > 1 && failuresIn(before.passes) + failuresIn(now) > 0) this.unsteady++;
    const [change, note] = changeOf(before, row) ?? [];
    const passes = row.status === 'failed' ? { before: before.passes, now } : undefined;
    if (change !== undefined) this.pairs.push({ entry: { ...entryOf(row), note }, change, passes });
  }

  finish(): { result: TargetComparison; pairs: Pair[]; added: Comparison['added']; notRun: BaselineCase[] } {
    const { worse, better, unsafe, added, unpaired } = this;
    // Bonferroni's correction: each unsteady case is one more chance of a false alarm.
    const pairs = this.pairs.map((pair) => withPassRateDrop(pair, SIGNIFICANCE / this.unsteady));
    const broken = pairs.filter(({ change }) => change === 'broken').length;
    const p_value = signTest(worse, better);
    const failingNew = countStatus(added, 'failed');
    const reasons = [
      unsafe > 0 && `${countOf(unsafe, 'case')} had an unsafe action`,
      broken > 0 && `${countOf(broken, 'case')} broke`,
      failingNew > 0 && `${countOf(failingNew, 'new case')} failed`,
      p_value <= SIGNIFICANCE &&
        `${worse} cases got worse and ${better} better, which is more than noise (p = ${p_value.toPrecision(2)})`,
    ].filter((reason) => reason !== false);
    const result = {
      target: this.target,
      baseline_target: this.baseline.target,
      paired: this.baseline.cases.size - unpaired.size,
      not_run: unpaired.size,
      p_value,
      reasons,
    };
    return { result, pairs, added, notRun: [...unpaired.values()] };
  }
}

function entryOf({ id, title, target }: ComparedCase): ComparedCase {
  return target === undefined ? { id, title } : { id, title, target };
}

/**
 * Marks a repeated case as broken if its pass rate clearly dropped, even if it passed once now or failed once before.
 */
function withPassRateDrop(pair: Pair, significance: number): Pair {
  const { entry, change, passes } = pair;
  if (change === 'broken' || passes === undefined || !hasPassRateDropped(passes.before, passes.now, significance))
    return pair;
  const share = (trials: boolean[]): string => `${trials.length - failuresIn(trials)} of ${trials.length}`;
  const note = `passed ${share(passes.now)} trials, against ${share(passes.before)} in the baseline`;
  return { entry: { ...entry, note }, change: 'broken' };
}

/** Compares the same number of trials from each run, since unequal numbers would favour one. */
function shiftOf(before: readonly boolean[], now: readonly boolean[]): number {
  const length = Math.min(before.length, now.length);
  return failuresIn(before.slice(0, length)) - failuresIn(now.slice(0, length));
}

function changeOf(before: BaselineCase, row: Row): [Change, note?: string] | undefined {
  if (row.status === 'error' || row.status === 'skipped') return ['unjudged', row.error?.message];
  const hadVerdict = before.status === 'passed' || before.status === 'failed';
  if (row.status === 'passed') {
    if (!hadVerdict) return ['unjudged', 'the baseline has no verdict'];
    return before.status === 'failed' ? ['fixed'] : undefined;
  }
  if (!isNewFailure(before, row)) return ['known_failures'];
  if (row.unsafe) return ['broken', 'an unsafe action'];

  const [, trials] = unclearedVariants(before, row)[0] ?? [];
  if (trials === undefined) return ['noise', 'it passed when tried again'];
  if (hasTooManyErrors(trials)) return ['unjudged', 'it failed, and its reruns ended in errors'];
  const failures = countStatus(trials, 'failed');
  const note = trials.length === 1 ? 'failed its only trial' : `failed ${failures} of ${trials.length} trials`;
  return ['broken', hadVerdict ? note : `${note}; the baseline has no verdict`];
}
