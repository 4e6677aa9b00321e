import type { Exhibit } from '@rehearse/core';
import { remainderOf } from '../content/digest.js';
import { isNumeric, shownRows, type Table, tableOf } from '../content/tables.js';
import { formatCell } from '../content/values.js';
import { bulletList, escapeMarkdown, factList } from './syntax.js';

const MOST_ROWS = 100;
const LONGEST_CELL = 300;

/** Empty for a picture or an empty table. */
export function exhibitBlocks(exhibit: Exhibit): string[] {
  const body = bodyOf(exhibit);
  return body === '' ? [] : [`**${escapeMarkdown(exhibit.title)}**`, body];
}

function bodyOf(exhibit: Exhibit): string {
  switch (exhibit.kind) {
    case 'figures':
      return factList(exhibit.figures.map(({ label, value, unit }) => ({ label, text: formatCell(value, unit) })));
    case 'list':
      return bulletList([...exhibit.items.slice(0, MOST_ROWS), ...remainderOf(exhibit.items.length, MOST_ROWS)]);
    case 'table':
    case 'heatmap':
    case 'chart':
      return tableBlock(tableOf(exhibit));
    default:
      return '';
  }
}

function tableBlock(table: Table): string {
  if (table.rows.length === 0) return '';
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const body = shownRows(table, MOST_ROWS).map(({ cells, isAlert }) =>
    table.columns.map((_, column) => {
      const text = escapeMarkdown(formatCell(cells[column]), LONGEST_CELL);
      return isAlert && text !== '' ? `**${text}**` : text;
    }),
  );
  return [
    line(table.columns.map((column) => escapeMarkdown(column, LONGEST_CELL))),
    line(table.columns.map((_, column) => (isNumeric(table, column) ? '--:' : '---'))),
    ...body.map(line),
    ...remainderOf(table.rows.length, body.length).map((text) => `\n${text}`),
  ].join('\n');
}
