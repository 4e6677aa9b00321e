import type { Exhibit } from '@rehearse/core';
import { formatCell, formatInterval, formatPercent, isRate } from '../../src/content/values.js';
import type { Links } from '../cases/groups.js';
import { attachmentAt } from '../data.js';
import { type Child, html, linked, paged } from '../dom.js';
import { chartView } from './chart.js';
import { heatmapView } from './heatmap.js';
import { replayView } from './replay.js';
import { tableView } from './table.js';

export type ExhibitOf<Kind> = Exhibit & { kind: Kind };

const MOST_NARROW_COLUMNS = 4;
/** A rate comes with its interval, drawn and written. */
const COLUMNS_OF_A_RATE = 2;
const MOST_NARROW_LABELS = 8;
const LIST_PAGE = 15;

/** A section's exhibits link to cases. A case's exhibits have its key as their `owner`. */
interface Context {
  linksOf?(exhibit: Exhibit): Links;
  owner?: string;
}

export function exhibitGrid(exhibits: readonly Exhibit[], { linksOf, owner }: Context): HTMLElement {
  const cards = exhibits.map((exhibit) =>
    html(
      'figure',
      { class: isWide(exhibit) ? 'card wide' : 'card' },
      html('figcaption', {}, exhibit.title),
      bodyOf(exhibit, linksOf?.(exhibit), owner),
    ),
  );
  return html('div', { class: 'exhibits' }, cards);
}

function isWide(exhibit: Exhibit): boolean {
  if (exhibit.kind === 'heatmap') return new Set(exhibit.cells.map(([, column]) => column)).size > MOST_NARROW_LABELS;
  if (exhibit.kind !== 'table') return exhibit.kind === 'figures' || exhibit.kind === 'replay';
  const widths = exhibit.columns.map((_, column) => (isRate(exhibit.rows[0]?.[column]) ? COLUMNS_OF_A_RATE : 1));
  return widths.reduce((sum, width) => sum + width, 0) > MOST_NARROW_COLUMNS;
}

function bodyOf(exhibit: Exhibit, links?: Links, owner?: string): Child {
  switch (exhibit.kind) {
    case 'figures':
      return html(
        'div',
        { class: 'tiles' },
        exhibit.figures.map((figure, at) => figureView(figure, links?.(at))),
      );
    case 'table':
      return tableView(exhibit.title, exhibit, links);
    case 'list': {
      const list = html('ul');
      return [
        list,
        paged(list, [...exhibit.items.entries()], LIST_PAGE, ([at, item]) => html('li', {}, linked(links?.(at), item))),
      ];
    }
    case 'heatmap':
      return heatmapView(exhibit, links);
    case 'chart':
      return chartView(exhibit);
    case 'replay':
      return replayView(exhibit, owner);
    case 'picture':
    case 'audio':
      return attachmentView(exhibit);
  }
}

function figureView({ label, value, unit }: ExhibitOf<'figures'>['figures'][number], href?: string): HTMLElement {
  const isMeasured = isRate(value) && value.n > 0;
  return html(
    href === undefined ? 'div' : 'a',
    { class: typeof value === 'string' ? 'tile worded' : 'tile', href },
    html('span', {}, label),
    html('strong', {}, isMeasured ? formatPercent(value.percent) : formatCell(value, unit)),
    isMeasured && html('small', {}, `${formatInterval(value)}, n=${value.n}`),
  );
}

function attachmentView({ kind, title, path }: ExhibitOf<'picture' | 'audio'>): HTMLElement {
  const found = attachmentAt(path);
  if ('missing' in found) return html('p', { class: 'aside' }, `${path} is left out: ${found.missing}.`);
  // Inside an image element, an SVG file can neither run scripts nor load anything.
  if (kind === 'picture') return html('img', { src: found.url, alt: title });
  return html('audio', { src: found.url, controls: true, 'aria-label': title });
}
