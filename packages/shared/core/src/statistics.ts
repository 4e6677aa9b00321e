/** A percentage with its sample size and its 95% interval. */
export interface Rate {
  percent: number;
  low: number;
  high: number;
  /** The number of independent cases. Repeats and rephrasings are not counted. */
  n: number;
}

export interface Percentiles {
  p50: number;
  p90: number;
  p95: number;
  p99: number;
  max: number;
}

const Z_95 = 1.959963984540054;

export function round(value: number, decimals: number = 1): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals;
}

/**
 * The Wilson score interval with continuity correction (Newcombe 1998), which keeps its coverage on small suites and
 * near 0% and 100%. `successes` may be fractional: with repeats, each case adds the share of its trials that passed.
 */
export function rateOf(successes: number, n: number): Rate {
  if (n === 0) return { percent: 0, low: 0, high: 100, n };
  const share = successes / n;
  const bound = (side: 1 | -1): number => {
    const shifted = share + side / (2 * n);
    if (shifted <= 0 || shifted >= 1) return shifted <= 0 ? 0 : 1;
    const spread = Z_95 * Math.sqrt((shifted * (1 - shifted)) / n + Z_95 ** 2 / (4 * n * n));
    return (shifted + Z_95 ** 2 / (2 * n) + side * spread) / (1 + Z_95 ** 2 / n);
  };
  // Rounding never turns a failure into 100%, nor a success into 0%.
  const percent = share > 0 && share < 1 ? Math.min(99.99, Math.max(0.01, round(share * 100, 2))) : share * 100;
  return { percent, low: Math.floor(bound(-1) * 10_000) / 100, high: Math.ceil(bound(1) * 10_000) / 100, n };
}

export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** By nearest rank, so each is a value that was measured. */
export function percentilesOf(values: readonly number[]): Percentiles | undefined {
  if (values.length === 0) return undefined;
  const sorted = Float64Array.from(values).sort();
  const at = (percent: number): number => round(sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? 0);
  return { p50: at(50), p90: at(90), p95: at(95), p99: at(99), max: at(100) };
}
