import type { Point } from '@rehearse/core';
import { type Bounds, contains, distance, lengthOf, squareAround } from '../geometry/shapes.js';
import { DistanceField } from '../grid/distance-field.js';
import type { ClearanceGrid } from './clearance-grid.js';
import { straightenPath } from './straighten-path.js';

/** Areas to enter in order, and then a goal to approach. At least one of the two is set. */
export interface Tour {
  starts: readonly Point[];
  stops: readonly Bounds[];
  goal: Point | null;
  tolerance: number;
}

/** For each leg of the tour, the metres from each cell to the end of the whole tour. */
export function legFields(clearanceGrid: ClearanceGrid, { stops, goal, tolerance }: Tour): DistanceField[] {
  const { lattice, geometry } = clearanceGrid;
  const rateAt = (cell: number): number => (clearanceGrid.fits(cell) ? 1 : Number.POSITIVE_INFINITY);
  const fields: DistanceField[] = [];
  if (goal !== null) {
    const targets = lattice.cellsIn(squareAround(goal, tolerance + lattice.step)).flatMap((cell) => {
      const centre = lattice.centreOf(cell);
      const beyond = distance(centre, goal) - tolerance;
      const arrives =
        clearanceGrid.fits(cell) &&
        (beyond < 0 ? geometry.inSight(centre, goal) : clearanceGrid.canDrive(centre, goal));
      return arrives ? [[cell, Math.max(0, beyond)] as const] : [];
    });
    fields.push(new DistanceField(lattice, targets, rateAt));
  }
  for (const area of stops.toReversed()) {
    const inside = lattice.cellsIn(area).filter((cell) => contains(area, lattice.centreOf(cell)));
    const targets = inside.map((cell) => [cell, fields[0]?.costs[cell] ?? 0] as const);
    fields.unshift(new DistanceField(lattice, targets, rateAt));
  }
  return fields;
}

/** In metres, from the best start. Infinite if the grid has no path. */
export function shortestTour(clearanceGrid: ClearanceGrid, tour: Tour): number {
  const fields = legFields(clearanceGrid, tour);
  const lengthFrom = (start: Point): number => {
    let cell = clearanceGrid.entryFrom(start);
    if (cell === undefined || !Number.isFinite(fields[0]?.costs[cell])) return Number.POSITIVE_INFINITY;
    let metres = 0;
    for (const field of fields) {
      const way = field.wayFrom(cell);
      const points = way.map((next) => clearanceGrid.lattice.centreOf(next));
      metres += lengthOf(straightenPath(clearanceGrid, metres === 0 && way.length > 1 ? [start, ...points] : points));
      cell = way.at(-1) as number;
    }
    return metres;
  };
  return Math.min(...tour.starts.map(lengthFrom));
}
