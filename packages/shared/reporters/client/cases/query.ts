import { groupBy, type Row } from '@rehearse/core';
import { isAmong } from '../../src/content/comparison.js';
import { unclearChecksOf, unmadeChecksOf } from '../../src/content/readings.js';
import { derived, report, rows } from '../data.js';

const isAmongBroken = derived(() => isAmong(report.comparison?.broken));

/** One row for each target. */
export const rowsById = derived(() => groupBy(rows, ({ id }) => id));

export function isBroken(row: Row): boolean {
  return row.status === 'failed' && isAmongBroken()(row);
}

/** Whether another target had a different outcome on this case. */
export function differs(row: Row): boolean {
  if (row.target === undefined) return false;
  return (rowsById().get(row.id) ?? []).some(({ status, unsafe }) => status !== row.status || unsafe !== row.unsafe);
}

interface Kind {
  label: string;
  accepts(row: Row): boolean;
  /** It has a chip only while it is chosen. */
  isMinor?: boolean;
}

/** By their names in an address, from the most urgent to the least. A row can be of several kinds. */
export const KINDS = new Map<string, Kind>([
  ['unsafe', { label: 'Unsafe', accepts: (row) => row.unsafe }],
  ['broken', { label: 'Broken', accepts: isBroken }],
  ['failed', { label: 'Failed', accepts: (row) => row.status === 'failed' }],
  ['errors', { label: 'Errors', accepts: (row) => row.status === 'error' }],
  ['flaky', { label: 'Flaky', accepts: (row) => row.flaky === true }],
  ['skipped', { label: 'Skipped', accepts: (row) => row.status === 'skipped' }],
  ['passed', { label: 'Passed', accepts: (row) => row.status === 'passed' }],
  ['unclear', { label: 'Unclear', accepts: (row) => unclearChecksOf(row).length > 0 }],
  ['not-judged', { label: 'Not judged', accepts: (row) => unmadeChecksOf(row).length > 0 }],
  ['differ', { label: 'Targets differ', accepts: differs }],
  ['no-verdict', { label: 'No verdict', accepts: (row) => !row.passed && row.status !== 'failed', isMinor: true }],
  [
    'offline',
    {
      label: 'Passed on the offline reader',
      accepts: (row) => row.passed && row.checks.some(({ basis, passed }) => basis === 'offline' && passed),
      isMinor: true,
    },
  ],
]);

export const FACETS: Record<string, (row: Row) => readonly string[]> = {
  domain: (row) => [row.domain],
  target: (row) => (row.target === undefined ? [] : [row.target]),
  tag: (row) => row.tags,
};

const URGENCY = [...KINDS.values()];

export const ORDERS = new Map<string, { label: string; rank(row: Row): number }>([
  ['', { label: 'Problems first', rank: (row) => URGENCY.findIndex(({ accepts }) => accepts(row)) }],
  ['corpus', { label: 'Corpus order', rank: (row) => row.index }],
  ['slowest', { label: 'Slowest first', rank: (row) => -row.response_time_ms }],
]);

export function sortedBy(chosen: readonly Row[], order: string): Row[] {
  const rank = ORDERS.get(order)?.rank;
  return chosen
    .map((row) => ({ row, rank: rank?.(row) ?? 0 }))
    .sort((left, right) => left.rank - right.rank)
    .map(({ row }) => row);
}
