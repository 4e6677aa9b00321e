import { countOf, type Row } from '@rehearse/core';
import { amended, currentSection, type Fields, field, linkToCases, onAddress, record } from '../address.js';
import { rows } from '../data.js';
import { type Child, html, replace } from '../dom.js';
import { groupNamed } from './groups.js';
import { caseList } from './list.js';
import { FACETS, KINDS, ORDERS, rowsById, sortedBy } from './query.js';
import { search } from './search.js';
import { revealMessage } from './transcript.js';

const PAGE = 25;
const FILTERS = ['q', 'status', 'group', 'order', 'case', ...Object.keys(FACETS)];

type Choice = readonly [text: string, value: string];

function menu(name: string, label: string, choices: readonly Choice[]): HTMLSelectElement {
  return html(
    'select',
    { name, 'aria-label': label },
    choices.map(([text, value]) => html('option', { value }, text)),
  );
}

/** A menu for each facet that can narrow the list. */
function facetMenus(): HTMLSelectElement[] {
  return Object.entries(FACETS).flatMap(([name, valuesOf]) => {
    const values = [...new Set(rows.flatMap(valuesOf))].sort();
    if (values.every((value) => rows.every((row) => valuesOf(row).includes(value)))) return [];
    return menu(name, `Filter by ${name}`, [[`Every ${name}`, ''], ...values.map((value): Choice => [value, value])]);
  });
}

function kindChips(): { label: HTMLElement; show(found: readonly Row[]): void }[] {
  return [['', { label: 'All', accepts: (): boolean => true, isMinor: false }] as const, ...KINDS].map(
    ([value, kind]) => {
      const input = html('input', { type: 'radio', name: 'status', value });
      const count = html('span');
      const label = html('label', { class: 'chip' }, input, `${kind.label} `, count);
      const isOffered = !kind.isMinor && rows.some(kind.accepts);
      const show = (found: readonly Row[]): void => {
        input.checked = field('status') === value;
        label.hidden = !isOffered && !input.checked;
        if (!label.hidden) replace(count, found.filter(kind.accepts).length);
      };
      return { label, show };
    },
  );
}

/** An id that was pasted into the address may hold a raw "+" or "&". */
function linkedRows(): readonly Row[] | undefined {
  if (field('case') === '') return undefined;
  const found = rowsById().get(field('case')) ?? rowsById().get(location.hash.replace(/^#case=/, '')) ?? [];
  return found.filter(({ target }) => target === (field('target') || target));
}

/** The rows that meet every filter but the status. */
function filtered(): readonly Row[] {
  const tests = Object.entries(FACETS).flatMap(([name, valuesOf]) => {
    const value = field(name);
    return value === '' ? [] : (row: Row): boolean => valuesOf(row).includes(value);
  });
  if (field('group') !== '') tests.push(groupNamed(field('group')) ?? ((): boolean => false));
  const narrowed = rows.filter((row) => tests.every((test) => test(row)));
  return search(narrowed, field('q'));
}

/** The active filters that have no control of their own, each with a link that removes it. */
function pinnedFilters(): Child {
  return ['case', 'group'].map(
    (name) =>
      field(name) !== '' &&
      html(
        'a',
        { class: 'chip pinned', href: amended({ [name]: undefined, message: undefined }, 'cases') },
        html('b', {}, field(name)),
        html('span', { role: 'img', 'aria-label': 'remove' }, ' ✕'),
      ),
  );
}

function nothingFound(): HTMLElement {
  const why = field('case') === '' ? 'No case matches. ' : `This run has no case "${field('case')}". `;
  return html('p', { class: 'card nothing' }, why, html('a', { href: linkToCases() }, 'Show every case'));
}

/** Search, filters and the list, all rendered from the URL. Only one page of rows is rendered at a time. */
export function caseBrowser(): Child {
  const query = html('input', {
    type: 'search',
    name: 'q',
    placeholder: 'Search cases  ( / )',
    'aria-label': 'Search cases',
  });
  const orders = [...ORDERS].map(([value, { label }]): Choice => [label, value]);
  const menus = [...facetMenus(), menu('order', 'Order', orders)];
  const chips = kindChips();
  const pinned = html('div');
  const form = html(
    'form',
    { class: 'filters', role: 'search' },
    html('div', {}, query, menus),
    html(
      'div',
      { role: 'radiogroup', 'aria-label': 'Status' },
      chips.map(({ label }) => label),
    ),
    pinned,
  );
  const status = html('p', { class: 'count', role: 'status' });
  const results = html('div');
  query.dataset.focus = 'search';

  let drawn: string | undefined;
  const draw = (isForced: boolean): void => {
    const filters = JSON.stringify(FILTERS.map(field));
    if (filters === drawn && !isForced) return;
    drawn = filters;
    for (const control of [query, ...menus])
      if (control.value !== field(control.name)) control.value = field(control.name);
    const linked = linkedRows();
    const found = linked ?? filtered();
    for (const { show } of chips) show(linked ? rows : found);
    const kind = KINDS.get(field('status'));
    const chosen = sortedBy(kind ? found.filter(kind.accepts) : found, field('order'));
    replace(pinned, pinnedFilters());
    replace(status, `${chosen.length} of ${countOf(rows.length, 'case')}`);
    replace(results, caseList(chosen, 'open', PAGE, linked !== undefined), chosen.length === 0 && nothingFound());
  };
  onAddress('cases', (isArrival) => {
    const isArrivalHere = isArrival && ['', 'cases'].includes(currentSection());
    draw(isArrivalHere);
    if (!isArrivalHere) return;
    if (currentSection() === '' && !FILTERS.some(field)) return;
    form.parentElement?.scrollIntoView();
    if (field('case') === '') return;
    results.querySelector('summary')?.focus({ preventScroll: true });
    revealMessage(results, field('message'));
  });

  let isTyping = false;
  form.addEventListener('input', ({ target }) => {
    const { name, value } = target as HTMLInputElement;
    const changes: Fields = { case: undefined, message: undefined, open: undefined, cycle: undefined, [name]: value };
    // One step of Back undoes a whole search, not one letter.
    record(amended(changes, 'cases'), isTyping && target === query ? 'replace' : 'push');
    isTyping = target === query;
  });
  query.addEventListener('blur', () => {
    isTyping = false;
  });
  form.addEventListener('submit', (event) => event.preventDefault());
  draw(false);
  return [form, status, results];
}

addEventListener('keydown', (event) => {
  const query = document.querySelector<HTMLInputElement>('input[type=search]');
  if (event.key !== '/' || event.target === query) return;
  event.preventDefault();
  query?.focus();
  query?.select();
});
