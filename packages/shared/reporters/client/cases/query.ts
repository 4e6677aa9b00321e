import type { Row } from '@rehearse/core';
import { isAmong } from '../../src/content/comparison.js';
import { report } from '../data.js';

const isAmongBroken = isAmong(report.comparison?.broken);

export function isBroken(row: Row): boolean {
  return row.status === 'failed' && isAmongBroken(row);
}

/** From the most urgent to the least. A row can be of several kinds. */
export const KINDS: Record<string, (row: Row) => boolean> = {
  Unsafe: (row) => row.unsafe,
  Broken: isBroken,
  Failed: (row) => row.status === 'failed',
  Errors: (row) => row.status === 'error',
  Flaky: (row) => row.flaky === true,
  Skipped: (row) => row.status === 'skipped',
  Passed: (row) => row.status === 'passed',
  'Not judged': (row) => row.checks.some((check) => check.passed === null),
};

export const FACETS: Record<string, (row: Row) => readonly string[]> = {
  domain: (row) => [row.domain],
  target: (row) => (row.target === undefined ? [] : [row.target]),
  tag: (row) => row.tags,
};

const URGENCY = Object.values(KINDS);

export const ORDERS: Record<string, (row: Row) => number> = {
  'Problems first': (row) => URGENCY.findIndex((isOfKind) => isOfKind(row)),
  'Corpus order': (row) => row.index,
  'Slowest first': (row) => -row.response_time_ms,
};

const searchTexts = new WeakMap<Row, string>();

function searchTextOf(row: Row): string {
  const text =
    searchTexts.get(row) ??
    [
      `#${row.index}`,
      ...[row.id, row.title, row.utterance, row.reason, row.expected, row.actual, row.text, row.error?.message],
      ...[row.source.file, ...row.tags],
      ...row.tool_calls.map((call) => call.name),
      ...row.checks.map((check) => (check.passed ? '' : check.message)),
      ...(row.transcripts ?? []).flat().map((message) => (message.role === 'system' ? '' : message.content)),
    ]
      .join('\n')
      .toLowerCase();
  searchTexts.set(row, text);
  return text;
}

/** Every word must be somewhere in the row. */
export function search(rows: readonly Row[], query: string): readonly Row[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return rows.filter((row) => words.every((word) => searchTextOf(row).includes(word)));
}

export function sortedBy(rows: readonly Row[], rank: (row: Row) => number): Row[] {
  return rows
    .map((row) => ({ row, rank: rank(row) }))
    .sort((left, right) => left.rank - right.rank)
    .map(({ row }) => row);
}
