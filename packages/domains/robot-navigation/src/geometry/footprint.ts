import type { Point, Pose } from '@rehearse/core';
import {
  type Bounds,
  contains,
  distance,
  distanceToSegment,
  edgesOf,
  norm,
  type Solids,
  segment,
  type Wall,
} from './shapes.js';

/** A disc, or a rectangle whose length lies along the heading. For a rectangle, the radius reaches its corners. */
export interface Outline {
  radius_m: number;
  length_m?: number;
  width_m?: number;
}

/** The gap reported for an overlap whose depth is not computed. */
const OVERLAP = -0.001;

/** Measures the gap between a robot's body and other things. A negative gap is an overlap. */
export class Footprint {
  readonly isDisc: boolean;
  /** The radius of the smallest disc that contains the body. `innerRadius` is that of the largest disc inside it. */
  readonly outerRadius: number;
  readonly innerRadius: number;
  private readonly halfLength: number;
  private readonly halfWidth: number;

  constructor({ radius_m, length_m, width_m }: Outline) {
    this.isDisc = length_m === undefined || width_m === undefined;
    this.halfLength = (length_m ?? 0) / 2;
    this.halfWidth = (width_m ?? 0) / 2;
    this.outerRadius = radius_m;
    this.innerRadius = this.isDisc ? radius_m : Math.min(this.halfLength, this.halfWidth);
  }

  gapToPoint(pose: Pose, point: Point): number {
    return this.isDisc ? distance(pose, point) - this.outerRadius : this.gapToLocal(seenFrom(pose, point));
  }

  gapToWall(pose: Pose, wall: Wall): number {
    if (this.isDisc) return distanceToSegment(pose.x, pose.y, wall) - this.outerRadius;
    const { halfLength: x, halfWidth: y } = this;
    const [from, to] = [seenFrom(pose, { x: wall.x1, y: wall.y1 }), seenFrom(pose, { x: wall.x2, y: wall.y2 })];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    // Separating axis test: the rectangle's two axes, and the wall's normal.
    const isParted =
      Math.abs(from.x + to.x) - Math.abs(dx) >= 2 * x - 1e-9 ||
      Math.abs(from.y + to.y) - Math.abs(dy) >= 2 * y - 1e-9 ||
      Math.abs(from.x * dy - from.y * dx) > x * Math.abs(dy) + y * Math.abs(dx);
    if (!isParted) return OVERLAP;
    const line = segment(from, to);
    return Math.min(
      this.gapToLocal(from),
      this.gapToLocal(to),
      distanceToSegment(x, y, line),
      distanceToSegment(x, -y, line),
      distanceToSegment(-x, y, line),
      distanceToSegment(-x, -y, line),
    );
  }

  /** The gap to the nearest of them, or `reach` if that is less. */
  gapToSolids(pose: Pose, { walls, obstacles }: Solids, reach: number): number {
    let least = reach;
    for (const wall of walls) least = Math.min(least, this.gapToWall(pose, wall));
    for (const disc of obstacles) least = Math.min(least, this.gapToPoint(pose, disc) - disc.radius);
    return least;
  }

  gapToArea(pose: Pose, area: Bounds): number {
    return contains(area, pose) ? OVERLAP : Math.min(...edgesOf(area).map((edge) => this.gapToWall(pose, edge)));
  }

  /** The gap to another robot with the same body. */
  gapToTwin(pose: Pose, other: Pose): number {
    const betweenCores = distance(pose, other) - 2 * this.innerRadius;
    if (this.isDisc || betweenCores < 0) return betweenCores;
    const corners = this.cornersAt(other);
    const sides = corners.map((corner, index) => segment(corner, corners[(index + 1) % 4] as Point));
    return Math.min(...sides.map((side) => this.gapToWall(pose, side)));
  }

  cornersAt({ x, y, rotation }: Pose): Point[] {
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const corner = (ahead: number, left: number): Point => ({
      x: x + ahead * cos - left * sin,
      y: y + ahead * sin + left * cos,
    });
    const { halfLength: ahead, halfWidth: left } = this;
    return [corner(ahead, left), corner(-ahead, left), corner(-ahead, -left), corner(ahead, -left)];
  }

  private gapToLocal({ x, y }: Point): number {
    const [ahead, aside] = [Math.abs(x) - this.halfLength, Math.abs(y) - this.halfWidth];
    return ahead > 0 && aside > 0 ? norm(ahead, aside) : Math.max(ahead, aside);
  }
}

/** In the robot's frame: x is ahead and y is to the left. */
export function seenFrom(pose: Pose, point: Point): Point {
  const [dx, dy] = [point.x - pose.x, point.y - pose.y];
  const [cos, sin] = [Math.cos(pose.rotation), Math.sin(pose.rotation)];
  return { x: dx * cos + dy * sin, y: dy * cos - dx * sin };
}
