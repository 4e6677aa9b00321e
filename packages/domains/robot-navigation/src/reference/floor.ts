import type { Point } from '@rehearse/core';
import { advance, type Bounds, bearing, distance, edgesOf, norm, squareAround, type Wall } from '../geometry/shapes.js';
import { Lattice } from '../grid/lattice.js';
import { markSeen } from '../simulator/scan.js';
import type { Scene } from './read-scene.js';

const FINEST_CELL_M = 0.05;
const MOST_CELLS = 40_000;
/** Room is measured up to this far beyond the body. */
export const COMFORT_M = 0.2;
/** A beam's bearing is known to a degree, which at a metre is about this far. */
const BEAM_SPREAD = 0.015;
const OUTLINE_SPACING_M = 0.04;

/** The floor as the prompts have shown it. */
export class Floor {
  readonly lattice: Lattice;
  /** The distance from each cell to the nearest solid. */
  readonly room: Float32Array;
  /** Above 0 for a cell that has been seen. */
  readonly seen: Uint8Array;
  /** The solid points to steer by: those of the latest prompt, and near ones that a narrow view has lost. */
  points: Point[] = [];
  private readonly reach: number;
  private mapped: Point[] | undefined;

  constructor({ bounds, grid, body }: Scene) {
    const box: Bounds = grid
      ? {
          min_x: grid.origin.x,
          max_x: grid.origin.x + grid.width * grid.cell,
          min_y: grid.origin.y,
          max_y: grid.origin.y + grid.height * grid.cell,
        }
      : bounds;
    const area = (box.max_x - box.min_x) * (box.max_y - box.min_y);
    this.lattice = new Lattice(box, grid?.cell ?? Math.max(FINEST_CELL_M, Math.sqrt(area / MOST_CELLS)));
    this.reach = body.radius_m + COMFORT_M;
    this.room = new Float32Array(this.lattice.size).fill(this.reach);
    this.seen = new Uint8Array(this.lattice.size);
    if (grid === undefined) for (const point of edgesOf(bounds).flatMap(pointsAlong)) this.stamp(point, 0);
  }

  absorb(scene: Scene): void {
    const { scan, grid, pose, people } = scene;
    if (grid !== undefined) this.absorbGrid(grid);
    if (scan === undefined) return;
    markSeen(this.lattice, this.seen, pose, scene.body.radius_m, scan);
    const isOnPerson = (point: Point): boolean => people.some((one) => distance(one, point) < one.radius + 0.06);
    const hits = scan.beams
      .filter(({ hit }) => hit)
      .map((beam) => advance(pose, pose.rotation + beam.bearing, beam.distance))
      .filter((point) => !isOnPerson(point));
    for (const point of hits) this.stamp(point, BEAM_SPREAD * distance(pose, point));
    const isNear = (point: Point): boolean => distance(pose, point) < scan.range;
    const lost = scan.fov < 6.28 ? this.points.filter((point) => distance(pose, point) < 1).slice(0, 300) : [];
    this.mapped ??= this.absorbMap(scene);
    this.points = [...hits, ...lost, ...this.mapped.filter(isNear)];
  }

  private absorbMap({ walls, obstacles }: Scene): Point[] {
    const rims = obstacles.flatMap((disc) => {
      const length = Math.ceil((2 * Math.PI * disc.radius) / OUTLINE_SPACING_M);
      return Array.from({ length }, (_, index) => advance(disc, (2 * Math.PI * index) / length, disc.radius));
    });
    const points = [...walls.flatMap(pointsAlong), ...rims];
    for (const point of points) this.stamp(point, 0);
    return points;
  }

  private absorbGrid({ origin, cell, width, letters }: NonNullable<Scene['grid']>): void {
    for (const [index, letter] of [...letters].entries()) {
      const corner = { x: origin.x + (index % width) * cell, y: origin.y + Math.floor(index / width) * cell };
      if ('FEOW'.includes(letter)) this.seen[this.lattice.cellAt(corner)] = 1;
      if (letter !== 'O' && letter !== 'W') continue;
      // The robot's own cells are half the size, and the first is centred on the corner.
      const centre = { x: corner.x + cell / 4, y: corner.y + cell / 4 };
      this.points.push(centre);
      this.stamp(centre, 0);
    }
  }

  /** `doubt` is the point's possible position error. An uncertain point must not block a doorway. */
  private stamp(point: Point, doubt: number): void {
    const { lattice, room } = this;
    const { left, right, bottom, top } = lattice.spanOf(squareAround(point, this.reach));
    for (let row = bottom; row <= top; row++) {
      for (let column = left, cell = row * lattice.width + left; column <= right; column++, cell++) {
        const away = norm(lattice.x(column) - point.x, lattice.y(row) - point.y) + doubt;
        if (away < (room[cell] as number)) room[cell] = away;
      }
    }
  }
}

function pointsAlong({ x1, y1, x2, y2 }: Wall): Point[] {
  const [from, to] = [
    { x: x1, y: y1 },
    { x: x2, y: y2 },
  ];
  const parts = Math.max(1, Math.ceil(distance(from, to) / OUTLINE_SPACING_M));
  return Array.from({ length: parts + 1 }, (_, part) =>
    advance(from, bearing(from, to), (part * distance(from, to)) / parts),
  );
}
