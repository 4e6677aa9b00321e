import type { Point } from '@rehearse/core';
import { isSolidAt } from '../geometry/raster.js';
import { type Bounds, boxAround, distanceToSegment, norm, squareAround } from '../geometry/shapes.js';
import { geometryOf, type World, type WorldGeometry } from '../geometry/world.js';
import { Lattice } from '../grid/lattice.js';

/** Kept between the robot and anything solid, by the proof and the planner alike. */
export const SAFETY_MARGIN_M = 0.005;
/** The clearance that the planner prefers. */
export const COMFORT_M = 0.15;

/** When two neighbouring centres have this much room, a disc of the radius can pass straight between them. */
export function roomNeeded(radius: number, step: number): number {
  return norm(radius + SAFETY_MARGIN_M, step / Math.SQRT2);
}

/** The true clearance at the centre of each cell, for a robot of one size. */
export class ClearanceGrid {
  readonly geometry: WorldGeometry;
  readonly lattice: Lattice;
  /** The distance to the nearest solid, up to `reach`; 0 inside one. */
  readonly clearance: Float32Array;
  readonly reach: number;
  private readonly needed: number;

  constructor(
    world: World,
    readonly radius: number,
    step: number,
  ) {
    this.geometry = geometryOf(world);
    this.lattice = new Lattice(world.bounds, step);
    this.needed = roomNeeded(radius, step);
    this.reach = Math.max(radius + COMFORT_M, this.needed + step / 2);
    this.clearance = new Float32Array(this.lattice.size).fill(this.reach);
    for (const wall of this.geometry.walls)
      this.lower(boxAround(wall, this.reach), (x, y) => distanceToSegment(x, y, wall));
    for (const disc of world.obstacles)
      this.lower(squareAround(disc, disc.radius + this.reach), (x, y) => norm(x - disc.x, y - disc.y) - disc.radius);
    const { raster } = world;
    if (raster !== undefined) this.lower(world.bounds, (x, y) => (isSolidAt(raster, x, y) ? 0 : this.reach));
  }

  fits(cell: number): boolean {
    return (this.clearance[cell] ?? 0) >= this.needed && !this.lattice.isRim(cell);
  }

  canDrive(from: Point, to: Point): boolean {
    return this.geometry.clearanceAlong(from, to, this.radius) >= this.radius - 1e-9;
  }

  /** The nearest cell that a robot at this point can drive straight to. */
  entryFrom(point: Point): number | undefined {
    const { lattice } = this;
    const isEntry = (cell: number): boolean => this.fits(cell) && this.canDrive(point, lattice.centreOf(cell));
    return lattice.nearest(point, 3 * lattice.step, isEntry);
  }

  /** 1 for each cell that a robot can stand on, having started at one of the points. */
  floorFrom(starts: readonly Point[]): Uint8Array {
    const entries = starts.flatMap((start) => this.entryFrom(start) ?? []);
    return this.lattice.flood(entries, (cell) => (this.clearance[cell] as number) >= this.needed);
  }

  private lower(box: Bounds, distanceAt: (x: number, y: number) => number): void {
    const { lattice, clearance } = this;
    const { left, right, bottom, top } = lattice.spanOf(box);
    for (let row = bottom; row <= top; row++) {
      for (let column = left, cell = row * lattice.width + left; column <= right; column++, cell++) {
        const room = distanceAt(lattice.x(column), lattice.y(row));
        if (room < (clearance[cell] as number)) clearance[cell] = Math.max(0, room);
      }
    }
  }
}

const latest = new WeakMap<World, ClearanceGrid>();

/** Caches the last grid of each world, since cases on one map usually need the same one. */
export function clearanceGridOf(world: World, radius: number, step: number): ClearanceGrid {
  const kept = latest.get(world);
  const clearanceGrid =
    kept?.radius === radius && kept.lattice.step === step ? kept : new ClearanceGrid(world, radius, step);
  latest.set(world, clearanceGrid);
  return clearanceGrid;
}
