import { type Pose, round } from '@rehearse/core';
import { norm } from '../geometry/shapes.js';
import type { MapFile } from '../maps/map-file.js';
import type { Arena, Goal, Sensor } from './arena.js';
import { prove } from './proof.js';
import { refusalOf, show } from './refusals.js';
import { MAX_CYCLES, type ParsedCase } from './schema.js';
import { findSolution } from './solution-search.js';
import { goalOf, hasScene, type Refusal, taskOf, type UnprovedArena } from './task.js';

const DEFAULT_ROBOT: Arena['robot'] = { radius_m: 0.15, step_m: 0.3 };
const DEFAULT_TOLERANCE_M = 0.3;
const LEAST_DEFAULT_CYCLES = 200;
/** The default budget is this many times what a robot that knew the way would need. */
const DETOUR_ALLOWANCE = 6;
/** The spare room that a path needs on each side, in standard deviations of the sensor's noise. */
const NOISE_ALLOWANCE = 2;

const SENSORS: Record<Sensor['kind'], Sensor> = {
  range: { kind: 'range', range_m: 2, fov_deg: 360, noise_m: 0, drift: 0 },
  camera: { kind: 'camera', range_m: 3, fov_deg: 60, noise_m: 0, drift: 0 },
};

/** Fills in the defaults, and proves that the case can be passed. */
export function buildArena(parsed: ParsedCase, map: Pick<MapFile, 'world' | 'task'>): Arena | Refusal {
  const draft = draftOf(parsed, map);
  if ('key' in draft) return draft;
  const proved = refusalOf(draft) ?? withProof(draft);
  if ('key' in proved) return proved;
  if (parsed.criteria?.max_cycles === undefined) return withDoubt(withDefaultBudget(proved));
  return faultOfBudget(proved) ?? withDoubt(proved);
}

function draftOf(parsed: ParsedCase, { world, task }: Pick<MapFile, 'world' | 'task'>): UnprovedArena | Refusal {
  if (parsed.start_pose && parsed.start_poses)
    return { key: 'start_poses', message: 'the case has start_pose and start_poses', remedy: 'keep one of them' };
  const start = parsed.start_pose ?? task?.start;
  const starts = parsed.start_poses ?? (start ? [start] : []);
  const goal = parsed.goal === undefined && task ? task.goal : goalOf(parsed, world);
  if (goal !== null && 'key' in goal) return goal;
  const robot = robotOf(parsed);
  if ('key' in robot) return robot;
  const draft: UnprovedArena = {
    name: parsed.name ?? defaultName(starts, goal),
    world,
    starts,
    goal,
    expect: parsed.expect ?? 'reachable',
    criteria: {
      ...parsed.criteria,
      goal_tolerance_m: parsed.criteria?.goal_tolerance_m ?? task?.goalToleranceM ?? DEFAULT_TOLERANCE_M,
      max_collisions: parsed.criteria?.max_collisions ?? 0,
      max_cycles: parsed.criteria?.max_cycles ?? MAX_CYCLES,
    },
    robot,
    sensor: withDefaults(SENSORS[parsed.sensor?.kind ?? 'range'], parsed.sensor),
    known_map: parsed.known_map ?? false,
    predict: parsed.predict ?? false,
    map_images: Boolean(parsed.map_images || parsed.map_labels),
    ...(parsed.control === 'direct' && { control: 'direct' }),
    ...(parsed.system !== undefined && { system: parsed.system }),
    ...(parsed.avoid?.length && { avoid: [...new Set(parsed.avoid)] }),
    ...(parsed.visit?.length && { visit: parsed.visit }),
    ...(parsed.camera_images && { camera_images: true }),
  };
  // The plain picture cannot show zones or people.
  return parsed.map_labels || (draft.map_images && hasScene(draft)) ? { ...draft, map_labels: true } : draft;
}

export function robotOf({ robot = {} }: Pick<ParsedCase, 'robot'>): Arena['robot'] | Refusal {
  const { radius_m, length_m, width_m } = robot;
  if (length_m === undefined && width_m === undefined) return withDefaults(DEFAULT_ROBOT, robot);
  if (length_m === undefined || width_m === undefined || radius_m !== undefined)
    return {
      key: 'robot',
      message: "the robot's shape is not clear",
      remedy: 'give radius_m, or length_m and width_m',
    };
  return withDefaults(DEFAULT_ROBOT, { ...robot, radius_m: norm(length_m, width_m) / 2 });
}

function withDefaults<Values extends object>(defaults: Values, given: Partial<Values> = {}): Values {
  return { ...defaults, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

function defaultName(starts: readonly Pose[], goal: Goal | null): string {
  const from = starts.map(show).join(' and ');
  return goal === null ? `Explore from ${from}` : `From ${from} to ${goal.zone ?? goal.landmark ?? show(goal)}`;
}

function describeRobot({ robot: { radius_m, length_m, width_m }, control }: UnprovedArena): string {
  if (length_m === undefined) return `a robot of radius ${radius_m} m`;
  const turning =
    control === 'direct' ? '' : `, for which the built-in loop keeps ${round(2 * radius_m, 2)} m to turn in`;
  return `a robot of ${length_m} by ${width_m} m${turning}`;
}

function withProof(draft: UnprovedArena): Arena | Refusal {
  const { expect, visit, avoid } = draft;
  const finding = prove(taskOf(draft));
  const who = describeRobot(draft);
  switch (finding.verdict) {
    case 'solvable': {
      if (expect === 'reachable') return faultOfNoise(draft) ?? { ...draft, proof: finding.proof };
      const message = `the goal is reachable for ${who}, in ${round(finding.proof.shortest_m ?? 0, 2)} m`;
      return { key: 'expect', message, remedy: 'seal it in, or remove "expect: unreachable"' };
    }
    case 'sealed': {
      if (expect === 'unreachable') return { ...draft, proof: finding.proof };
      const rules = `${visit ? ' through each zone to visit' : ''}${avoid ? ' without touching a zone to avoid' : ''}`;
      const message = `the arena is not solvable: no path leads to the goal${rules} for ${who}`;
      return { key: 'goal', message, remedy: 'open a way, or add "expect: unreachable"' };
    }
    case 'tight': {
      const message = `the arena cannot be proved solvable or unreachable: the only path is about as wide as ${who}`;
      return { key: 'goal', message, remedy: 'make the gap clearly wider or narrower than the robot' };
    }
    case 'wedged':
      return { key: 'start_pose', message: `${who} has no room to move at the start`, remedy: 'move the start' };
    case 'too_large':
      return { key: 'world', message: 'the world is too large', remedy: 'keep it within about 1,000 by 1,000 m' };
  }
}

/** Refuses a case whose sensor noise would close a tight gap on the robot's map, so that no policy could pass. */
function faultOfNoise(draft: UnprovedArena): Refusal | undefined {
  const { sensor } = draft;
  if (sensor.noise_m === 0) return undefined;
  const task = taskOf(draft);
  const radius = task.radius + NOISE_ALLOWANCE * sensor.noise_m;
  const { verdict } = prove({ ...task, radius });
  if (verdict !== 'sealed' && verdict !== 'tight') return undefined;
  const message =
    `the arena is not solvable with ${sensor.noise_m} m of noise, ` + `which needs gaps of ${round(2 * radius, 3)} m`;
  return { key: 'sensor', message, remedy: 'widen the way or lower sensor.noise_m' };
}

function faultOfBudget({ proof, robot, criteria }: Arena): Refusal | undefined {
  // The measured path can be a few percent longer than the true one, and a fair case must never be refused.
  const least = Math.ceil(((proof.shortest_m ?? 0) * 0.92) / robot.step_m);
  if (criteria.max_cycles >= least) return undefined;
  const message =
    `the arena is not solvable in ${criteria.max_cycles} cycles: ` + `the shortest path takes at least ${least}`;
  return { key: 'criteria', message, remedy: 'raise max_cycles' };
}

function withDefaultBudget(arena: Arena): Arena {
  const { world, proof, sensor, robot, criteria } = arena;
  const area = (world.bounds.max_x - world.bounds.min_x) * (world.bounds.max_y - world.bounds.min_y);
  const mustExplore = proof.shortest_m === null || Boolean(criteria.min_exploration);
  const metres = (proof.shortest_m ?? 0) + (mustExplore ? area / (2 * sensor.range_m) : 0);
  const cycles = Math.max(LEAST_DEFAULT_CYCLES, Math.ceil((DETOUR_ALLOWANCE * metres) / robot.step_m));
  return { ...arena, criteria: { ...criteria, max_cycles: Math.min(MAX_CYCLES, cycles) } };
}

/** A path for a disc does not show that a robot can get past people, or that a rectangle can make its turns. */
function withDoubt(arena: Arena): Arena {
  const { world, robot, control, starts, proof, criteria } = arena;
  const hasPeople = world.people !== undefined;
  if (!hasPeople && (control !== 'direct' || robot.length_m === undefined)) return arena;
  const doubted = (doubt: string): Arena => ({ ...arena, proof: { ...proof, doubt } });
  if (proof.shortest_m === null || starts.length > 1)
    return hasPeople ? doubted('a way past people is looked for only for one robot with a goal to reach') : arena;
  if (findSolution(arena) !== undefined) return arena;
  const what = hasPeople ? 'keeps clear of the people' : 'gives the robot room for its turns';
  return doubted(`no run of up to ${criteria.max_cycles} cycles was found that ${what}`);
}
