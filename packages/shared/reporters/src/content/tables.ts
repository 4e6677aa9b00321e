import type { Cell, Exhibit } from '@rehearse/core';

export interface Table {
  columns: string[];
  rows: Cell[][];
  alerts?: number[];
}

/** What a format without pictures shows in place of a heat map or a chart. */
export function tableOf(exhibit: Exhibit & { kind: 'table' | 'heatmap' | 'chart' }): Table {
  switch (exhibit.kind) {
    case 'table':
      return exhibit;
    case 'heatmap':
      return {
        columns: [exhibit.row_label, exhibit.column_label, 'Count'],
        rows: exhibit.cells.filter(([row, column]) => row !== column).sort((left, right) => right[2] - left[2]),
      };
    case 'chart':
      return {
        columns: ['', ...exhibit.labels],
        rows: exhibit.series.map(({ name, values }) => [name, ...values]),
      };
  }
}

/** At most `most` rows, in their original order. Highlighted rows are the last to be dropped. */
export function shownRows({ rows, alerts = [] }: Table, most: number): { cells: Cell[]; isAlert: boolean }[] {
  const stressed = new Set(alerts.slice(0, most));
  let room = most - stressed.size;
  return rows.flatMap((cells, index) =>
    stressed.has(index) || room-- > 0 ? [{ cells, isAlert: stressed.has(index) }] : [],
  );
}

export function isNumeric({ rows }: Table, column: number): boolean {
  return rows.every((cells) => typeof cells[column] === 'number' || cells[column] === null);
}
