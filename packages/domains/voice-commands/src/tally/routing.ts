import { type Exhibit, type JsonObject, type Rate, type Row, rateOf } from '@rehearse/core';
import type { Route } from '../judge/judge.js';
import { CaseLists, increment, NO_CALL } from './counts.js';

type Cell = [expected: string, actual: string, count: number];

const CONFUSIONS_SHOWN = 10;

/** A confusion matrix of expected and called tools, ignoring arguments. Each expected or extra call counts once. */
export class Routing {
  private readonly matrix = new Map<string, Map<string, number>>();
  private readonly expected = new Map<string, number>();
  private readonly called = new Map<string, number>();
  private readonly cases = new CaseLists();

  add(row: Row): void {
    const routes = (row.routes ?? [[row.expected_command, row.actual_command]]) as Route[];
    for (const route of routes) {
      const [expected, actual] = [route[0] ?? NO_CALL, route[1] ?? NO_CALL];
      const line = this.matrix.get(expected) ?? new Map<string, number>();
      this.matrix.set(expected, line);
      increment(line, actual);
      this.cases.add(`${expected}\n${actual}`, row.index);
      increment(this.expected, expected);
      increment(this.called, actual);
    }
  }

  /** Of the calls to this tool, the share that were expected. */
  precision(tool: string): Rate | null {
    return this.shareOf(tool, this.called);
  }

  /** Of the expected calls to this tool, the share that were made. */
  recall(tool: string): Rate | null {
    return this.shareOf(tool, this.expected);
  }

  /** The mix-ups, most frequent first. */
  mixUps(): Cell[] {
    return this.cells()
      .filter(([expected, actual]) => expected !== actual)
      .sort((left, right) => right[2] - left[2]);
  }

  confusions(arrow: string): JsonObject {
    return Object.fromEntries(
      this.mixUps().map(([expected, actual, count]) => [`${expected}${arrow}${actual}`, count]),
    );
  }

  toJson(): JsonObject {
    const tools = [...new Set([...this.expected.keys(), ...this.called.keys()])].sort();
    return Object.fromEntries(
      tools.map((tool) => [tool, { precision: this.precision(tool), recall: this.recall(tool) }]),
    );
  }

  exhibits(): Exhibit[] {
    const cells = this.cells();
    if (cells.length === 0) return [];
    const confused = this.mixUps().slice(0, CONFUSIONS_SHOWN);
    const casesOf = ([expected, actual]: Cell): number[] => this.cases.of(`${expected}\n${actual}`);
    return [
      {
        kind: 'table',
        title: 'Most confused',
        columns: ['Expected', 'Called', 'Times'],
        rows: confused,
        cases: confused.map(casesOf),
      },
      {
        kind: 'heatmap',
        title: 'Confusion matrix',
        detail: true,
        row_label: 'Expected',
        column_label: 'Called',
        cells,
        cases: cells.map(casesOf),
      },
    ];
  }

  private cells(): Cell[] {
    return [...this.matrix]
      .flatMap(([expected, line]) => [...line].map(([actual, count]): Cell => [expected, actual, count]))
      .sort((left, right) => left[0].localeCompare(right[0], 'en') || left[1].localeCompare(right[1], 'en'));
  }

  private shareOf(tool: string, totals: ReadonlyMap<string, number>): Rate | null {
    const total = totals.get(tool);
    return total === undefined ? null : rateOf(this.matrix.get(tool)?.get(tool) ?? 0, total);
  }
}
