import type { Comparison } from '@rehearse/core';
import type { Schedule } from '../schedule.js';
import { type Baseline, baselineFor } from './baseline.js';
import { compare, SIGNIFICANCE } from './compare.js';
import { FAILURES_FOR_A_BREAK, FAILURES_WHEN_DECIDED } from './reruns.js';

export interface GateOptions {
  isInCorpus?(id: string): boolean;
  /** A shard cannot tell whether the whole suite got worse, so it always does the full number of reruns. */
  isShard?: boolean;
}

/** Compares the finished run with the baseline, and reruns only the newly failing cases. */
export async function applyGate(
  schedule: Schedule,
  baseline: Baseline,
  { isInCorpus, isShard }: GateOptions = {},
): Promise<Comparison> {
  const { contestants } = schedule;
  const compareRows = (): Comparison => compare(baseline, schedule.rows, isInCorpus, contestants[0]?.name);
  const first = compareRows();
  if (first.broken.length === 0) return first;
  for (const scheduled of contestants) {
    const { p_value = 1 } = first.targets?.find(({ target }) => target === scheduled.name) ?? {};
    const limit = p_value <= SIGNIFICANCE && !isShard ? FAILURES_WHEN_DECIDED : FAILURES_FOR_A_BREAK;
    await schedule.confirm(scheduled, baselineFor(baseline, scheduled.name), limit);
  }
  return compareRows();
}
