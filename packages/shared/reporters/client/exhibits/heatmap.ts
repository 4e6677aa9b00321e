import { tableOf } from '../../src/content/tables.js';
import type { Links } from '../cases/groups.js';
import { type Child, html, linked, scrolling } from '../dom.js';
import type { ExhibitOf } from './exhibit.js';
import { tableView } from './table.js';

/** A larger grid cannot be read, so it is shown as a list of its confusions. */
const MOST_LABELS = 40;

export function heatmapView(heatmap: ExhibitOf<'heatmap'>, links?: Links): Child {
  const { cells, title, row_label, column_label } = heatmap;
  const rowNames = [...new Set(cells.map(([row]) => row))].sort();
  const seen = new Set(cells.map(([, column]) => column));
  // Where both axes name the same things, they share an order, and right answers lie on the diagonal.
  const isSquare = rowNames.some((name) => seen.has(name));
  const columnNames = [...new Set([...(isSquare ? rowNames : []), ...[...seen].sort()])];
  if (cells.length === 0 || Math.max(rowNames.length, columnNames.length) > MOST_LABELS) {
    const table = tableOf(heatmap);
    const entries = new Map<unknown, number>(cells.map((cell, at) => [cell, at]));
    return tableView(title, table, (at, column) => (column ? undefined : links?.(entries.get(table.rows[at]) ?? -1)));
  }

  const lines = rowNames.map((name) => {
    const own = new Map(cells.flatMap(([row, column, count], at) => (row === name ? [[column, { count, at }]] : [])));
    const total = [...own.values()].reduce((sum, { count }) => sum + count, 0);
    return html(
      'tr',
      {},
      html('th', { scope: 'row' }, name),
      columnNames.map((column) => {
        const cell = own.get(column);
        return cell?.count ? cellView(name, column, cell.count, total, links?.(cell.at)) : html('td');
      }),
    );
  });
  const head = html(
    'tr',
    {},
    html('td', { class: 'axes' }, `${column_label} →`, html('br'), `${row_label} ↓`),
    columnNames.map((name) => html('th', { scope: 'col' }, html('span', {}, name))),
  );
  return scrolling(title, html('table', { class: 'heatmap' }, html('thead', {}, head), html('tbody', {}, lines)));
}

function cellView(row: string, column: string, count: number, total: number, href?: string): HTMLElement {
  const cell = html(
    'td',
    { class: row === column ? 'good' : 'bad', title: `${row} → ${column}: ${count} of ${total}` },
    linked(href, count),
  );
  cell.style.setProperty('--strength', `${Math.round(15 + (32 * count) / total)}%`);
  return cell;
}
