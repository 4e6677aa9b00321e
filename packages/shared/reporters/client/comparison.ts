import { type ComparedCase, type Comparison, groupBy } from '@rehearse/core';
import { type ChangeList, changesOf, comparisonFacts, conclusionOf } from '../src/content/comparison.js';
import { linkToCase, linkToCases } from './address.js';
import { rowsById } from './cases/query.js';
import { badge, type Child, disclosure, factList, html, paged } from './dom.js';

const PAGE = 10;

function changeItem({ id, title, target, note }: ComparedCase): HTMLElement {
  return html(
    'li',
    {},
    rowsById().has(id) ? html('a', { href: linkToCase(id, { target }) }, title) : title,
    note && html('small', {}, ` ${note}`),
  );
}

/** One list for each target, so that a case that broke in both is not shown as two cases. */
function changeLists({ title, tone, cases: all }: ChangeList): Child {
  return [...groupBy(all, ({ target }) => target ?? '')].map(([target, cases]) => {
    const list = html('ul');
    const content = (): Child => [
      list,
      paged(list, cases, PAGE, changeItem),
      cases.some(({ id }) => rowsById().has(id)) &&
        html(
          'p',
          { class: 'aside' },
          html('a', { href: linkToCases({ group: title, target }) }, 'Show these in the list of cases'),
        ),
    ];
    const summary = [badge(String(cases.length), tone), ` ${title}`, target && ` [${target}]`];
    return disclosure(summary, content, { open: tone === 'bad' });
  });
}

export function comparisonView(comparison: Comparison): HTMLElement {
  const { text, tone } = conclusionOf(comparison);
  return html(
    'div',
    { class: 'card comparison' },
    html('div', {}, html('p', { class: `conclusion ${tone}` }, text), factList(comparisonFacts(comparison))),
    html('div', {}, changesOf(comparison).map(changeLists)),
  );
}
