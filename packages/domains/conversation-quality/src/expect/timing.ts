import { isObject } from '@rehearse/core';
import type { MatcherResult, MatcherState } from '@rehearse/core/expect';
import { budgetCheck, type Timed, timingFaults } from '../judge/latency.js';
import { DEFAULT_BUDGET } from '../suite/load.js';
import { verdict } from './verdict.js';

export interface BudgetOptions {
  /** The default is 2000, or 4000 with speech. */
  ms?: number;
  speech?: boolean;
  /** For several replies, the percentage that must be within the budget. The default is 95. */
  percentile?: number;
}

function timedOf(received: unknown): Timed {
  const { latency_ms, timings } = isObject(received) ? received : { latency_ms: received, timings: undefined };
  const stages = isObject(timings) ? timings : {};
  const times = latency_ms === undefined ? stages : { ...stages, latency_ms };
  if (Object.keys(times).length === 0 || timingFaults(times, []).length > 0) {
    throw new TypeError('expected milliseconds, or a reply with "latency_ms" or "timings", none of them negative');
  }
  const first_words_ms =
    isObject(received) && typeof received.first_words_ms === 'number' ? received.first_words_ms : undefined;
  return { latency_ms: Number(latency_ms ?? 0), first_words_ms, timings: stages as Record<string, number> };
}

export function toMeetLatencyBudget(this: MatcherState, received: unknown, options: BudgetOptions = {}): MatcherResult {
  const { ms, speech, percentile = DEFAULT_BUDGET.percentile } = options;
  const budget = { ...DEFAULT_BUDGET, ...(ms !== undefined && { text_ms: ms, speech_ms: ms }), speech, percentile };
  const { passed, message } = budgetCheck([received].flat().map(timedOf), budget, speech === true);
  if (passed === null)
    throw new TypeError('there is no time to judge: give at least one, and a percentile above 0 and up to 100');
  return verdict(this, passed, 'the latency', 'be within its budget', [message]);
}

/** Accepts a reply, or the error that was thrown instead of one. */
export function toHaveStageTimings(
  this: MatcherState,
  received: unknown,
  stages: readonly string[] = [],
): MatcherResult {
  if (!isObject(received)) throw new TypeError('expected a reply or an error, with "timings"');
  const timings = isObject(received.timings) ? received.timings : {};
  const faults = Object.keys(timings).length === 0 ? ['it has no timings'] : timingFaults(timings, stages);
  return verdict(this, faults.length === 0, 'the reply', 'have a time for each stage', faults);
}
