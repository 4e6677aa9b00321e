/** A binary heap that gives the item with the least priority first. */
export class Heap<Item> {
  private readonly items: Item[] = [];
  private readonly priorities: number[] = [];

  push(item: Item, priority: number): void {
    let at = this.items.length;
    for (; at > 0 && this.priorityAt((at - 1) >> 1) > priority; at = (at - 1) >> 1) this.move((at - 1) >> 1, at);
    this.items[at] = item;
    this.priorities[at] = priority;
  }

  pop(): Item | undefined {
    const [first, last, priority] = [this.items[0], this.items.pop(), this.priorities.pop()];
    if (this.items.length === 0 || priority === undefined) return first;
    let at = 0;
    for (let child = 1; child < this.items.length; child = 2 * at + 1) {
      if (child + 1 < this.items.length && this.priorityAt(child + 1) < this.priorityAt(child)) child++;
      if (this.priorityAt(child) >= priority) break;
      this.move(child, at);
      at = child;
    }
    this.items[at] = last as Item;
    this.priorities[at] = priority;
    return first;
  }

  private priorityAt(index: number): number {
    return this.priorities[index] as number;
  }

  private move(from: number, to: number): void {
    this.items[to] = this.items[from] as Item;
    this.priorities[to] = this.priorityAt(from);
  }
}
