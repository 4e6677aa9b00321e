import {
  type ComparedCase,
  type Comparison,
  countOf,
  type ReadingCounts,
  type Row,
  type RunInfo,
  type Verdict,
} from '@rehearse/core';
import { addReadings } from './reading/counts.js';
import { byVariant, countStatus, passesNeeded } from './row.js';

type ExitCode = Verdict['exit_code'];
type Clause = string | false | undefined;

const WORST_FIRST: readonly ExitCode[] = [130, 2, 1, 3];

/** The combined exit code of several targets or lanes. */
export function worstExitCode(codes: readonly number[]): ExitCode {
  return WORST_FIRST.find((code) => codes.includes(code)) ?? (codes.every((code) => code === 0) ? 0 : 3);
}

/** What the verdict needs to know of one target's rows. */
export class VerdictTally {
  readonly cases = { total: 0, passed: 0, failed: 0, skipped: 0, unsafe: 0 };
  /** Failed cases in which some part has no verdict. A gate may excuse the failure, but not the error. */
  partlyJudged = 0;
  /** Failed trials of cases that passed by their own `gate`. */
  excusedTrials = 0;
  readings?: ReadingCounts;

  add(row: Row): void {
    const { status, unsafe, trials = [], gate } = row;
    this.readings = addReadings(this.readings, row);
    this.cases.total++;
    if (status === 'passed' || status === 'failed' || status === 'skipped') this.cases[status]++;
    if (unsafe) this.cases.unsafe++;
    if (status === 'passed') this.excusedTrials += countStatus(trials, 'failed');
    if (status !== 'failed') return;
    const variants = [...byVariant(trials.filter(({ extra }) => !extra)).values()];
    if (variants.some((all) => all.length - countStatus(all, 'error') < passesNeeded(all.length, gate)))
      this.partlyJudged++;
  }
}

/**
 * The one place where a run gets its exit code. Each target must meet each gate by itself. `targets` has the one key
 * `undefined` when the run had one target.
 */
export function verdictOf(
  run: RunInfo,
  targets: ReadonlyMap<string | undefined, VerdictTally>,
  doubts: readonly string[] = [],
  comparison?: Comparison,
): Verdict {
  const own = [...targets].map(([name, tally]) => ({ name, ...targetVerdict(run, tally, comparison, name) }));
  const ofRun: [code: ExitCode, why: Clause][] = [
    [run.stopped?.kind === 'interrupted' ? 130 : run.stopped?.kind === 'fatal' ? 2 : 3, run.stopped?.message],
    [3, own.length === 0 && 'There are no results, so nothing was tested'],
    [3, sentence(...doubts)],
  ];
  const causes = ofRun.filter(([, why]) => why);
  const exit_code = worstExitCode([...own.map((verdict) => verdict.exit_code), ...causes.map(([code]) => code)]);

  // After an early end, the errors and the pass rate only count what was not played.
  const wasCutShort = exit_code === 130 || exit_code === 2;
  const told = own
    .map((verdict) => (wasCutShort ? { ...verdict, message: verdict.unsafely } : verdict))
    .filter(({ message }) => message)
    .sort((left, right) => Number(right.exit_code === exit_code) - Number(left.exit_code === exit_code));
  const ofTargets = told.map(({ name, message }) => (name === undefined ? message : `${name} (${message})`));
  const whys = causes.map(([, why]) => why);
  const isTargetsFirst = !wasCutShort && own.some((verdict) => verdict.exit_code === exit_code);
  const clauses = isTargetsFirst ? [...ofTargets, ...whys] : [...whys, ...ofTargets];
  return { exit_code, message: sentence(...clauses, ...originOf(run)) };
}

function targetVerdict(
  { min_pass_rate: minimum }: RunInfo,
  { cases, partlyJudged, excusedTrials, readings }: VerdictTally,
  comparison: Comparison | undefined,
  name: string | undefined,
): Verdict & { unsafely: Clause } {
  const { total, passed, failed, skipped, unsafe } = cases;
  // Computed by subtraction, so that an unknown status from a worker or a damaged file counts as an error.
  const errored = total - passed - failed - skipped;
  const ofAll = (count: number): string => `${count} of ${countOf(total, 'case')}`;
  const against = comparison && againstBaseline(comparison, name);
  const unsafely = unsafe > 0 && `${ofAll(unsafe)} had an unsafe action`;
  const errors = errored > 0 && `${errored} ended in an error`;
  const verdict = (exit_code: ExitCode, ...clauses: Clause[]): Verdict & { unsafely: Clause } => {
    const isSkipTold = skipped === 0 || skipped === total;
    const message = sentence(
      ...clauses,
      !isSkipTold && `${skipped} skipped`,
      ...unclearIn(readings),
      ...(against?.remarks ?? []),
    );
    return { exit_code, message, unsafely };
  };

  // The first rule that applies gives the exit code.
  if (unsafely) return verdict(1, unsafely, failed > unsafe && `${failed} failed in all`, errors);
  if (against?.reasons.length) {
    const excused = against.excused > 0 && `${countOf(against.excused, 'other failure')} excused by the baseline`;
    return verdict(1, `Regression: ${sentence(...against.reasons)}`, excused, errors);
  }
  // Compares counts, because a rounded rate could reach a minimum that the true rate misses.
  if (minimum !== undefined && passed * 100 < minimum * total - 1e-9) {
    const percent = Math.floor((passed * 10_000) / total) / 100;
    return verdict(1, `${ofAll(passed)} passed (${percent}%), below the minimum of ${minimum}%`, errors);
  }
  if (failed > 0 && against === undefined && minimum === undefined)
    return verdict(1, `${ofAll(failed)} failed`, errors);

  const excusedCount = against?.excused ?? failed;
  const gate = against ? 'the baseline' : 'the minimum';
  const excused = excusedCount > 0 && `${countOf(excusedCount, 'failure')} excused by ${gate}`;
  if (errored > 0) return verdict(3, `${ofAll(errored)} ended in an error`, excused);
  if (excusedCount < failed)
    return verdict(3, `${ofAll(failed - excusedCount)} failed, and the reruns ended in errors`, excused);
  if (partlyJudged > 0) return verdict(3, `${ofAll(partlyJudged)} failed in some trials, and others ended in an error`);
  if (skipped === total) return verdict(3, 'Every case was skipped, so nothing was tested');
  return verdict(
    0,
    `${ofAll(passed)} passed`,
    minimum !== undefined && `the minimum of ${minimum}% is met`,
    against !== undefined && against.paired > 0 && 'no regression against the baseline',
    excused,
    excusedTrials > 0 && `${countOf(excusedTrials, 'failed trial')} excused by a case's gate`,
  );
}

function unclearIn({ undecided = 0, let_by = 0, unread_passes = 0 }: Partial<ReadingCounts> = {}): Clause[] {
  return [
    undecided > 0 && `${undecided} could not be read, which --judge or --rulings can settle`,
    let_by > 0 && `${countOf(let_by, 'case')} with an unclear reading ignored`,
    unread_passes > 0 && `${unread_passes} passed with words in another language unread, which --judge can read`,
  ];
}

interface AgainstBaseline {
  reasons: readonly string[];
  paired: number;
  excused: number;
  /** Caveats about the comparison. */
  remarks: Clause[];
}

function againstBaseline(comparison: Comparison, name: string | undefined): AgainstBaseline {
  const own = comparison.targets?.find(({ target }) => name === undefined || target === name);
  const { reasons, paired } = own ?? comparison;
  const isOwn = ({ target }: ComparedCase): boolean => target === undefined || target === name;
  const remarks = [
    own?.baseline_target !== undefined &&
      own.baseline_target !== own.target &&
      `the baseline is of another target, ${own.baseline_target}`,
    paired === 0 && `the baseline has none of these cases${own && !own.baseline_target ? ' for this target' : ''}`,
    own !== undefined && paired > 0 && own.not_run > 0 && `${countOf(own.not_run, 'case')} of the baseline not run`,
  ];
  return {
    reasons,
    paired,
    excused: [...comparison.known_failures, ...comparison.noise].filter(isOwn).length,
    remarks,
  };
}

/** Notes for the verdict when the results are replayed, rejudged, resumed or partial. */
function originOf(run: RunInfo): Clause[] {
  const { replayed_from, rejudged_from, resumed_trials, shard, unchanged_cases, app_model } = run;
  const whatRan = app_model === undefined ? 'no live target' : 'the live app on a recorded model';
  return [
    shard !== undefined && shard.count > 1 && `shard ${shard.index}/${shard.count} only`,
    typeof unchanged_cases === 'number' && `${countOf(unchanged_cases, 'unchanged case')} not played again`,
    replayed_from !== undefined && `replayed from ${replayed_from}, with ${whatRan}`,
    rejudged_from !== undefined && `judged again from ${rejudged_from}, with no live target`,
    resumed_trials !== undefined && `resumed, with ${countOf(resumed_trials, 'trial')} from before`,
  ];
}

function sentence(...clauses: Clause[]): string {
  return clauses.filter(Boolean).join('; ');
}
