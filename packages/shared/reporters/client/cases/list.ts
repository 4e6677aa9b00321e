import type { Row } from '@rehearse/core';
import { amended, currentSection, fieldValues, onAddress, record } from '../address.js';
import { keyOf } from '../data.js';
import { html, paged } from '../dom.js';
import { caseItem } from './item.js';

/** A page of cases at a time. The address lists the open ones under `name`, unless they all start open. */
export function caseList(rows: readonly Row[], name: string, pageSize: number, areOpen: boolean = false): HTMLElement {
  const items = new Map<string, HTMLDetailsElement>();
  const list = html('div', { class: 'cases' });
  const sectionId = (): string | undefined => list.closest('section')?.id;
  let wanted = new Set(fieldValues(name));

  const show = (row: Row): HTMLElement => {
    const key = keyOf(row);
    const item = caseItem(row, areOpen || wanted.has(key));
    if (areOpen) return item;
    items.set(key, item);
    item.addEventListener('toggle', () => {
      // The event is asynchronous, and also fires for our own changes. By then Back may have changed the URL.
      if (item.open === wanted.has(key) || !item.isConnected) return;
      if (item.open) wanted.add(key);
      else wanted.delete(key);
      record(amended({ [name]: [...wanted] }, sectionId()), item.open ? 'push' : 'replace');
    });
    return item;
  };
  const atLeast = rows.findLastIndex((row) => wanted.has(keyOf(row))) + 1;
  const more = paged(list, rows, pageSize, show, atLeast);

  onAddress(name, (isArrival) => {
    if (!isArrival) return;
    const open = fieldValues(name);
    wanted = new Set(open);
    for (const [key, item] of items) item.open = wanted.has(key);
    if (currentSection() === sectionId()) items.get(open.at(-1) ?? '')?.scrollIntoView();
  });
  return html('div', {}, list, more);
}
