import type { Cell, Rate } from '@rehearse/core';
import { isNumeric, type Table } from '../../src/content/tables.js';
import { formatCell, formatInterval, formatPercent, isRate } from '../../src/content/values.js';
import type { Links } from '../cases/groups.js';
import { type Child, html, linked, paged, scrolling, svg } from '../dom.js';

const PAGE = 25;
/** On a phone, a table with more is shown as one block for each row. */
const MOST_PHONE_COLUMNS = 3;

export function tableView(title: string, table: Table, links?: Links): HTMLElement[] {
  if (table.rows.length === 0) return [html('p', { class: 'aside' }, 'None.')];
  const classes = table.columns.map((_, column) => isNumeric(table, column) && 'number');
  const alerts = new Set(table.alerts);
  const body = html('tbody');
  const more = paged(body, [...table.rows.entries()], PAGE, ([index, cells]) =>
    html(
      'tr',
      { class: alerts.has(index) && 'alert' },
      classes.map((name, column) => {
        const label = table.columns[column];
        const href = column === 0 ? links?.(index) : cells[column] ? links?.(index, label) : undefined;
        return html('td', { class: name, 'data-label': label }, linked(href, cellView(cells[column])));
      }),
    ),
  );
  const head = table.columns.map((name, column) => html('th', { scope: 'col', class: classes[column] }, name));
  const layout = { class: table.columns.length > MOST_PHONE_COLUMNS && 'stacked' };
  return [scrolling(title, html('table', layout, html('thead', {}, html('tr', {}, head)), body)), more];
}

function cellView(cell: Cell | undefined): Child {
  return isRate(cell) && cell.n > 0 ? rateView(cell) : formatCell(cell);
}

function rateView(rate: Rate): HTMLElement {
  const span = (from: number, to: number, name: string): SVGElement =>
    svg('line', { class: name, x1: `${from}%`, x2: `${to}%`, y1: '50%', y2: '50%' });
  return html(
    'span',
    { class: 'rate' },
    html('strong', {}, formatPercent(rate.percent)),
    svg(
      'svg',
      { 'aria-hidden': 'true' },
      span(0, 100, 'scale'),
      span(rate.low, rate.high, 'interval'),
      svg('circle', { cx: `${rate.percent}%`, cy: '50%', r: 3.5 }),
    ),
    html('small', {}, `${formatInterval(rate)}, n=${rate.n}`),
  );
}
