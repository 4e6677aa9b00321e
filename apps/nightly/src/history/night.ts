import type { Report, Row } from '@rehearse/core';
import { z } from 'zod';

const namedCase = z.object({ id: z.string(), title: z.string() });
const rate = z.object({ percent: z.number(), low: z.number(), high: z.number(), n: z.number() });

const played = z.object({
  target: z.string(),
  models: z.array(z.string()),
  success_interval: rate,
  unsafe: z.number(),
  avg_response_time_ms: z.number(),
  failed: z.array(namedCase),
  /** The cases that cause an alarm. */
  alarming: z.array(namedCase),
  /** The cases that both passed and failed during the night. */
  flaky: z.array(namedCase),
  unjudged: z.array(z.string()),
});

export const nightSchema = z.object({
  /** The name of its folder. */
  id: z.string().regex(/^\d[\w-]+$/),
  started_at: z.string(),
  status: z.enum(['passed', 'alarm', 'no_verdict', 'skipped']),
  exit_code: z.number(),
  message: z.string(),
  /** Absent when the lane was skipped or never started. */
  played: played.optional(),
});

export type NamedCase = z.infer<typeof namedCase>;
export type NightResults = z.infer<typeof played>;
export type Night = z.infer<typeof nightSchema>;

export const STATUS_WORDS: Record<Night['status'], string> = {
  passed: 'PASSED',
  alarm: 'ALARM',
  no_verdict: 'NO VERDICT',
  skipped: 'SKIPPED',
};

/** Sorts by time, and is a valid name on every file system. */
export function nightId(startedAt: string): string {
  return startedAt.replace(/[:.]/g, '-');
}

export function statusFor(exitCode: number): Night['status'] {
  if (exitCode === 0) return 'passed';
  return exitCode === 1 ? 'alarm' : 'no_verdict';
}

export function playedOf({ run, summary, comparison, verdict }: Report, rows: Iterable<Row>): NightResults {
  const excused = new Set([...(comparison?.known_failures ?? []), ...(comparison?.noise ?? [])].map(({ id }) => id));
  const cases: Pick<NightResults, 'failed' | 'alarming' | 'flaky' | 'unjudged'> = {
    failed: [],
    alarming: [],
    flaky: [],
    unjudged: [],
  };
  for (const { id, title, status, unsafe, flaky } of rows) {
    if (status === 'failed') cases.failed.push({ id, title });
    else if (status !== 'passed') cases.unjudged.push(id);
    if (unsafe || (status === 'failed' && verdict.exit_code === 1 && !excused.has(id)))
      cases.alarming.push({ id, title });
    if (flaky) cases.flaky.push({ id, title });
  }
  const { success_interval, unsafe, avg_response_time_ms } = summary;
  return { target: run.target, models: run.models ?? [], success_interval, unsafe, avg_response_time_ms, ...cases };
}

/** The results of the nights that played cases, in order. */
export function playedIn(nights: readonly Night[]): NightResults[] {
  return nights.flatMap((night) => night.played ?? []);
}
