import type { Point, Pose } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { givenGoalOf, instructionOf } from '../arena/task.js';
import type { Bounds, Solids } from '../geometry/shapes.js';
import type { Episode } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';
import type { Beam } from '../simulator/scan.js';
import type { SeenBeacon, SeenPerson } from '../simulator/visibility.js';

/** Plain JSON. It never says which zones the case checks, nor any colour. */
export interface Observation {
  /** The cycle about to be played, from 1. */
  cycle: number;
  /** By odometry, so it may have drifted. */
  pose: Pose;
  /** Null when there is none, or when it is given only in words. */
  goal: Point | null;
  /** From right to left, one for every 2°. They see people, and not other robots. */
  beams: Beam[];
  /** The landmarks in view. */
  beacons: SeenBeacon[];
  /** Whether the last command hit something. */
  collided: boolean;
  robot?: Arena['robot'] & { name: string };
  bounds?: Bounds;
  /** This and the remaining fields are present only if the arena has them. */
  instruction?: string;
  zones?: (Bounds & { name: string })[];
  /** The zones that the robot's centre has entered, oldest first. */
  entered?: string[];
  /** Those in view. */
  people?: SeenPerson[];
  /** The other robots, by their own odometry. */
  team?: (Pose & { name: string })[];
  /** With `known_map`. */
  map?: Solids;
}

export function observe({ arena, geometry, cycles, robots }: Episode, robot: Robot): Observation {
  const { pose, ranges, beacons, people } = robot.sense();
  const { world } = arena;
  const others = robots.filter((other) => other !== robot);
  const observation: Observation = {
    cycle: cycles + 1,
    pose,
    goal: givenGoalOf(arena),
    beams: ranges.beams,
    beacons,
    collided: robot.frames.slice(-2).some(({ alert, cycle }) => alert === true && cycle === cycles),
    robot: { name: robot.name, ...arena.robot },
    bounds: world.bounds,
    instruction: instructionOf(arena),
    zones: world.zones?.map(({ color: _color, ...zone }) => zone),
    entered: world.zones && robot.zones.entered,
    people: world.people && people,
    team: others.length > 0 ? others.map(({ name, odometry }) => ({ name, ...odometry })) : undefined,
    map: arena.known_map ? { walls: geometry.walls, obstacles: geometry.obstacles } : undefined,
  };
  // A copy, exactly as a program at the other end of a pipe gets it, which the policy may keep or change.
  return JSON.parse(JSON.stringify(observation));
}
