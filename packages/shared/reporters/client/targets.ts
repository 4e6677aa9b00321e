import { countOf, type Row, type Summary } from '@rehearse/core';
import { verdictOf } from '../src/content/facts.js';
import { formatRate } from '../src/content/values.js';
import { linkToCase, linkToCases } from './address.js';
import { differs, KINDS, rowsById } from './cases/query.js';
import { statusBadge } from './cases/side-by-side.js';
import { report, rows, targets } from './data.js';
import { badge, type Child, html, paged, scrolling } from './dom.js';

const PAGE = 10;
const COUNTED = ['unsafe', 'broken', 'failed', 'errors', 'skipped', 'passed'];

/** Older results have no exit code for a target. */
type Figures = Partial<Record<string, { exit_code?: number; summary?: Summary }>>;

export function targetHeadlines(): HTMLElement {
  const headlines = targets().map((target) => {
    const { exit_code, summary } = (report.analysis.targets as Figures | undefined)?.[target] ?? {};
    const verdict = exit_code === undefined ? undefined : verdictOf(exit_code);
    const own = rows.filter((row) => row.target === target);
    const counts = COUNTED.map((status) => {
      const count = own.filter((row) => KINDS.get(status)?.accepts(row)).length;
      const text = status === 'errors' ? countOf(count, 'error') : `${count} ${status}`;
      return count > 0 && html('a', { href: linkToCases({ target, status }) }, text);
    });
    return html(
      'div',
      { class: 'target' },
      html(
        'p',
        {},
        verdict && [badge(verdict.word, verdict.tone), ' '],
        html('a', { href: linkToCases({ target }) }, html('strong', {}, target)),
      ),
      summary && html('p', {}, formatRate(summary.success_interval)),
      html('p', { class: 'counts' }, counts),
    );
  });
  return html('div', { class: 'targets' }, headlines);
}

export function differencesView(): Child {
  const cases = [...rowsById().values()].filter((own) => own.some(differs));
  if (cases.length === 0) return html('p', { class: 'card' }, 'The targets come to the same outcome on every case.');
  const line = (own: readonly Row[]): HTMLElement => {
    const [{ id, index, title }] = own as [Row];
    const cells = targets().map((target) => {
      const row = own.find((other) => other.target === target);
      return html(
        'td',
        { 'data-label': target },
        row && html('a', { href: linkToCase(id, { target }) }, statusBadge(row)),
      );
    });
    const shown = own.find(({ passed }) => !passed)?.target;
    return html(
      'tr',
      {},
      html(
        'td',
        { 'data-label': 'Case' },
        html('a', { href: linkToCase(id, { target: shown }) }, `#${index} ${title}`),
      ),
      cells,
    );
  };
  const body = html('tbody');
  const more = paged(body, cases, PAGE, line);
  const head = ['Case', ...targets()].map((name) => html('th', { scope: 'col' }, name));
  return html(
    'div',
    { class: 'card' },
    html(
      'p',
      {},
      html(
        'a',
        { href: linkToCases({ status: 'differ', order: 'corpus' }) },
        `${cases.length} of ${countOf(rowsById().size, 'case')}`,
      ),
    ),
    scrolling('Outcomes by target', html('table', { class: 'stacked' }, html('thead', {}, html('tr', {}, head)), body)),
    more,
  );
}
