import { InputError, type Point, type Pose } from '@rehearse/core';
import { floorBounds, type Raster } from '../geometry/raster.js';
import type { World } from '../geometry/world.js';
import { type GridMap, MAX_GRID_SIDE } from '../grid/shortest-path.js';

export interface LoadedMap extends GridMap {
  /** Metres a cell. */
  readonly resolution: number;
  /** The centre of a cell, in the metres that a case uses. */
  toWorld(cell: readonly number[]): Point;
}

/** What a map file says, whatever its format. */
export interface MapFile {
  world: World;
  grid(): LoadedMap;
  /** Some formats bring a task of their own, which a case may replace. */
  task?: { start: Pose; goal: Point; goalToleranceM: number };
}

const MAX_MAP_CELLS = 4096 * 4096;

/** Called with the header's figures, before anything of that size is made. */
export function assertMapSize(width: number, height: number, file: string): void {
  if (width < 1 || height < 1) throw new InputError({ file, message: `the map is ${width} by ${height} cells` });
  if (width * height <= MAX_MAP_CELLS && Math.max(width, height) <= MAX_GRID_SIDE) return;
  throw new InputError({
    file,
    message:
      `the map is ${width} by ${height} cells, ` +
      `and the limit is ${MAX_MAP_CELLS} cells and ${MAX_GRID_SIDE} a side`,
    remedy: 'crop it or scale it down',
  });
}

/** `flipped` says that the grid's first row is the one with the greatest y, as in a picture. */
export function gridOf(raster: Raster, flipped: boolean): LoadedMap {
  const { width, height, resolution, origin, free } = raster;
  const rowOf = (y: number): number => (flipped ? height - 1 - y : y);
  return {
    width,
    height,
    resolution,
    isFree: (x: number, y: number): boolean => x >= 0 && x < width && free[rowOf(y) * width + x] === 1,
    toWorld: ([x = 0, y = 0]: readonly number[]): Point => ({
      x: origin.x + (x + 0.5) * resolution,
      y: origin.y + (rowOf(y) + 0.5) * resolution,
    }),
  };
}

export function rasterMap(raster: Raster, flipped: boolean): MapFile {
  const { origin, resolution, width, height } = raster;
  const bounds = floorBounds(raster) ?? {
    min_x: origin.x,
    max_x: origin.x + width * resolution,
    min_y: origin.y,
    max_y: origin.y + height * resolution,
  };
  return {
    world: { bounds, walls: [], obstacles: [], beacons: [], raster },
    grid: (): LoadedMap => gridOf(raster, flipped),
  };
}
