import type { State } from '../../home/model.js';
import { listOf, oneOf, required, words } from '../arguments.js';
import { CallFailure } from '../failure.js';
import type { Services } from './service.js';

/** The open items. A list may give a count and no items, and is then padded to that count. */
export function itemsOf({ state, attributes }: State): unknown[] {
  const named = Array.isArray(attributes.items) ? attributes.items : [];
  const unnamed = Math.max(0, (Number(state) || 0) - named.length);
  return [...Array<string>(unnamed).fill('an earlier item'), ...named];
}

function indexOf(items: readonly unknown[], item: unknown): number {
  if (!items.includes(item)) throw new CallFailure('IntentHandleError', `"${item}" is not on the list.`);
  return items.indexOf(item);
}

const item = required(words('The item.'));

export const TODO: Services = {
  add_item: {
    fields: { item },
    act: (_entity, now, data) => ({ attributes: { items: [...itemsOf(now), data.item] } }),
  },
  update_item: {
    fields: { item, rename: words('Its new text.'), status: oneOf(['needs_action', 'completed'], 'Its new status.') },
    act(_entity, now, data) {
      const items = itemsOf(now);
      const kept = data.status === 'completed' ? [] : [data.rename ?? data.item];
      const done = kept.length === 0 && { completed_items: [now.attributes.completed_items ?? [], data.item].flat() };
      return { attributes: { items: items.toSpliced(indexOf(items, data.item), 1, ...kept), ...done } };
    },
  },
  remove_item: {
    fields: { item: required(listOf(item)) },
    act(_entity, now, data) {
      const items = itemsOf(now);
      for (const removed of [data.item].flat()) items.splice(indexOf(items, removed), 1);
      return { attributes: { items } };
    },
  },
};
