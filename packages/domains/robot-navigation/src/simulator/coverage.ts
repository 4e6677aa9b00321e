import type { Point, Pose } from '@rehearse/core';
import type { ClearanceGrid } from '../arena/clearance-grid.js';
import type { Bounds } from '../geometry/shapes.js';
import { markSeen, type Scan, SEEN_NEAR } from './scan.js';

/** What the sensors have really seen. It is kept apart from the robot's map, which a policy can edit. */
export class Coverage {
  private readonly floor: Uint8Array;
  private readonly seen: Uint8Array;
  private readonly floorCells: number;
  private seenCells = 0;

  constructor(
    private readonly clearanceGrid: ClearanceGrid,
    private readonly starts: readonly Point[],
    avoided: readonly Bounds[],
  ) {
    this.floor = clearanceGrid.floorFrom(starts);
    this.seen = new Uint8Array(this.floor.length);
    // Avoided zones count as seen, since no route can pass through them.
    for (const zone of avoided) for (const cell of clearanceGrid.lattice.cellsIn(zone)) this.seen[cell] = SEEN_NEAR;
    let count = 0;
    for (let cell = 0; cell < this.floor.length; cell++) count += this.floor[cell] as number;
    this.floorCells = count;
  }

  /** The share of the floor that a robot could stand on. */
  get share(): number {
    return this.seenCells / this.floorCells;
  }

  add(pose: Pose, scan: Scan): void {
    for (const cell of markSeen(this.clearanceGrid.lattice, this.seen, pose, this.clearanceGrid.radius, scan))
      this.seenCells += this.floor[cell] as number;
  }

  /** Whether the unseen area cannot hide any route to the goal. */
  rulesOut(goal: Point): boolean {
    const { lattice } = this.clearanceGrid;
    const around = [0, 1, -1, lattice.width, -lattice.width];
    const isUnseen = (cell: number): boolean => around.every((offset) => !this.seen[cell + offset]);
    const seeds = this.starts.flatMap((start) => this.clearanceGrid.entryFrom(start) ?? []);
    const possible = lattice.flood(seeds, (cell) => this.floor[cell] === 1 || isUnseen(cell));
    const target = lattice.cellAt(goal);
    return around.every((offset) => !possible[target + offset] || this.floor[target + offset] === 1);
  }
}
