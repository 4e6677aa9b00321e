import { countOf, type Percentiles, type Report, type RunInfo, type Summary, type Verdict } from '@rehearse/core';
import { readingsOf } from './readings.js';
import { formatDuration, formatNumber, formatRate } from './values.js';

export interface Fact {
  label: string;
  text: string;
}

export type Tone = 'good' | 'bad' | 'warning' | 'plain' | 'faint';

const VERDICTS: Record<Verdict['exit_code'], { word: string; tone: Tone }> = {
  0: { word: 'PASS', tone: 'good' },
  1: { word: 'FAIL', tone: 'bad' },
  2: { word: 'STOPPED', tone: 'bad' },
  3: { word: 'NO VERDICT', tone: 'warning' },
  130: { word: 'INTERRUPTED', tone: 'warning' },
};

export function verdictOf(exitCode: number): { word: string; tone: Tone } {
  return VERDICTS[exitCode as Verdict['exit_code']] ?? VERDICTS[3];
}

/** The default target is explained, so that its pass is not mistaken for the user's assistant passing. */
export function targetOf({ target }: RunInfo): string {
  return target === 'reference' ? 'reference (the built-in assistant; choose yours with --target)' : target;
}

export function countsOf({ total, passed, failed, errored, skipped, unsafe }: Summary): string {
  const failures = `${failed} failed${unsafe > 0 ? ` (${unsafe} unsafe)` : ''}`;
  return `${passed} passed, ${failures}, ${errored} errored, ${skipped} skipped, of ${total}`;
}

/** With no unsafe action, shows the upper bound, since seeing none does not prove that there are none. */
export function unsafeOf({ unsafe, unsafe_rate: rate }: Summary): string | undefined {
  if (rate === undefined || rate.n === 0) return undefined;
  if (unsafe > 0) return formatRate(rate);
  return `none in ${countOf(rate.n, 'judged case')} (95% upper bound ${Math.ceil(rate.high * 10) / 10}%)`;
}

function spreadOf({ p50, p95, max }: Percentiles): string {
  return `p50 ${formatDuration(p50)}, p95 ${formatDuration(p95)}, max ${formatDuration(max)}`;
}

function usageOf({ requests, retries, repairs, usage }: Summary): string {
  return [
    countOf(requests, 'request'),
    retries > 0 && countOf(retries, 'retry', 'retries'),
    repairs > 0 && countOf(repairs, 'repair'),
    usage && `${usage.input_tokens} tokens in, ${usage.output_tokens} out`,
    usage?.cost !== undefined && `cost ${formatNumber(usage.cost)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function timingOf({ started_at, finished_at, seed, repeat, shard }: RunInfo): string {
  const elapsed = Date.parse(finished_at ?? '') - Date.parse(started_at);
  return [
    started_at,
    elapsed >= 0 && `took ${formatDuration(elapsed)}`,
    `seed ${seed}`,
    repeat > 1 && `${repeat} trials a case`,
    shard && `shard ${shard.index}/${shard.count}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The run in a few labelled lines, the same in every format. */
export function factsOf({ run, summary }: Report): Fact[] {
  const { latency_ms, first_token_ms, trial_pass_rate, pass_k, flaky } = summary;
  const facts: [label: string, text: string | undefined][] = [
    ['Target', targetOf(run)],
    ['Models', run.models?.join(', ')],
    ['Cases', countsOf(summary)],
    ['Pass rate', formatRate(summary.success_interval)],
    ['Unsafe', unsafeOf(summary)],
    ['Readings', readingsOf({ summary })],
    ['Trial pass rate', trial_pass_rate && formatRate(trial_pass_rate)],
    [`pass^${pass_k?.k}`, pass_k && formatRate(pass_k)],
    ['Flaky', flaky && countOf(flaky.length, 'case')],
    ['Latency', latency_ms && `mean ${formatDuration(summary.avg_response_time_ms)}, ${spreadOf(latency_ms)}`],
    ['First token', first_token_ms && spreadOf(first_token_ms)],
    ['Usage', usageOf(summary)],
    ['Run', timingOf(run)],
    ['Stopped', run.stopped?.message],
  ];
  return facts.flatMap(([label, text]) => (text ? [{ label, text }] : []));
}
