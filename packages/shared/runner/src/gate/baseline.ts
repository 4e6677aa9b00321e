import type { Comparison, Report, Row, Status } from '@rehearse/core';
import { byVariant, countStatus, hasFailed, trialsOf } from '../row.js';

/** What the gate needs to know of a case in the baseline. */
export interface BaselineCase {
  id: string;
  title: string;
  /** Present when the baseline has several targets. */
  target?: string;
  status: Status;
  /** The case passed, or failed and then passed on a rerun. A consistent failure now would be a regression. */
  works: boolean;
  /** For a failing case: the variants that passed. */
  workingVariants?: string[];
  /** Whether each judged trial passed in all its variants. */
  passes: boolean[];
}

export interface Baseline {
  about: Comparison['baseline'];
  cases: ReadonlyMap<string, BaselineCase>;
  /** Read only when a case has newly failed. */
  rows?: Iterable<Row>;
}

/** One target's part of a baseline, by case id. */
export interface TargetBaseline {
  target?: string;
  cases: ReadonlyMap<string, BaselineCase>;
}

export function baselineOf(report: Report, rows: Iterable<Row>): Baseline {
  const cases = new Map<string, BaselineCase>();
  for (const row of rows) {
    const { id, title, target, status } = row;
    const variants = [...byVariant(trialsOf(row))];
    const working = variants.filter(([, trials]) => {
      if (row.gate !== undefined) return !hasFailed(trials, row.gate);
      return countStatus(trials, 'passed') >= countStatus(trials, 'failed');
    });
    const works = status === 'passed' || (status === 'failed' && working.length === variants.length);
    const workingVariants = works ? undefined : working.map(([name]) => name);
    const key = target === undefined ? id : `${id}\n${target}`;
    cases.set(key, { id, title, target, status, works, workingVariants, passes: passesOf(row) });
  }
  const { target, started_at } = report.run;
  return { about: { target, started_at, success_interval: report.summary.success_interval }, cases, rows };
}

/** A single-target baseline applies to any target. A baseline with several applies only to the targets in it. */
export function baselineFor(baseline: Baseline, target: string | undefined): TargetBaseline {
  const all = [...baseline.cases.values()];
  if (all.every((entry) => entry.target === undefined)) return { target: baseline.about.target, cases: baseline.cases };
  const own = all.filter((entry) => entry.target === target);
  return { target: own[0]?.target, cases: new Map(own.map((entry) => [entry.id, entry])) };
}

/** For each planned trial that has a verdict, whether all its variants passed. */
export function passesOf(row: Row): boolean[] {
  const statuses: Status[][] = [];
  for (const { trial, status, extra } of trialsOf(row))
    if (!extra) statuses[trial] = [...(statuses[trial] ?? []), status];
  return statuses
    .filter((all) => all.includes('failed') || (all.includes('passed') && !all.includes('error')))
    .map((all) => !all.includes('failed'));
}

/**
 * Whether a run may replace its baseline. Not if a case failed and then passed on a rerun: it would be stored as a
 * known failure, and a later real break would go unnoticed.
 */
export function mayBecomeBaseline({ verdict, comparison }: Report): boolean {
  return verdict.exit_code === 0 && !comparison?.noise.length;
}
