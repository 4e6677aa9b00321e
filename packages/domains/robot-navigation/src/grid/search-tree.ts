import { BucketQueue } from './bucket-queue.js';

/** The octile distance: the shortest way over an empty grid with diagonal moves. */
export function octile(columns: number, rows: number): number {
  const across = Math.abs(columns);
  const along = Math.abs(rows);
  return across > along ? across + (Math.SQRT2 - 1) * along : along + (Math.SQRT2 - 1) * across;
}

/** The bookkeeping of a best-first search. It is used again without clearing, so a search costs only what it visits. */
export class SearchTree {
  private readonly queue = new BucketQueue();
  private readonly costs: Float64Array;
  private readonly parents: Int32Array;
  /** `epoch` for a cell that is waiting, and one more for a cell that is settled. Older values mean not yet met. */
  private readonly marks: Uint32Array;
  private epoch = 0;

  constructor(size: number) {
    this.costs = new Float64Array(size);
    this.parents = new Int32Array(size);
    this.marks = new Uint32Array(size);
  }

  /** No way that is still open can cost less than this. */
  get floor(): number {
    return this.queue.floor;
  }

  restart(root: number, estimate: number = 0): void {
    this.epoch += 2;
    this.queue.clear();
    this.offer(root, -1, 0, estimate);
  }

  /**
   * Whether this cost beats the cell's best so far. The queue's order is approximate, so it can for a settled cell too.
   */
  improves(cell: number, cost: number): boolean {
    return (this.marks[cell] as number) < this.epoch || cost < (this.costs[cell] as number) - 1e-9;
  }

  offer(cell: number, parent: number, cost: number, estimateLeft: number): void {
    this.marks[cell] = this.epoch;
    this.costs[cell] = cost;
    this.parents[cell] = parent;
    this.queue.push(cell, cost + estimateLeft);
  }

  /** Settles the most promising cell and returns it, or -1 when none is left. */
  next(): number {
    for (let cell = this.queue.pop(); cell >= 0; cell = this.queue.pop()) {
      if (this.marks[cell] !== this.epoch) continue;
      this.marks[cell] = this.epoch + 1;
      return cell;
    }
    return -1;
  }

  isSettled(cell: number): boolean {
    return this.marks[cell] === this.epoch + 1;
  }

  costOf(cell: number): number {
    return this.costs[cell] as number;
  }

  /** From the root to the cell. */
  pathTo(cell: number): number[] {
    const path: number[] = [];
    for (let at = cell; at >= 0; at = this.parents[at] as number) path.push(at);
    return path.reverse();
  }
}
