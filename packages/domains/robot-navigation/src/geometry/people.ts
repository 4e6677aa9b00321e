import type { Point, Pose } from '@rehearse/core';
import type { Footprint } from './footprint.js';
import { isOverlap, type Motion, poseAlong, sweep, travelOf } from './motion.js';
import { advance, bearing, distance, lengthOf } from './shapes.js';

/** Walks the path from end to end and back, for ever, and gives way to nobody. */
export interface Person {
  name: string;
  path: Point[];
  /** Metres a cycle. */
  step_m: number;
  radius: number;
}

/** How near a robot came to a person. */
export interface Encounter {
  person: string;
  gap: number;
  /** Where the robot's centre was. */
  at: Point;
}

/** Where a person is after this many cycles, facing the way that they are about to walk. */
export function personAt({ path, step_m }: Person, time: number): Pose {
  const length = lengthOf(path);
  const lap = length === 0 ? 0 : (time * step_m + 1e-12) % (2 * length);
  const points = lap < length ? path : path.toReversed();
  let left = lap < length ? lap : lap - length;
  for (let index = 1; index < points.length; index++) {
    const [from, to] = [points[index - 1] as Point, points[index] as Point];
    const rotation = bearing(from, to);
    if (left < distance(from, to)) return { ...advance(from, rotation, left), rotation };
    left -= distance(from, to);
  }
  return { ...(points.at(-1) as Point), rotation: 0 };
}

export function speedOf({ path, step_m }: Person): number {
  return lengthOf(path) === 0 ? 0 : step_m;
}

/**
 * The closest approach of a robot and a person in the cycle that starts at `time`. Driving is spread evenly over the
 * cycle, and turns on the spot take no time. `motions` must not be empty, but may be a zero motion. Only `lastShare` of
 * the last one is followed.
 */
export function encounterOf(
  person: Person,
  footprint: Footprint,
  motions: readonly Motion[],
  time: number,
  lastShare: number = 1,
): Encounter {
  const driven = motions.reduce((sum, { drive }) => sum + Math.abs(drive), 0);
  let nearest: Encounter = { person: person.name, gap: Number.POSITIVE_INFINITY, at: { x: 0, y: 0 } };
  let start = time;
  for (const [index, motion] of motions.entries()) {
    const duration = driven > 0 ? Math.abs(motion.drive) / driven : Number(index === motions.length - 1);
    const part = index === motions.length - 1 ? lastShare : 1;
    const gapAt = (share: number): number =>
      footprint.gapToPoint(poseAlong(motion, share * part), personAt(person, start + share * part * duration)) -
      person.radius;
    const { gap, share } = sweep(gapAt, travelOf(motion, footprint) + speedOf(person) * duration);
    if (gap < nearest.gap) nearest = { person: person.name, gap, at: poseAlong(motion, share * part) };
    if (isOverlap(gap)) break;
    start += duration;
  }
  return nearest;
}
