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
  const wanted = new Set(fieldValues(name));

  const show = (row: Row): HTMLElement => {
    const key = keyOf(row);
    const item = caseItem(row, areOpen || wanted.has(key));
    if (areOpen) return item;
    items.set(key, item);
    item.addEventListener('toggle', () => {
      const listed = fieldValues(name);
      if (item.open === listed.includes(key) || !item.isConnected) return;
      const open = item.open ? [...listed, key] : listed.filter((other) => other !== key);
      record(amended({ [name]: open }, sectionId()), item.open ? 'push' : 'replace');
    });
    return item;
  };
  const atLeast = rows.findLastIndex((row) => wanted.has(keyOf(row))) + 1;
  const more = paged(list, rows, pageSize, show, atLeast);

  onAddress(name, (isArrival) => {
    if (!isArrival) return;
    const open = fieldValues(name);
    for (const [key, item] of items) item.open = open.includes(key);
    if (currentSection() === sectionId()) items.get(open.at(-1) ?? '')?.scrollIntoView();
  });
  return html('div', {}, list, more);
}
