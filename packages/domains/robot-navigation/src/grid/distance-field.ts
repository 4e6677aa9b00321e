import type { Point } from '@rehearse/core';
import { distance } from '../geometry/shapes.js';
import { Heap } from './heap.js';
import type { Lattice } from './lattice.js';

/** The cost of the cheapest way from each cell to any target, by Dijkstra's search over eight neighbours. */
export class DistanceField {
  readonly costs: Float64Array;
  private readonly offsets: number[];

  /**
   * A target is a cell and the remaining cost from it. `rateAt` is the cost of a metre, and is infinite on a blocked
   * cell.
   */
  constructor(
    private readonly lattice: Lattice,
    targets: Iterable<readonly [cell: number, cost: number]>,
    rateAt: (cell: number) => number,
    /** Stops the search at cells that cost `retreat` more than `cell`. */
    interest?: { cell: number; retreat: number },
  ) {
    const { width, size, step } = lattice;
    const costs = new Float64Array(size).fill(Number.POSITIVE_INFINITY);
    const offsets = [1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width];
    const settled = new Uint8Array(size);
    const pending = new Heap<number>();
    const offer = (cell: number, cost: number): void => {
      if (!(cost < (costs[cell] as number)) || lattice.isRim(cell)) return;
      costs[cell] = cost;
      pending.push(cell, cost);
    };
    for (const [cell, cost] of targets) if (Number.isFinite(rateAt(cell))) offer(cell, cost);
    for (let cell = pending.pop(); cell !== undefined; cell = pending.pop()) {
      if (settled[cell] === 1) continue;
      if (interest && (costs[cell] as number) > (costs[interest.cell] as number) + interest.retreat) break;
      settled[cell] = 1;
      for (let direction = 0; direction < 8; direction++) {
        const next = cell + (offsets[direction] as number);
        const metres = direction < 4 ? step : step * Math.SQRT2;
        if (settled[next] === 0) offer(next, (costs[cell] as number) + metres * rateAt(next));
      }
    }
    this.costs = costs;
    this.offsets = offsets;
  }

  /** The cost from a point, by way of its cell or one beside it. */
  at(point: Point): number {
    const { lattice, costs } = this;
    const cell = lattice.cellAt(point);
    let least = Number.POSITIVE_INFINITY;
    if (lattice.isRim(cell)) return least;
    for (let direction = 0; direction <= 8; direction++) {
      const offset = this.offsets[direction] ?? 0;
      const cost = costs[cell + offset] as number;
      if (cost < least) least = Math.min(least, cost + 1.5 * distance(point, lattice.centreOf(cell + offset)));
    }
    return least;
  }

  /** The cells of the cheapest way, in a field whose rate is 1. It ends at the target that the way was counted from. */
  wayFrom(first: number): number[] {
    const { costs, lattice } = this;
    const way = [first];
    for (let cell = first; ; ) {
      const cost = costs[cell] as number;
      const leadsOn = (offset: number, direction: number): boolean =>
        (costs[cell + offset] as number) + lattice.step * (direction < 4 ? 1 : Math.SQRT2) <= cost + 1e-9;
      const offset = this.offsets.find(leadsOn);
      if (offset === undefined) return way;
      cell += offset;
      way.push(cell);
    }
  }
}
