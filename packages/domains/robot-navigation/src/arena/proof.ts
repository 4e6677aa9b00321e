import type { Point } from '@rehearse/core';
import { type Bounds, distance, distanceToBox, lengthOf } from '../geometry/shapes.js';
import type { World } from '../geometry/world.js';
import { Lattice } from '../grid/lattice.js';
import { MAX_GRID_SIDE, shortestPath } from '../grid/shortest-path.js';
import type { Proof } from './arena.js';
import { type ClearanceGrid, clearanceGridOf } from './clearance-grid.js';
import { straightenPath } from './straighten-path.js';
import { shortestTour } from './tour.js';

const USUAL_CELL_M = 0.05;
const FINEST_CELL_M = 0.006;
const COARSEST_CELL_M = 0.5;
/** Above this, a world gets larger cells. */
const COMFORTABLE_CELLS = 250_000;
const MAX_CELLS = 4_500_000;

export interface Task {
  world: World;
  radius: number;
  starts: readonly Point[];
  goal: Point | null;
  tolerance: number;
  /** Areas to enter in this order before the goal. With no goal, the last of them ends the task. */
  stops: readonly Bounds[];
}

export type ProofResult =
  | { verdict: 'solvable' | 'sealed'; proof: Proof }
  /** `tight`: a path may exist, with only millimetres to spare. `wedged`: a robot cannot leave its start. */
  | { verdict: 'tight' | 'wedged' | 'too_large' };

/** Searches on finer and finer grids, until it finds a path or proves that there is none. */
export function prove(task: Task): ProofResult {
  const { world, radius, starts, goal, stops } = task;
  const steps = cellSizes(world, stops.length);
  let usable: number | undefined;
  for (const step of steps) {
    const clearanceGrid = clearanceGridOf(world, radius, step);
    if (starts.some((start) => clearanceGrid.entryFrom(start) === undefined)) continue;
    usable ??= step;
    if (goal === null && stops.length === 0) return { verdict: 'solvable', proof: { cell_m: step, shortest_m: null } };
    const shortest =
      goal !== null && stops.length === 0
        ? Math.min(...starts.map((start) => shortestFrom(clearanceGrid, start, goal, task.tolerance)))
        : shortestTour(clearanceGrid, task);
    if (Number.isFinite(shortest)) return { verdict: 'solvable', proof: { cell_m: step, shortest_m: shortest } };
    // Cells that are large relative to the robot cannot disprove a path, so on a huge map the finest search decides.
    const isSealed = step < radius * 0.8 ? !mightReach(clearanceGrid, task) : step === steps.at(-1);
    if (isSealed) return { verdict: 'sealed', proof: { cell_m: usable, shortest_m: null } };
  }
  return { verdict: steps.length === 0 ? 'too_large' : usable === undefined ? 'wedged' : 'tight' };
}

/** A search through stops copies the grid for each stop, so it must use fewer cells. */
function cellSizes({ bounds, raster }: World, stops: number): number[] {
  const fits = (step: number, limit: number): boolean => {
    const { size, width, height } = new Lattice(bounds, step);
    return size * (1 + stops) <= limit && Math.max(width, height) <= MAX_GRID_SIDE;
  };
  const forLarge = Math.min(COARSEST_CELL_M, Math.max(2 * USUAL_CELL_M, (raster?.resolution ?? 0) / 4));
  let step = fits(USUAL_CELL_M, COMFORTABLE_CELLS) ? USUAL_CELL_M : forLarge;
  while (!fits(step, MAX_CELLS) && step < COARSEST_CELL_M) step = Math.min(COARSEST_CELL_M, step * 2);
  const steps: number[] = [];
  for (; step >= FINEST_CELL_M && fits(step, MAX_CELLS); step /= 2) steps.push(step);
  return steps;
}

/** Every real path has cells within half a diagonal of it. If those cells are not connected, no path exists. */
function mightReach({ lattice, clearance, radius, geometry }: ClearanceGrid, task: Task): boolean {
  const { goal, stops } = task;
  const slack = lattice.step / Math.SQRT2;
  const seeds = task.starts.map((start) => lattice.cellAt(start));
  const reached = lattice.flood(seeds, (cell) => (clearance[cell] as number) >= radius - slack, true);
  const canEnter = (area: Bounds): boolean =>
    lattice.cellsIn(area).some((cell) => reached[cell] === 1 && distanceToBox(area, lattice.centreOf(cell)) <= slack);
  if (!stops.every(canEnter)) return false;
  if (goal === null) return true;
  const arrives = (cell: number): boolean => reached[cell] === 1 && geometry.inSight(lattice.centreOf(cell), goal);
  return lattice.nearest(goal, task.tolerance + slack, arrives) !== undefined;
}

function shortestFrom(clearanceGrid: ClearanceGrid, start: Point, goal: Point, tolerance: number): number {
  const { lattice, geometry } = clearanceGrid;
  const floor = clearanceGrid.floorFrom([start]);
  const arrives = (cell: number): boolean => {
    if (floor[cell] !== 1) return false;
    const centre = lattice.centreOf(cell);
    return distance(centre, goal) < tolerance ? geometry.inSight(centre, goal) : clearanceGrid.canDrive(centre, goal);
  };
  const [first, last] = [
    clearanceGrid.entryFrom(start),
    lattice.nearest(goal, Math.max(tolerance, lattice.step), arrives),
  ];
  if (first === undefined || last === undefined) return Number.POSITIVE_INFINITY;
  const { width, height } = lattice;
  const grid = { width, height, isFree: (x: number, y: number): boolean => floor[y * width + x] === 1 };
  const cells = shortestPath(grid, lattice.coordinatesOf(first), lattice.coordinatesOf(last))?.cells;
  if (cells === undefined) return Number.POSITIVE_INFINITY;

  const points = [start, ...cells.map(([column, row]) => ({ x: lattice.x(column), y: lattice.y(row) }))];
  const taut = straightenPath(clearanceGrid, points);
  const arrival = taut.findIndex((point) => distance(point, goal) <= tolerance && geometry.inSight(point, goal));
  return lengthOf(arrival < 0 ? [...taut, goal] : taut.slice(0, arrival + 1));
}
