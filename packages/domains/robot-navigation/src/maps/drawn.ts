import type { LoadContext, Located } from '@rehearse/core';
import { parse } from '@rehearse/corpus';
import { z } from 'zod';
import { coordinate, MAX_SHAPES, worldSchema } from '../arena/world-schema.js';
import { type Bounds, boundsOf, boxAround, distanceToSegment, norm, squareAround } from '../geometry/shapes.js';
import type { World } from '../geometry/world.js';
import { assertMapSize, gridOf, type LoadedMap, type MapFile } from './map-file.js';

const DRAWN_RESOLUTION_M = 0.05;
const BARN_GOAL_TOLERANCE_M = 1;

const barnSchema = z.object({
  start: z.object({ x: coordinate, y: coordinate, yaw: z.number() }),
  goal: z.object({ x: coordinate, y: coordinate }),
  cylinderRadiusM: z.number().min(0.005).max(100),
  cylinders: z
    .array(z.tuple([coordinate, coordinate]))
    .min(1)
    .max(MAX_SHAPES),
});

/** A BARN world as JSON: cylinders on a lattice, with a start and a goal. */
export function readBarn(document: Located, context: LoadContext): MapFile | undefined {
  const barn = parse(barnSchema, document, context);
  if (barn === undefined) return undefined;
  const { start, goal, cylinderRadiusM: radius } = barn;
  const obstacles = barn.cylinders.map(([x, y]) => ({ x, y, radius }));
  const [field, ends] = [boundsOf(obstacles, radius), boundsOf([start, goal], BARN_GOAL_TOLERANCE_M)];
  // Widened by whole cylinders, so that each cylinder stays one cell of the grid.
  const beyond = (metres: number): number => Math.ceil(Math.max(0, metres) / (2 * radius)) * 2 * radius;
  const bounds = {
    min_x: field.min_x - beyond(field.min_x - ends.min_x),
    max_x: field.max_x + beyond(ends.max_x - field.max_x),
    min_y: field.min_y - beyond(field.min_y - ends.min_y),
    max_y: field.max_y + beyond(ends.max_y - field.max_y),
  };
  const world = { bounds, walls: [], obstacles, beacons: [] };
  return {
    world,
    grid: (): LoadedMap => rasterise(world, 2 * radius, document.file),
    task: { start: { x: start.x, y: start.y, rotation: start.yaw }, goal, goalToleranceM: BARN_GOAL_TOLERANCE_M },
  };
}

/** A file that holds what a case's `world` would. */
export function readWorldFile(document: Located, context: LoadContext): MapFile | undefined {
  const world = parse(worldSchema, document, context);
  return world && { world, grid: (): LoadedMap => rasterise(world, DRAWN_RESOLUTION_M, document.file) };
}

/** A cell is solid when a wall or an obstacle comes within half a cell of its centre. */
function rasterise(world: World, resolution: number, file: string): LoadedMap {
  const { min_x, max_x, min_y, max_y } = world.bounds;
  const width = Math.round((max_x - min_x) / resolution);
  const height = Math.round((max_y - min_y) / resolution);
  assertMapSize(width, height, file);
  const free = new Uint8Array(width * height).fill(1);
  const raster = { origin: { x: min_x, y: min_y }, resolution, width, height, free };
  const block = (box: Bounds, isSolid: (x: number, y: number) => boolean): void => {
    const indexOf = (offset: number): number => Math.max(0, Math.floor(offset / resolution));
    for (let row = indexOf(box.min_y - min_y); row <= Math.min(height - 1, indexOf(box.max_y - min_y)); row++) {
      for (let column = indexOf(box.min_x - min_x); column <= Math.min(width - 1, indexOf(box.max_x - min_x)); column++)
        if (isSolid(min_x + (column + 0.5) * resolution, min_y + (row + 0.5) * resolution))
          free[row * width + column] = 0;
    }
  };
  // A wall on the line between two cells blocks both. A disc that only touches a cell does not block it.
  for (const wall of world.walls)
    block(boxAround(wall, resolution), (x, y) => distanceToSegment(x, y, wall) < resolution * 0.51);
  for (const disc of world.obstacles)
    block(squareAround(disc, disc.radius), (x, y) => norm(x - disc.x, y - disc.y) < disc.radius + resolution * 0.49);
  return gridOf(raster, true);
}
