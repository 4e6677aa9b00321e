import type { Frame } from '@rehearse/core';
import type { Trace } from '../simulator/episode.js';

const CYCLES_AROUND = 2;

/**
 * Keeps about `most` frames, plus those around incidents. The same whole cycles are kept for each robot, so that tracks
 * stay in step. Thinning again keeps a subset.
 */
export function thinFrames(
  frames: readonly Frame[],
  trace: Pick<Trace, 'tracks' | 'incidents' | 'cycles'>,
  most: number,
): Frame[] {
  const longest = Math.max(...trace.tracks.map((track) => track.frames.length));
  if (longest <= most) return [...frames];
  const held = new Set(trace.tracks.flatMap((track) => track.frames.map(({ cycle }) => cycle))).size;
  const stride = 2 ** Math.ceil(Math.log2((longest / held) * (trace.cycles / most)));
  const isKept = ({ cycle = 0 }: Frame): boolean =>
    cycle % stride === 0 ||
    cycle === trace.cycles ||
    trace.incidents.some((incident) => Math.abs(incident.cycle - cycle) <= CYCLES_AROUND);
  return frames.filter((frame, index) => isKept(frame) || index === frames.length - 1);
}
