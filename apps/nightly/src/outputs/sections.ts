import { type Exhibit, type Report, type Row, rateOf, type Section } from '@rehearse/core';
import type { FlakyCase } from '../history/flaky.js';
import type { Night } from '../history/night.js';

export function trendOf(nights: readonly Night[]): Report['trend'] {
  return nights.flatMap(({ started_at, status, exit_code, played }) => {
    if (status === 'skipped' && played === undefined) return [];
    if (played === undefined)
      return [{ started_at, success_interval: rateOf(0, 0), unsafe: 0, exit_code, avg_response_time_ms: 0 }];
    const { success_interval, unsafe, avg_response_time_ms, unjudged } = played;
    return [{ started_at, success_interval, unsafe, exit_code, avg_response_time_ms, unjudged: unjudged.length }];
  });
}

/** The report sections that the nightly adds: changes, flaky cases and workers. */
export function nightlySections(changes: string[], flaky: readonly FlakyCase[], rows: Iterable<Row>): Section[] {
  const exhibits: Exhibit[] = [];
  if (changes.length > 0) exhibits.push({ kind: 'list', title: 'Changes since the last night', items: changes });
  if (flaky.length > 0) {
    exhibits.push({
      kind: 'table',
      title: 'Flaky in recent nights',
      columns: ['Case', 'Nights (✓ passed, ✗ failed, ~ both)'],
      rows: flaky.map(({ title, record }) => [title, record]),
    });
  }
  exhibits.push(...workerTable(rows));
  return exhibits.length === 0 ? [] : [{ title: 'Nightly', exhibits }];
}

/** Pass rates by worker, to reveal a machine that does worse than the rest. */
function workerTable(rows: Iterable<Row>): Exhibit[] {
  const counts = new Map<string, { passed: number; total: number }>();
  for (const { worker, passed } of rows) {
    if (typeof worker !== 'string') continue;
    const before = counts.get(worker) ?? { passed: 0, total: 0 };
    counts.set(worker, { passed: before.passed + Number(passed), total: before.total + 1 });
  }
  const table = [...counts].map(([worker, { passed, total }]) => [worker, rateOf(passed, total)]);
  return table.length === 0 ? [] : [{ kind: 'table', title: 'Workers', columns: ['Worker', 'Pass rate'], rows: table }];
}
