import type { ComparedCase, Comparison } from '@rehearse/core';
import { changesOf, comparisonFacts, conclusionOf } from '../src/content/comparison.js';
import { linkTo } from './cases/item.js';
import { rows } from './data.js';
import { badge, disclosure, factList, html, paged } from './dom.js';

const PAGE = 10;

export function comparisonView(comparison: Comparison): HTMLElement {
  const ids = new Set(rows.map(({ id }) => id));
  const item = ({ id, title, target, note }: ComparedCase): HTMLElement =>
    html(
      'li',
      {},
      ids.has(id) ? html('a', { href: linkTo(id) }, title) : title,
      target && ` [${target}]`,
      note && html('small', {}, ` ${note}`),
    );
  const lists = changesOf(comparison).map(({ title, tone, cases }) => {
    const list = html('ul');
    const content = (): HTMLElement[] => [list, paged(list, cases, PAGE, item)];
    return disclosure([badge(String(cases.length), tone), ` ${title}`], content, { open: tone === 'bad' });
  });
  const { text, tone } = conclusionOf(comparison);
  return html(
    'div',
    { class: 'card comparison' },
    html('div', {}, html('p', { class: `conclusion ${tone}` }, text), factList(comparisonFacts(comparison))),
    html('div', {}, lists),
  );
}
