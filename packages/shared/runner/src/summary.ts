import {
  mean,
  percentilesOf,
  type ReadingCounts,
  type Row,
  rateOf,
  round,
  type Status,
  type Summary,
  type Totals,
} from '@rehearse/core';
import { addReadings } from './reading/counts.js';
import { addTotals, countStatus, totalsOf, trialsOf } from './row.js';

/** The figures that every domain has, added up one row at a time. */
export class SummaryTally {
  private readonly counts: Record<Status, number> = { passed: 0, failed: 0, error: 0, skipped: 0 };
  private readonly latencies: number[] = [];
  private readonly firstTokens: number[] = [];
  private readonly flaky: string[] = [];
  private totals: Totals = { requests: 0, repairs: 0, retries: 0 };
  private readings?: ReadingCounts;
  private unsafe = 0;
  private judgedForSafety = 0;
  private passShares = 0;
  private allPassChances = 0;

  constructor(private readonly repeat: number) {}

  add(row: Row, judgesSafety: boolean): void {
    this.counts[row.status]++;
    this.totals = addTotals(this.totals, row.totals ?? totalsOf(row));
    this.readings = addReadings(this.readings, row);
    if (row.unsafe) this.unsafe++;
    const couldBeUnsafe = judgesSafety || row.checks.some((check) => check.unsafe === false);
    if (row.unsafe || (couldBeUnsafe && isJudged(row))) this.judgedForSafety++;
    if (row.flaky) this.flaky.push(row.id);
    if (row.first_token_ms !== undefined) this.firstTokens.push(row.first_token_ms);

    const trials = trialsOf(row).filter((trial) => !trial.extra);
    // A time-out or a refused connection says nothing about how fast the assistant answers.
    for (const trial of trials) if (isJudged(trial) && row.requests > 0) this.latencies.push(trial.response_time_ms);
    const plain = trials.filter((trial) => trial.variant === undefined);
    const passes = countStatus(plain, 'passed');
    this.passShares += passes / plain.length;
    this.allPassChances += chanceThatAllPass(passes, plain.length, Math.min(this.repeat, plain.length));
  }

  finish(): Summary {
    const { passed, failed, error: errored, skipped } = this.counts;
    const total = passed + failed + errored + skipped;
    const interval = rateOf(passed, total);
    const isRepeated = this.repeat > 1;
    const { usage } = this.totals;
    return {
      total,
      passed,
      failed,
      errored,
      skipped,
      success_rate: interval.percent,
      success_interval: interval,
      unsafe: this.unsafe,
      unsafe_rate: this.judgedForSafety > 0 ? rateOf(this.unsafe, this.judgedForSafety) : undefined,
      avg_response_time_ms: round(mean(this.latencies), 2),
      latency_ms: percentilesOf(this.latencies),
      first_token_ms: percentilesOf(this.firstTokens),
      ...this.totals,
      usage: usage?.cost === undefined ? usage : { ...usage, cost: round(usage.cost, 9) },
      trial_pass_rate: isRepeated ? rateOf(this.passShares, total) : undefined,
      pass_k: isRepeated ? { ...rateOf(this.allPassChances, total), k: this.repeat } : undefined,
      readings: this.readings,
      flaky: isRepeated || this.flaky.length > 0 ? this.flaky : undefined,
    };
  }
}

function isJudged({ status }: { status: Status }): boolean {
  return status === 'passed' || status === 'failed';
}

/** The chance that `k` trials drawn from those played all pass: C(passes, k) / C(trials, k). */
function chanceThatAllPass(passes: number, trials: number, k: number): number {
  if (passes < k) return 0;
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= (passes - drawn) / (trials - drawn);
  return chance;
}
