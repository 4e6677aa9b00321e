import { createRandom, InputError, round } from '@rehearse/core';
import { locate, parseOrThrow } from '@rehearse/corpus';
import type { Arena, ArenaCase } from '../arena/arena.js';
import { buildArena, robotOf } from '../arena/build.js';
import { ARENA_KINDS, caseSchema, generateSchema, type ParsedCase } from '../arena/schema.js';
import { geometryOf, type World } from '../geometry/world.js';
import { type ArenaKind, LAYOUTS } from './layouts.js';

/** What the generated arenas have in common, spelt as in a case. */
export type SharedKeys = Omit<ArenaCase, 'name' | 'reason' | 'world' | 'start_pose' | 'start_poses' | 'goal'>;

export interface GenerateOptions {
  seed?: number;
  /** The default depends on the seed, and takes each kind in turn. */
  kind?: ArenaKind;
  /** The side of the square world. The default is between 5 and 7 m. */
  sizeM?: number;
  /** The width of every door and gap. */
  gapM?: number;
  case?: SharedKeys;
}

const MOST_DRAWS = 100;
/** Beside the robot at the start and the goal. */
const END_ROOM_M = 0.05;

/** The same options give the same arena on every machine. It is proved solvable, unless the case expects otherwise. */
export function generateArena(options: GenerateOptions = {}): Arena {
  const { seed, kind, sizeM: size_m, gapM: gap_m } = options;
  const source = { file: 'generateArena' };
  const recipe = parseOrThrow(generateSchema, locate({ seed, kind, size_m, gap_m }, source));
  return drawArena(recipe, parseOrThrow(caseSchema, locate(options.case ?? {}, source)));
}

/** Generates layouts from the seed until one is reachable or unreachable as the case expects. */
export function drawArena(
  { seed, kind: given, size_m, gap_m }: Omit<NonNullable<ParsedCase['generate']>, 'count' | 'shrink'>,
  shared: ParsedCase,
): Arena {
  const kind = given ?? (ARENA_KINDS[seed % ARENA_KINDS.length] as ArenaKind);
  const random = createRandom('arena', kind, seed);
  const half = (size_m ?? random.integer(5, 7)) / 2;
  const robot = robotOf(shared);
  if ('key' in robot) throw new InputError(robot);
  const room = robot.radius_m + END_ROOM_M;
  let cause = 'there is no room for the robot';
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const { walls, obstacles, start, goal } = LAYOUTS[kind]({ random, half, gap: gap_m });
    const world: World = {
      bounds: { min_x: -half, max_x: half, min_y: -half, max_y: half },
      walls,
      obstacles,
      beacons: [],
    };
    if ([start, goal].some((end) => geometryOf(world).clearanceAlong(end, end, room) < room)) continue;
    const name = `${shared.name ?? kind} ${seed}`;
    const start_pose = { ...start, rotation: round((random.next() * 2 - 1) * Math.PI, 2) };
    const arena = buildArena({ ...shared, name, start_pose, goal }, { world });
    if ('key' in arena) cause = arena.message;
    else if (arena.proof.doubt !== undefined) cause = arena.proof.doubt;
    else return arena;
  }
  throw new InputError(`no ${kind} arena could be made from seed ${seed}: ${cause}`);
}
