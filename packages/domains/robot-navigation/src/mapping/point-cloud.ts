import type { Point } from '@rehearse/core';
import { type Bounds, boxAround, distance, distanceToSegment, segment, squareAround } from '../geometry/shapes.js';
import { SpatialHash } from '../geometry/spatial-hash.js';

const BUCKET_M = 0.25;
/** Points closer together than this are one point. It must stay below the safety margin. */
const GRAIN_M = 0.003;

/** The exact places where beams ended. Cells are too coarse to steer through a tight gap by. */
export class PointCloud {
  private readonly buckets: SpatialHash<Point>;
  private readonly taken = new Set<number>();
  private readonly grainsARow: number;

  constructor(private readonly bounds: Bounds) {
    this.buckets = new SpatialHash(bounds, BUCKET_M);
    this.grainsARow = Math.ceil((bounds.max_x - bounds.min_x) / GRAIN_M) * 2;
  }

  /** False when the point was known already. */
  add(point: Point): boolean {
    const key = this.keyOf(point);
    if (this.taken.has(key)) return false;
    this.taken.add(key);
    this.buckets.add(squareAround(point, 0), point);
    return true;
  }

  /** All the points in the box, and some near it. */
  near(box: Bounds): Point[] {
    return this.buckets.touching(box).flat();
  }

  remove(box: Bounds, isGone: (point: Point) => boolean): Point[] {
    const removed: Point[] = [];
    for (const bucket of this.buckets.touching(box)) {
      let kept = 0;
      for (const point of bucket) {
        if (isGone(point)) removed.push(point);
        else bucket[kept++] = point;
      }
      bucket.length = kept;
    }
    for (const point of removed) this.taken.delete(this.keyOf(point));
    return removed;
  }

  /** Whether the line keeps this clearance. For a point that is already closer, the line must only not approach it. */
  isClear(from: Point, to: Point, room: number): boolean {
    const line = segment(from, to);
    for (const bucket of this.buckets.touching(boxAround(line, room))) {
      for (const point of bucket) {
        const gap = distanceToSegment(point.x, point.y, line);
        if (gap < room && gap < distance(from, point) - 1e-9) return false;
      }
    }
    return true;
  }

  private keyOf({ x, y }: Point): number {
    const { min_x, min_y } = this.bounds;
    return Math.round((y - min_y) / GRAIN_M) * this.grainsARow + Math.round((x - min_x) / GRAIN_M);
  }
}
