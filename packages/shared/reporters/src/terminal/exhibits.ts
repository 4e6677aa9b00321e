import type { Exhibit } from '@rehearse/core';
import stringWidth from 'string-width';
import { remainderOf } from '../content/digest.js';
import { oneLine } from '../content/printable.js';
import { isNumeric, shownRows, type Table, tableOf } from '../content/tables.js';
import { formatCell } from '../content/values.js';
import { createStyle, indent, labelled, padding, type Style } from './style.js';

const MOST_ROWS = 30;
/** The limit for a cell. The last column may be longer, since it does not push other columns aside. */
const LONGEST_CELL = 100;

/** Empty for a detail, a picture or an empty table. */
export function exhibitLines(exhibit: Exhibit, style: Style): string[] {
  const body = exhibit.detail ? [] : bodyOf(exhibit, style);
  return body.length === 0 ? [] : [oneLine(exhibit.title), ...indent(body)];
}

/** Exhibits as plain text, for a command that has figures and no run. */
export function formatExhibits(exhibits: readonly Exhibit[]): string {
  return exhibits.map((exhibit) => exhibitLines(exhibit, createStyle(false)).join('\n')).join('\n\n');
}

function bodyOf(exhibit: Exhibit, style: Style): string[] {
  switch (exhibit.kind) {
    case 'figures':
      return labelled(
        exhibit.figures.map(({ label, value, unit }) => ({ label, text: formatCell(value, unit) })),
        style,
      );
    case 'list':
      return [
        ...exhibit.items.slice(0, MOST_ROWS).map((item) => `- ${oneLine(item)}`),
        ...remainderOf(exhibit.items.length, MOST_ROWS),
      ];
    case 'table':
    case 'heatmap':
    case 'chart':
      return tableLines(tableOf(exhibit), style);
    default:
      return [];
  }
}

function tableLines(table: Table, style: Style): string[] {
  if (table.rows.length === 0) return [];
  const head = table.columns.map((column) => oneLine(column, LONGEST_CELL));
  const body = shownRows(table, MOST_ROWS).map(({ cells, isAlert }) => ({
    texts: head.map((_, column) =>
      oneLine(formatCell(cells[column]), column === head.length - 1 ? undefined : LONGEST_CELL),
    ),
    isAlert,
  }));
  const layout = head.map((title, column) => ({
    width: Math.max(stringWidth(title), ...body.map(({ texts }) => stringWidth(texts[column] ?? ''))),
    alignsRight: isNumeric(table, column),
  }));
  const line = (texts: readonly string[]): string =>
    layout
      .map(({ width, alignsRight }, column) => {
        const text = texts[column] ?? '';
        return alignsRight ? padding(text, width) + text : text + padding(text, width);
      })
      .join('  ')
      .trimEnd();
  return [
    style.paint('faint', line(head)),
    ...body.map(({ texts, isAlert }) => (isAlert ? style.paint('bad', `${line(texts)}  !`) : line(texts))),
    ...remainderOf(table.rows.length, body.length),
  ];
}
