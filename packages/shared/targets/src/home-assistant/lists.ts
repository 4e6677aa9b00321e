import { isObject } from '@rehearse/core';
import type { Api } from './api.js';

interface Item {
  uid: string;
  summary: string;
  isOpen: boolean;
}

/** To-do lists, whose items are not included in their state. */
export class Lists {
  /** What each list held when it was first read. These items are ticked off at most, and never deleted. */
  private readonly original = new Map<string, Item[]>();

  constructor(private readonly api: Api) {}

  async openItems(id: string): Promise<string[]> {
    return (await this.read(id)).filter((item) => item.isOpen).map((item) => item.summary);
  }

  async set(id: string, wanted: readonly string[]): Promise<void> {
    const missing = [...wanted];
    const items = await this.read(id);
    const wasOpen = (item: Item): boolean | undefined =>
      this.original.get(id)?.find(({ uid }) => uid === item.uid)?.isOpen;
    const likeliestFirst = items.toSorted(
      (left, right) => Number(wasOpen(right) ?? false) - Number(wasOpen(left) ?? false),
    );
    for (const item of likeliestFirst) {
      const at = missing.indexOf(item.summary);
      const isWanted = at >= 0;
      if (isWanted) missing.splice(at, 1);
      const data = { entity_id: id, item: item.uid };
      if (!isWanted && wasOpen(item) === undefined) await this.api.call('todo.remove_item', data);
      else if (isWanted !== item.isOpen)
        await this.api.call('todo.update_item', { ...data, status: isWanted ? 'needs_action' : 'completed' });
    }
    for (const item of missing) await this.api.call('todo.add_item', { entity_id: id, item });
  }

  private async read(id: string): Promise<Item[]> {
    const answer = await this.api.call(
      'todo.get_items',
      { entity_id: id, status: ['needs_action', 'completed'] },
      '?return_response',
    );
    const list = isObject(answer) && isObject(answer.service_response) ? answer.service_response[id] : undefined;
    const items = [isObject(list) ? list.items : []]
      .flat()
      .filter(isObject)
      .map((item) => ({
        uid: String(item.uid ?? item.summary),
        summary: String(item.summary),
        isOpen: item.status !== 'completed',
      }));
    if (!this.original.has(id)) this.original.set(id, items);
    return items;
  }
}
