import type { Point } from '@rehearse/core';
import type { Person } from './people.js';
import { isSolidAt, outlineOf, type Raster } from './raster.js';
import {
  advance,
  type Bounds,
  bearing,
  boxAround,
  contains,
  type Disc,
  distance,
  distanceBetweenSegments,
  distanceToSegment,
  edgesOf,
  type Solids,
  segment,
  squareAround,
  type Wall,
} from './shapes.js';
import { SpatialHash } from './spatial-hash.js';

/** A landmark. It is not solid. */
export interface Beacon extends Point {
  name: string;
  color?: string;
}

/** A named rectangle of floor. */
export interface Zone extends Bounds {
  name: string;
  color?: string;
}

/** The bounds are walls too. */
export interface World {
  bounds: Bounds;
  walls: Wall[];
  obstacles: Disc[];
  beacons: Beacon[];
  zones?: Zone[];
  people?: Person[];
  raster?: Raster;
}

const MOST_BUCKETS_A_SIDE = 256;
/** A point on a wall is in sight from both sides. */
const SIGHT_SLACK_M = 0.001;

/** The true geometry of a world, for exact queries. */
export class WorldGeometry implements Solids {
  readonly walls: Wall[];
  readonly obstacles: Disc[];
  private readonly wallBuckets: SpatialHash<Wall>;
  private readonly obstacleBuckets: SpatialHash<Disc>;

  constructor(readonly world: World) {
    const { bounds, raster } = world;
    this.walls = [...edgesOf(bounds), ...world.walls, ...(raster ? outlineOf(raster) : [])];
    this.obstacles = world.obstacles;
    const size = Math.max(1, Math.max(bounds.max_x - bounds.min_x, bounds.max_y - bounds.min_y) / MOST_BUCKETS_A_SIDE);
    this.wallBuckets = new SpatialHash(bounds, size);
    this.obstacleBuckets = new SpatialHash(bounds, size);
    for (const wall of this.walls) this.wallBuckets.add(boxAround(wall, 0), wall);
    for (const disc of this.obstacles) this.obstacleBuckets.add(squareAround(disc, disc.radius), disc);
  }

  /** All that lies in the box, and some that lies near it. */
  near(box: Bounds): Solids {
    return { walls: eachOnce(this.wallBuckets.touching(box)), obstacles: eachOnce(this.obstacleBuckets.touching(box)) };
  }

  /** The least distance from the straight line to anything solid, or `reach` if that is less. */
  clearanceAlong(from: Point, to: Point, reach: number): number {
    const line = segment(from, to);
    const { walls, obstacles } = this.near(boxAround(line, reach));
    let least = reach;
    for (const wall of walls) least = Math.min(least, distanceBetweenSegments(line, wall));
    for (const disc of obstacles) least = Math.min(least, distanceToSegment(disc.x, disc.y, line) - disc.radius);
    return Math.max(0, least);
  }

  inSight(from: Point, to: Point): boolean {
    const end = advance(from, bearing(from, to), Math.max(0, distance(from, to) - SIGHT_SLACK_M));
    return this.clearanceAlong(from, end, SIGHT_SLACK_M) > 1e-9;
  }

  isSolid(point: Point): boolean {
    const { bounds, raster } = this.world;
    if (!contains(bounds, point) || (raster !== undefined && isSolidAt(raster, point.x, point.y))) return true;
    return this.near(squareAround(point, 0)).obstacles.some((disc) => distance(disc, point) < disc.radius);
  }
}

function eachOnce<Item>(lists: readonly Item[][]): Item[] {
  const items = new Set<Item>();
  for (const list of lists) for (const item of list) items.add(item);
  return [...items];
}

const geometries = new WeakMap<World, WorldGeometry>();

/** Built once for each world, since many cases may share a large map. */
export function geometryOf(world: World): WorldGeometry {
  const geometry = geometries.get(world) ?? new WorldGeometry(world);
  geometries.set(world, geometry);
  return geometry;
}
