import { type Point, round } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { buildArena } from '../arena/build.js';
import { givenGoalOf } from '../arena/task.js';
import { type Bounds, distance, type Wall } from '../geometry/shapes.js';
import type { World } from '../geometry/world.js';
import { failuresOf, resultOf } from '../judge/result.js';
import { navigate, type Policy, type Run, type RunOptions } from '../play/navigate.js';
import { keysOf } from './write-case.js';

export interface ShrinkOptions extends Pick<RunOptions, 'seed' | 'timeoutMs' | 'signal'> {
  /** The most runs to spend. The default is 200. */
  maxRuns?: number;
}

type Change = Partial<Pick<Arena, 'world' | 'goal'>>;

const TRIM_M = 0.5;
/** A goal must stay this far beyond its tolerance, or a robot would arrive without moving. */
const LEAST_TRIP_M = 0.5;

/**
 * Removes walls, obstacles, people, zones, floor and distance while the arena stays valid and fails the same check.
 * Unless `maxRuns` is reached, the result is minimal for those changes. Returns undefined if the arena passes.
 */
export async function shrinkArena(
  arena: Arena,
  policy: Policy,
  options: ShrinkOptions = {},
): Promise<Arena | undefined> {
  return shrinkWith(arena, (tried) => navigate(tried, policy, options), options.maxRuns);
}

export async function shrinkWith(
  arena: Arena,
  play: (tried: Arena) => Promise<Run>,
  maxRuns: number = 200,
): Promise<Arena | undefined> {
  const failures = async (tried: Arena): Promise<string[]> =>
    failuresOf(resultOf(tried, await play(tried))).map(({ name }) => name);
  const [failure] = await failures(arena);
  if (failure === undefined) return undefined;

  let runsLeft = maxRuns - 1;
  const smallerThan = async (current: Arena): Promise<Arena | undefined> => {
    for (const change of changesTo(current)) {
      const tried = rebuilt({ ...current, ...change });
      if (tried === undefined) continue;
      if (runsLeft-- <= 0) break;
      if ((await failures(tried)).includes(failure)) return tried;
    }
    return undefined;
  };
  let smallest = arena;
  for (let next = await smallerThan(arena); next !== undefined; next = await smallerThan(next)) smallest = next;
  return smallest;
}

function rebuilt(changed: Arena): Arena | undefined {
  const arena = buildArena(keysOf(changed), changed);
  return 'key' in arena || arena.proof.doubt !== undefined ? undefined : arena;
}

/** The largest changes first. */
function* changesTo(arena: Arena): Generator<Change> {
  const { world, goal, starts, criteria } = arena;
  for (const obstacles of withPartsRemoved(world.obstacles)) yield { world: { ...world, obstacles } };
  for (const walls of withPartsRemoved(world.walls)) yield { world: { ...world, walls } };
  for (const people of withPartsRemoved(world.people ?? []))
    yield { world: { ...world, people: people.length > 0 ? people : undefined } };
  // A goal in words may refer to any zone or landmark, so none can be removed.
  const isInWords = goal !== null && givenGoalOf(arena) === null;
  for (const beacons of withPartsRemoved(isInWords ? [] : world.beacons)) yield { world: { ...world, beacons } };
  for (const zones of withPartsRemoved(isInWords ? [] : (world.zones ?? [])))
    yield { world: { ...world, zones: zones.length > 0 ? zones : undefined } };
  for (const start of isInWords ? [] : starts) {
    const nearer = goal && { ...goal, x: round((goal.x + start.x) / 2, 2), y: round((goal.y + start.y) / 2, 2) };
    if (nearer && isFarFrom(starts, nearer, criteria.goal_tolerance_m + LEAST_TRIP_M)) yield { goal: nearer };
  }
  for (const metres of [4 * TRIM_M, TRIM_M]) {
    for (const side of ['min_x', 'max_x', 'min_y', 'max_y'] as const) {
      const bounds = {
        ...world.bounds,
        [side]: round(world.bounds[side] + (side.startsWith('min') ? metres : -metres), 3),
      };
      if (bounds.min_x < bounds.max_x && bounds.min_y < bounds.max_y) yield { world: cropped(world, bounds) };
    }
  }
}

function isFarFrom(starts: readonly Point[], point: Point, metres: number): boolean {
  return starts.every((start) => distance(start, point) >= metres);
}

/** Without all of it, then without each half, each quarter, and so on down to each item. */
function* withPartsRemoved<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let size = items.length; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let first = 0; first < items.length; first += size) yield items.toSpliced(first, size);
  }
}

/** Horizontal and vertical walls are cut to the new bounds. Anything wholly outside is removed in a later step. */
function cropped(world: World, bounds: Bounds): World {
  const x = (value: number): number => Math.max(bounds.min_x, Math.min(bounds.max_x, value));
  const y = (value: number): number => Math.max(bounds.min_y, Math.min(bounds.max_y, value));
  const cut = (wall: Wall): Wall =>
    wall.x1 === wall.x2 || wall.y1 === wall.y2
      ? { x1: x(wall.x1), y1: y(wall.y1), x2: x(wall.x2), y2: y(wall.y2) }
      : wall;
  return { ...world, bounds, walls: world.walls.map(cut) };
}
