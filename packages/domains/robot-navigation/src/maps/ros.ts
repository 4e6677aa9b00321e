import type { LoadContext, Located } from '@rehearse/core';
import { parse, sourceOf } from '@rehearse/corpus';
import { z } from 'zod';
import { readImage } from './image.js';
import { type MapFile, rasterMap } from './map-file.js';

const share = z.number().min(0).max(1);

/** A saved map marks unknown cells with this grey. Nav2 saves a `free_thresh` of 0.25, which would make them floor. */
const UNKNOWN_OCCUPANCY = (255 - 205) / 255;

/** Not strict: other tools keep keys of their own in this file. */
const rosSchema = z
  .object({
    image: z.string().min(1),
    resolution: z.number().min(0.001).max(100),
    // Some mappers write "-nan" for the yaw.
    origin: z.tuple([z.number(), z.number()], z.unknown()),
    negate: z.boolean().default(false),
    occupied_thresh: share,
    free_thresh: share,
    mode: z.enum(['trinary', 'scale', 'raw']).default('trinary'),
  })
  .refine((map) => map.free_thresh <= map.occupied_thresh, {
    path: ['free_thresh'],
    error: 'must not be above occupied_thresh',
  });

/** A ROS map_server map. Only free cells are floor: a robot may not count on what the map calls unknown. */
export function readRosMap(document: Located, context: LoadContext): MapFile | undefined {
  const map = parse(rosSchema, document, context);
  const found = map && context.readBytes(map.image, sourceOf(document, 'image'));
  if (map === undefined || found === undefined) return undefined;
  const [x, y, yaw] = map.origin;
  if (typeof yaw === 'number' && Math.abs(yaw) > 1e-6)
    context.warn({ ...sourceOf(document, 'origin'), message: "the origin's yaw is ignored, so the map is not turned" });

  const { width, height, shadeAt } = readImage(found.bytes, found.file);
  const occupancyOf = (shade: number): number =>
    map.mode === 'raw' ? Math.round(shade * 255) / 100 : map.negate ? shade : 1 - shade;
  const free = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const occupancy = occupancyOf(shadeAt(row * width + column));
      const isUnknown = map.mode === 'trinary' && Math.abs(occupancy - UNKNOWN_OCCUPANCY) < 1.5 / 255;
      const isFree = !isUnknown && occupancy <= map.free_thresh + 1e-9 && occupancy < map.occupied_thresh;
      if (isFree) free[(height - 1 - row) * width + column] = 1;
    }
  }
  return rasterMap({ origin: { x, y }, resolution: map.resolution, width, height, free }, true);
}
