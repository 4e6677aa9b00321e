import type { Point } from '@rehearse/core';
import { COMFORT_M } from '../arena/clearance-grid.js';
import { advance, bearing, type Disc, distance, norm } from '../geometry/shapes.js';
import { octile, SearchTree } from '../grid/search-tree.js';
import type { Guess } from '../mapping/prediction.js';
import type { RobotMap } from '../mapping/robot-map.js';

/** Cells from the robot onwards. */
export type Route = readonly number[];

export interface Destination extends Point {
  /** A route may end this far away, if the rest is in sight. */
  within: number;
}

const COLUMN_STEPS = Int8Array.of(1, -1, 0, 0, 1, 1, -1, -1);
const ROW_STEPS = Int8Array.of(0, 0, 1, -1, 1, -1, 1, -1);
/** The extra cost of a metre: near a wall, almost touching one, and where one is predicted. */
const CROWDING_COST = 1;
const SQUEEZE_COST = 8;
const GUESSED_SOLID_COST = 8;
/** On a large map a slightly longer route is worth a much shorter search. */
const LARGE_MAP_CELLS = 100_000;
const LARGE_MAP_GREED = 1.4;
/** The search for frontiers goes this far past the nearest one. */
const FRONTIER_HORIZON_M = 4;
const ENTRY_REACH_M = 0.3;
const SIGHT_ROOM_M = 0.015;

/** The local planner. It knows only the robot's map, and takes unseen floor to be open until it sees otherwise. */
export class Planner {
  /** Places to keep out of for now, such as where another robot stands. */
  avoid: readonly Disc[] = [];
  private readonly tree: SearchTree;
  /** The last flood search, still in the tree. Cached because a robot that stands still repeats it. */
  private held: { entry: number; version: number; edge: number[] } | undefined;

  constructor(
    readonly map: RobotMap,
    private readonly guesses?: ReadonlyMap<number, Guess>,
  ) {
    this.tree = new SearchTree(map.lattice.size);
  }

  /** A* over seen and unseen cells alike. */
  routeTo(from: Point, to: Destination): Route | undefined {
    const { tree } = this;
    const { lattice } = this.map;
    const arrives = (cell: number): boolean => this.map.fits(cell) && this.arrives(cell, to);
    const entry = this.entryFrom(from);
    const best = lattice.nearest(to, Math.max(to.within, lattice.step), arrives);
    if (entry === undefined || best === undefined) return undefined;
    const [column, row] = lattice.coordinatesOf(best);
    const aim = { column, row, greed: lattice.size > LARGE_MAP_CELLS ? LARGE_MAP_GREED : 1 };
    this.restart(entry);
    for (let cell = tree.next(); cell >= 0; cell = tree.next()) {
      if (cell === best) return tree.pathTo(cell);
      this.expand(cell, aim);
    }
    // The nearest cell may lie in a pocket too narrow to enter, while others are near enough.
    const last = lattice.nearest(to, to.within, (cell) => tree.isSettled(cell) && arrives(cell));
    return last === undefined ? undefined : tree.pathTo(last);
  }

  /**
   * Flood-searches the seen floor, and returns the cells on its edge, nearest first. `costOf` and `pathTo` refer to
   * this search until the next one.
   */
  spread(from: Point): number[] {
    const { tree } = this;
    const entry = this.entryFrom(from);
    const edge: number[] = [];
    if (entry === undefined) return edge;
    const { version } = this.map;
    if (this.held?.entry === entry && this.held.version === version) return this.held.edge;
    let horizon = Number.POSITIVE_INFINITY;
    this.restart(entry);
    if (this.avoid.length === 0) this.held = { entry, version, edge };
    for (let cell = tree.next(); cell >= 0 && tree.costOf(cell) <= horizon; cell = tree.next()) {
      if (!this.expand(cell)) continue;
      if (edge.push(cell) === 1) horizon = tree.costOf(cell) + FRONTIER_HORIZON_M / this.map.lattice.step;
    }
    return edge;
  }

  /** Whether the map leaves no way out of the robot's own spot. */
  isHemmedIn(from: Point): boolean {
    const { tree } = this;
    const entry = this.entryFrom(from);
    if (entry === undefined) return true;
    this.restart(entry);
    for (let cell = tree.next(); cell >= 0; cell = tree.next()) {
      if (distance(from, this.map.lattice.centreOf(cell)) > 2 * ENTRY_REACH_M) return false;
      this.expand(cell);
    }
    return true;
  }

  hasReached(cell: number): boolean {
    return this.tree.isSettled(cell);
  }

  costOf(cell: number): number {
    return this.tree.costOf(cell) * this.map.lattice.step;
  }

  pathTo(cell: number): Route {
    return this.tree.pathTo(cell);
  }

  arrives(cell: number, to: Destination): boolean {
    const { lattice, points, keepOff } = this.map;
    const centre = lattice.centreOf(cell);
    const away = distance(centre, to);
    if (away >= to.within) return points.isClear(centre, to, keepOff);
    const nearly = advance(centre, bearing(centre, to), Math.max(0, away - 2 * SIGHT_ROOM_M));
    return points.isClear(centre, nearly, SIGHT_ROOM_M);
  }

  isAvoided(x: number, y: number): boolean {
    return this.avoid.some((disc) => norm(disc.x - x, disc.y - y) < disc.radius);
  }

  private restart(entry: number): void {
    this.held = undefined;
    this.tree.restart(entry);
  }

  private entryFrom(point: Point): number | undefined {
    const { map } = this;
    const isEntry = (cell: number): boolean => {
      const centre = map.lattice.centreOf(cell);
      return map.fits(cell) && !this.isAvoided(centre.x, centre.y) && map.points.isClear(point, centre, map.keepOff);
    };
    return map.lattice.nearest(point, Math.max(ENTRY_REACH_M, 3 * map.lattice.step), isEntry);
  }

  /** Queues the cell's neighbours. With no `aim` it stays on seen cells, and returns whether it met an unseen one. */
  private expand(cell: number, aim?: { column: number; row: number; greed: number }): boolean {
    const { tree, map, guesses } = this;
    const { lattice, clearance, confidence, needed } = map;
    const { width, height } = lattice;
    const comfortable = map.settings.radius + COMFORT_M;
    const cost = tree.costOf(cell);
    const fromRow = (cell / width) | 0;
    const fromColumn = cell - fromRow * width;
    let metUnseen = false;
    for (let direction = 0; direction < 8; direction++) {
      const column = fromColumn + (COLUMN_STEPS[direction] as number);
      const row = fromRow + (ROW_STEPS[direction] as number);
      const next = row * width + column;
      const room = clearance[next] as number;
      if (room < needed || tree.isSettled(next)) continue;
      if (column === 0 || row === 0 || column === width - 1 || row === height - 1) continue;
      if (this.avoid.length > 0 && this.isAvoided(lattice.x(column), lattice.y(row))) continue;
      const crowding = room < comfortable ? (comfortable - room) / COMFORT_M : 0;
      let rate = 1 + crowding * (CROWDING_COST + SQUEEZE_COST * crowding * crowding);
      if (confidence[next] === 0) {
        metUnseen = true;
        if (aim === undefined) continue;
        if (guesses?.get(next) === 'obstacle') rate += GUESSED_SOLID_COST;
      }
      const reached = cost + rate * (direction < 4 ? 1 : Math.SQRT2);
      if (!tree.improves(next, reached)) continue;
      tree.offer(next, cell, reached, aim ? octile(aim.column - column, aim.row - row) * aim.greed : 0);
    }
    return metUnseen;
  }
}
