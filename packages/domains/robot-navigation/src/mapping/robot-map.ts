import type { Point, Pose } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { type ClearanceGrid, COMFORT_M, roomNeeded, SAFETY_MARGIN_M } from '../arena/clearance-grid.js';
import { advance, type Bounds, bearing, boundsOf, distance, squareAround } from '../geometry/shapes.js';
import type { Lattice } from '../grid/lattice.js';
import { markSeen, openDistance, type Scan, SEEN_FAR, SEEN_NEAR } from '../simulator/scan.js';
import { PointCloud } from './point-cloud.js';

export type CellState = 'unknown' | 'free' | 'explored' | 'obstacle';

/** A remembered point is removed when a later scan sees this far past it. */
const SEEN_THROUGH_M = 0.02;
const MOST_FRESH_STARTS = 2;

export interface MapSettings {
  radius: number;
  /** The sensor's noise. Half of it is added to the room that the robot keeps. */
  noise: number;
  /** Whether noise or drift can put a point where nothing is. */
  fallible: boolean;
}

/** The map that the robots of an arena start with. */
export function mapFor({ sensor: { noise_m, drift }, known_map }: Arena, clearanceGrid: ClearanceGrid): RobotMap {
  const map = new RobotMap(clearanceGrid.lattice, {
    radius: clearanceGrid.radius,
    noise: noise_m,
    fallible: noise_m + drift > 0,
  });
  if (known_map) map.learn(clearanceGrid);
  return map;
}

/** The occupancy grid: all that the robots believe about the world. A team's scans merge in one of these. */
export class RobotMap {
  /** In percent; 0 for a cell that is unknown. */
  readonly confidence: Uint8Array;
  /** The distance to the nearest known solid, up to a little more than the planner cares about. */
  readonly clearance: Float32Array;
  readonly visits: Uint8Array;
  readonly solid: Uint8Array;
  readonly points: PointCloud;
  /** The room that a straight move must keep, and the room that a cell must have to be on a route. */
  readonly keepOff: number;
  readonly needed: number;
  /** Incremented when something solid is forgotten, since only then can a blocked route open. */
  openings = 0;
  /** Rises whenever anything may have changed. */
  version = 0;
  private readonly reach: number;
  private given: ClearanceGrid | undefined;
  private isFallible: boolean;
  private freshStarts = 0;

  constructor(
    readonly lattice: Lattice,
    readonly settings: MapSettings,
  ) {
    const { radius, noise, fallible } = settings;
    this.keepOff = radius + noise / 2 + SAFETY_MARGIN_M;
    this.needed = roomNeeded(radius + noise / 2, lattice.step);
    this.reach = Math.max(radius + COMFORT_M, this.needed + lattice.step / 2);
    this.confidence = new Uint8Array(lattice.size);
    this.clearance = new Float32Array(lattice.size).fill(this.reach);
    this.visits = new Uint8Array(lattice.size);
    this.solid = new Uint8Array(lattice.size);
    this.points = new PointCloud(lattice.bounds);
    this.isFallible = fallible;
  }

  stateOf(cell: number): CellState {
    if (this.solid[cell] === 1) return 'obstacle';
    if (this.visits[cell] !== 0) return 'explored';
    return this.confidence[cell] === 0 ? 'unknown' : 'free';
  }

  /** Whether the robot fits in the cell, as far as the map knows. */
  fits(cell: number): boolean {
    return (this.clearance[cell] ?? 0) >= this.needed && !this.lattice.isRim(cell);
  }

  /** Takes the true map, for a case that says the robot has it. */
  learn(clearanceGrid: ClearanceGrid): void {
    this.given = clearanceGrid;
    this.confidence.fill(SEEN_NEAR);
    this.redraw(this.lattice.bounds);
  }

  absorb(pose: Pose, scan: Scan): void {
    const { lattice, confidence, visits } = this;
    this.version++;
    if (this.isFallible) {
      // A noisy scan replaces what it covers, or stray points would pile up until they close doorways.
      const slack = this.settings.noise > 0 ? -2 * this.settings.noise : SEEN_THROUGH_M;
      const isSeenThrough = (point: Point): boolean =>
        distance(pose, point) + slack < openDistance(scan, bearing(pose, point) - pose.rotation);
      this.forget(squareAround(pose, scan.range), isSeenThrough);
    }
    markSeen(lattice, confidence, pose, this.settings.radius, scan);
    for (const beam of scan.beams) {
      if (!beam.hit) continue;
      const level = beam.distance <= scan.range / 2 ? SEEN_NEAR : SEEN_FAR;
      this.addSolid(advance(pose, pose.rotation + beam.bearing, beam.distance), level);
    }
    const here = lattice.cellAt(pose);
    visits[here] = Math.min(255, (visits[here] as number) + 1);
  }

  /**
   * Noise and drift can block a route that is really open, so a map with no route is wiped and rebuilt a few times.
   * Returns false once the map should be trusted.
   */
  startAfresh(): boolean {
    if (!this.settings.fallible || this.freshStarts++ >= MOST_FRESH_STARTS) return false;
    if (this.given === undefined) this.confidence.fill(0);
    this.version++;
    this.visits.fill(0);
    this.forget(this.lattice.bounds, () => true);
    return true;
  }

  /** Sets a cell from a policy's correction. Sensors override it once they see the place. */
  overwrite(cell: number, state: Exclude<CellState, 'explored'>, confidence: number): void {
    const centre = this.lattice.centreOf(cell);
    this.version++;
    this.isFallible = true;
    if (state === 'obstacle') this.addSolid(centre, confidence);
    else this.forget(squareAround(centre, this.lattice.step), (point) => this.lattice.cellAt(point) === cell);
    this.confidence[cell] = state === 'unknown' ? 0 : confidence;
  }

  private addSolid(point: Point, confidence: number): void {
    const cell = this.lattice.cellAt(point);
    this.confidence[cell] = Math.max(this.confidence[cell] as number, confidence);
    if (this.points.add(point)) this.stamp(point);
  }

  private forget(box: Bounds, isGone: (point: Point) => boolean): void {
    const removed = this.points.remove(box, isGone);
    if (removed.length === 0) return;
    this.openings++;
    this.redraw(boundsOf(removed, this.reach));
  }

  /** Recomputes the cells in the box from the remaining points. */
  private redraw(box: Bounds): void {
    const { lattice, given, reach } = this;
    const { left, right, bottom, top } = lattice.spanOf(box);
    for (let row = bottom; row <= top; row++) {
      for (let cell = row * lattice.width + left; cell <= row * lattice.width + right; cell++) {
        const room = given?.clearance[cell] ?? reach;
        this.clearance[cell] = given !== undefined && room < given.reach - 1e-6 ? room : reach;
        this.solid[cell] = room <= lattice.step / 2 + 1e-6 ? 1 : 0;
      }
    }
    const corners = [
      { x: box.min_x, y: box.min_y },
      { x: box.max_x, y: box.max_y },
    ];
    for (const point of this.points.near(boundsOf(corners, reach + lattice.step))) this.stamp(point);
  }

  private stamp(point: Point): void {
    const { lattice, clearance } = this;
    const { left, right, bottom, top } = lattice.spanOf(squareAround(point, this.reach));
    this.solid[lattice.cellAt(point)] = 1;
    for (let row = bottom; row <= top; row++) {
      const dy = lattice.y(row) - point.y;
      for (let column = left, cell = row * lattice.width + left; column <= right; column++, cell++) {
        const dx = lattice.x(column) - point.x;
        const squared = dx * dx + dy * dy;
        const known = clearance[cell] as number;
        if (squared < known * known) clearance[cell] = Math.sqrt(squared);
      }
    }
  }
}
