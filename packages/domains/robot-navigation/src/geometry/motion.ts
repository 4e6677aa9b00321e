import { type Pose, wrapAngle } from '@rehearse/core';
import type { Footprint } from './footprint.js';
import { advance } from './shapes.js';

/** A turn and a drive at the same time and at steady rates, which makes an arc. Either may be 0. */
export interface Motion {
  from: Pose;
  turn: number;
  drive: number;
}

/** The smallest gap along a motion, and the fraction of the motion at which it occurred (just before any overlap). */
export interface Approach {
  gap: number;
  share: number;
}

/** A sweep samples at least this finely, and down to the finer step as the gap closes. */
const COARSE_STEP_M = 0.02;
const FINE_STEP_M = 0.001;

export function isOverlap(gap: number): boolean {
  return gap < -1e-9;
}

/** The straight distance between the ends of an arc. */
export function chordOf(turn: number, drive: number): number {
  return Math.abs(turn) < 1e-9 ? drive : (drive * Math.sin(turn / 2)) / (turn / 2);
}

export function poseAlong({ from, turn, drive }: Motion, share: number): Pose {
  const { x, y } = advance(from, from.rotation + (turn * share) / 2, chordOf(turn * share, drive * share));
  return { x, y, rotation: wrapAngle(from.rotation + turn * share) };
}

/** A turn on the spot, and then a straight drive. */
export function turnThenDrive(from: Pose, turn: number, drive: number): [Motion, Motion] {
  const turned = { x: from.x, y: from.y, rotation: wrapAngle(from.rotation + turn) };
  return [
    { from, turn, drive: 0 },
    { from: turned, turn: 0, drive },
  ];
}

/** The farthest that any point of the body's outline moves. */
export function travelOf({ turn, drive }: Motion, footprint: Footprint): number {
  return Math.abs(drive) + (footprint.isDisc ? 0 : Math.abs(turn) * footprint.outerRadius);
}

/**
 * Follows a gap from share 0 to 1, and stops at the first overlap. `travel` bounds how much the gap can change on the
 * way. No step is longer than the gap, so only an overlap of under half a millimetre can be missed.
 */
export function sweep(gapAt: (share: number) => number, travel: number): Approach {
  const least = { gap: Number.POSITIVE_INFINITY, share: 0 };
  for (let [clear, share] = [0, 0]; ; ) {
    const gap = gapAt(share);
    if (isOverlap(gap)) return { gap, share: clear };
    if (gap < least.gap) Object.assign(least, { gap, share });
    if (share === 1) return least;
    // While the gap is far above the smallest so far, a longer step cannot miss anything.
    const step = Math.max(Math.min(COARSE_STEP_M, Math.max(FINE_STEP_M, gap)), gap - least.gap);
    [clear, share] = [share, Math.min(1, share + step / travel)];
  }
}
