import type { Bounds } from './shapes.js';

/** A spatial hash, so that a query costs only as much as what is near it. */
export class SpatialHash<Item> {
  private readonly lists = new Map<number, Item[]>();
  private readonly columns: number;
  private readonly rows: number;

  constructor(
    private readonly bounds: Bounds,
    private readonly size: number,
  ) {
    this.columns = Math.floor((bounds.max_x - bounds.min_x) / size) + 1;
    this.rows = Math.floor((bounds.max_y - bounds.min_y) / size) + 1;
  }

  add(box: Bounds, item: Item): void {
    for (const key of this.keysIn(box)) {
      const list = this.lists.get(key);
      if (list === undefined) this.lists.set(key, [item]);
      else list.push(item);
    }
  }

  /** The buckets that the box touches. An item is in each bucket that its own box touches. */
  touching(box: Bounds): Item[][] {
    const found: Item[][] = [];
    for (const key of this.keysIn(box)) {
      const list = this.lists.get(key);
      if (list !== undefined) found.push(list);
    }
    return found;
  }

  private keysIn(box: Bounds): number[] {
    const { bounds, columns, rows } = this;
    const keys: number[] = [];
    const left = this.indexOf(box.min_x - bounds.min_x, columns);
    const right = this.indexOf(box.max_x - bounds.min_x, columns);
    const top = this.indexOf(box.max_y - bounds.min_y, rows);
    for (let row = this.indexOf(box.min_y - bounds.min_y, rows); row <= top; row++) {
      for (let column = left; column <= right; column++) keys.push(row * columns + column);
    }
    return keys;
  }

  private indexOf(offset: number, count: number): number {
    return Math.max(0, Math.min(count - 1, Math.floor(offset / this.size)));
  }
}
