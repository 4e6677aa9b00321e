import { aliased, text } from '@rehearse/corpus';
import { z } from 'zod';
import type { Bounds } from '../geometry/shapes.js';
import type { World } from '../geometry/world.js';
import { COLOUR_NAMES } from '../pictures/colours.js';

export const MAX_SHAPES = 20_000;
const MAX_ZONES = 100;
const MAX_PEOPLE = 50;
const MAX_PATH_POINTS = 100;

export const coordinate: z.ZodNumber = z.number().min(-100_000).max(100_000);
export const position = { x: coordinate, y: coordinate };

export const placeName: z.ZodString = z.string().trim().min(1).max(100);

const box = { min_x: coordinate, max_x: coordinate, min_y: coordinate, max_y: coordinate };
const BOX_ALIASES = { minX: 'min_x', maxX: 'max_x', minY: 'min_y', maxY: 'max_y' };

function ordered<Box extends Bounds>(schema: z.ZodType<Box>): z.ZodType<Box> {
  return schema
    .refine(({ min_x, max_x }) => min_x < max_x, { path: ['max_x'], error: 'must be more than min_x' })
    .refine(({ min_y, max_y }) => min_y < max_y, { path: ['max_y'], error: 'must be more than min_y' });
}

const boundsSchema = ordered(aliased(z.strictObject(box), BOX_ALIASES));

const zoneSchema = ordered(
  aliased(z.strictObject({ name: placeName, ...box, color: z.enum(COLOUR_NAMES).optional() }), {
    ...BOX_ALIASES,
    colour: 'color',
  }),
);

const beaconSchema = aliased(
  z.strictObject({
    ...position,
    name: text.optional(),
    id: text.optional(),
    color: text.optional(),
    active: z.boolean().default(true),
  }),
  { colour: 'color' },
);

const personSchema = z.strictObject({
  name: placeName.optional(),
  path: z
    .array(z.union([z.tuple([coordinate, coordinate]), z.strictObject(position)]))
    .min(1)
    .max(MAX_PATH_POINTS)
    .describe('Walked back and forth. With one point, the person stands still.'),
  step_m: z.number().min(0).max(5).default(0.1).describe('Metres a cycle.'),
  radius: z.number().min(0.01).max(2).default(0.25),
});

const listOf = <Item extends z.ZodType>(
  item: Item,
  most: number = MAX_SHAPES,
): z.ZodOptional<z.ZodNullable<z.ZodArray<Item>>> => z.array(item).max(most).nullish();

const contents = {
  walls: listOf(z.strictObject({ x1: coordinate, y1: coordinate, x2: coordinate, y2: coordinate })),
  obstacles: listOf(z.strictObject({ ...position, radius: z.number().positive().max(1000) })),
  beacons: listOf(beaconSchema).describe('Landmarks. The prompt lists those seen, and seeing one cancels drift.'),
  zones: listOf(zoneSchema, MAX_ZONES).describe('Named rectangles of floor, for avoid, visit and the goal.'),
  people: listOf(personSchema, MAX_PEOPLE),
  lines: listOf(z.unknown()).describe('Paint on the floor. It is not solid, and no sensor sees it.'),
};
const WORLD_ALIASES = { landmarks: 'beacons' };

type Contents = Omit<World, 'bounds' | 'raster'>;

/** A map file, and what the case adds to it. */
export interface MapReference {
  map: string;
  resolution_m?: number;
  added?: Contents;
}

function contentsOf({ walls, obstacles, beacons, zones, people }: z.output<z.ZodObject<typeof contents>>): Contents {
  const walkers = (people ?? []).map(({ name, path, step_m, radius }, index, { length }) => ({
    name: name ?? (length === 1 ? 'person' : `person ${index + 1}`),
    path: path.map((point) => (Array.isArray(point) ? { x: point[0], y: point[1] } : point)),
    step_m,
    radius,
  }));
  return {
    walls: walls ?? [],
    obstacles: obstacles ?? [],
    beacons: (beacons ?? [])
      .filter((beacon) => beacon.active)
      .map(({ x, y, name, id, color }, index) => ({
        x,
        y,
        name: name ?? id ?? color ?? `b${index + 1}`,
        ...(color !== undefined && { color }),
      })),
    ...(zones?.length && { zones }),
    ...(walkers.length > 0 && { people: walkers }),
  };
}

export const worldSchema: z.ZodType<World> = aliased(
  z.strictObject({ bounds: boundsSchema, ...contents }),
  WORLD_ALIASES,
).transform((world) => ({ bounds: world.bounds, ...contentsOf(world) }));

/** One object rather than a union of the two forms, so that mistakes in either get precise errors. */
export const caseWorldSchema: z.ZodType<World | MapReference> = aliased(
  z.strictObject({
    bounds: boundsSchema.optional().describe('The outer walls.'),
    map: text.optional().describe('The path of a map, in place of bounds.'),
    resolution_m: z.number().min(0.01).max(100).optional(),
    ...contents,
  }),
  WORLD_ALIASES,
)
  .refine(({ bounds, map }) => bounds !== undefined || map !== undefined, 'needs bounds, or the path of a map')
  .refine(({ bounds, map }) => bounds === undefined || map === undefined, 'has both bounds and a map')
  .refine(({ map, resolution_m }) => map !== undefined || resolution_m === undefined, 'has resolution_m and no map')
  .transform(({ bounds, map = '', resolution_m, ...rest }): World | MapReference => {
    if (bounds !== undefined) return { bounds, ...contentsOf(rest) };
    return { map, resolution_m, added: Object.keys(rest).length > 0 ? contentsOf(rest) : undefined };
  });
