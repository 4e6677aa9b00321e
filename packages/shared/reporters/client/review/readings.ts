import type { Check, Row } from '@rehearse/core';
import { isUndecided } from '../../src/content/readings.js';
import { derived, rows } from '../data.js';

export interface FoundReading {
  row: Row;
  check: Check;
  /** The other rows that have this reading. */
  others: Set<Row>;
}

/** Every reading by its key. Cases in which the same words were said share one, and one ruling settles them all. */
export const readings = derived(() => {
  const found = new Map<string, FoundReading>();
  for (const row of rows) {
    for (const check of row.checks) {
      const key = check.reading?.key;
      if (key === undefined) continue;
      const first = found.get(key);
      if (first === undefined) found.set(key, { row, check, others: new Set() });
      else if (first.row !== row) first.others.add(row);
    }
  }
  return found;
});

/** In the order in which the queue takes them. */
const REASONS: [reason: string, applies: (found: FoundReading) => boolean][] = [
  ['the case has no verdict', ({ row, check, others }) => check.unclear === true && [row, ...others].some(isUndecided)],
  ['the readers disagree', ({ check }) => isDisputed(check)],
  ['unclear', ({ check }) => check.unclear === true],
  ['ruled on before', ({ check }) => check.basis === 'person'],
];

function isDisputed({ reading }: Check): boolean {
  const { offline, judge } = reading?.answers ?? {};
  return typeof offline === 'boolean' && typeof judge === 'boolean' && offline !== judge;
}

/** The keys of the readings that need review, most urgent first, each with the reason. */
export function readingsToReview(): Map<string, string> {
  const wanted = new Map<string, string>();
  for (const [reason, applies] of REASONS) {
    for (const [key, found] of readings()) if (!wanted.has(key) && applies(found)) wanted.set(key, reason);
  }
  return wanted;
}
