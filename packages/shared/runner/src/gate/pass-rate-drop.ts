import { signTest } from './sign-test.js';

/** The significance level for a case with too few baseline trials to compare against. */
const MOSTLY_FAILS = 0.001;

/**
 * Fisher's exact test, one-sided: the chance that `now` has at least this many of the failures, if both runs are
 * equally likely to fail.
 */
export function fisherTest(before: readonly boolean[], now: readonly boolean[]): number {
  const failures = failuresIn(before) + failuresIn(now);
  const all = logChoose(before.length + now.length, failures);
  let total = 0;
  for (let count = failuresIn(now); count <= Math.min(failures, now.length); count++)
    total += Math.exp(logChoose(now.length, count) + logChoose(before.length, failures - count) - all);
  return Math.min(1, total);
}

/** Whether one repeated case passes so much less often than in the baseline that noise cannot explain it. */
export function hasPassRateDropped(before: readonly boolean[], now: readonly boolean[], significance: number): boolean {
  if (before.length === 0 || now.length < 2) return false;
  if (fisherTest(before, now) <= significance) return true;
  // The gate assumes that a working case passes at least half the time.
  return failuresIn(before) === 0 && signTest(failuresIn(now), now.length - failuresIn(now)) <= MOSTLY_FAILS;
}

export function failuresIn(passes: readonly boolean[]): number {
  return passes.filter((passed) => !passed).length;
}

function logChoose(count: number, chosen: number): number {
  let sum = 0;
  for (let step = 1; step <= chosen; step++) sum += Math.log((count - chosen + step) / step);
  return sum;
}
