import { type Pose, wrapAngle } from '@rehearse/core';
import { Footprint } from '../geometry/footprint.js';
import { isOverlap, type Motion, poseAlong, sweep, travelOf, turnThenDrive } from '../geometry/motion.js';
import { encounterOf } from '../geometry/people.js';
import { bearing, centreOf, contains, distance, squareAround } from '../geometry/shapes.js';
import { bestFirst } from '../grid/best-first.js';
import type { Arena } from './arena.js';
import { clearanceGridOf } from './clearance-grid.js';
import { taskOf } from './task.js';
import { legFields } from './tour.js';

/** Where a robot is after some cycles, and how it got there. */
interface State {
  pose: Pose;
  cycle: number;
  /** The stops that it has made. */
  leg: number;
  /** Cycles in a row without a drive. */
  waited: number;
  motions: Motion[];
  before?: State;
}

const HEADINGS = 16;
const MOST_STATES = 12_000;
/** The weight of the A* heuristic. Above 1 the search is faster, and any solution will do. */
const HEURISTIC_WEIGHT = 2;

/**
 * Searches for a turn and a drive for each cycle that finish the task, using the true footprint and the people's future
 * positions. A solution proves that one robot can pass. Finding none proves nothing.
 */
export function findSolution(arena: Arena): { turn: number; drive: number }[] | undefined {
  const { robot, criteria, proof } = arena;
  const task = taskOf(arena);
  const { stops, goal } = task;
  const clearanceGrid = clearanceGridOf(task.world, task.radius, proof.cell_m);
  const { geometry, lattice } = clearanceGrid;
  const fields = legFields(clearanceGrid, task);
  const people = arena.world.people ?? [];
  const footprint = new Footprint(robot);
  const planned = arena.control === 'direct' ? footprint : new Footprint({ radius_m: robot.radius_m });
  const { step_m } = robot;
  const drives = planned.isDisc ? [step_m, step_m / 3] : [step_m, step_m / 3, -step_m / 2, 0];

  const legAt = (pose: Pose, made: number): number => {
    const stop = stops[made];
    if (stop !== undefined) return contains(stop, pose) ? legAt(pose, made + 1) : made;
    return goal && distance(pose, goal) <= task.tolerance && geometry.inSight(pose, goal) ? made + 1 : made;
  };
  const after = (before: State, heading: number, drive: number): State => {
    const motions = turnThenDrive(before.pose, wrapAngle(heading - before.pose.rotation), drive);
    const pose = poseAlong(motions[1], 1);
    const waited = Math.abs(drive) < 0.05 ? before.waited + 1 : 0;
    return { pose, cycle: before.cycle + 1, leg: legAt(pose, before.leg), waited, motions, before };
  };
  function* next(state: State): Generator<State> {
    if (state.cycle >= criteria.max_cycles) return;
    const stop = stops[state.leg];
    const aim = stop === undefined ? goal : centreOf(stop);
    if (aim) yield after(state, bearing(state.pose, aim), Math.min(step_m, distance(state.pose, aim)));
    if (people.length > 0) yield after(state, state.pose.rotation, 0);
    for (let index = 0; index < HEADINGS; index++)
      for (const drive of drives) yield after(state, (2 * Math.PI * index) / HEADINGS, drive);
  }
  const isAllowed = ({ pose, motions, cycle, waited }: State): boolean => {
    if (waited > (criteria.max_stuck_counter ?? waited)) return false;
    const solids = geometry.near(squareAround(pose, step_m + robot.radius_m));
    const gapAlong = (motion: Motion): number =>
      sweep((share) => planned.gapToSolids(poseAlong(motion, share), solids, 1), travelOf(motion, planned)).gap;
    if (motions.some((motion) => isOverlap(gapAlong(motion)))) return false;
    const apart = criteria.min_person_distance_m ?? 0;
    return people.every((person) => encounterOf(person, footprint, motions, cycle - 1).gap >= apart);
  };

  // With people, each cycle has its own states, so a coarser grid keeps their number down.
  const grain = people.length > 0 ? Math.max(lattice.step, step_m / 2) : lattice.step;
  const keyOf = ({ pose, leg, cycle }: State): string => {
    const heading = planned.isDisc ? 0 : Math.round((pose.rotation * HEADINGS) / (2 * Math.PI));
    return [Math.round(pose.x / grain), Math.round(pose.y / grain), heading, leg, people.length > 0 && cycle].join();
  };
  const priorityOf = ({ pose, leg, cycle }: State): number => {
    const cycles = (fields[leg]?.at(pose) ?? 0) / step_m;
    // The distance field can overestimate by a tenth.
    return cycle + 0.9 * cycles - 1 > criteria.max_cycles
      ? Number.POSITIVE_INFINITY
      : cycle + HEURISTIC_WEIGHT * cycles;
  };
  const pose = arena.starts[0] as Pose;
  const last = bestFirst<State>({
    start: { pose, cycle: 0, leg: legAt(pose, 0), waited: 0, motions: [] },
    next,
    priorityOf,
    keyOf,
    isAllowed,
    isDone: ({ leg }: State): boolean => leg >= fields.length,
    limit: MOST_STATES,
  });
  const commands = [];
  for (let state = last; state?.before !== undefined; state = state.before)
    commands.push({ turn: state.motions[0]?.turn ?? 0, drive: state.motions[1]?.drive ?? 0 });
  return last && commands.reverse();
}
