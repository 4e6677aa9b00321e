import { round, wrapAngle } from '@rehearse/core';
import type { StatusFacts } from '../checks/schema.js';
import type { StatusSample, StepRecord } from '../checks/transcript.js';

/** Over a shorter time, a board's coarse timer makes its speed look uneven. */
const SHORTEST_SPAN_MS = 900;

/** What the readings show, in the terms of a step's `status`. */
export function factsOf({ before, readings }: StepRecord, start: StatusSample): StatusFacts {
  const now = readings.at(-1) ?? before;
  const { x, y, heading } = start.pose;
  return {
    running: now.running,
    emergency: now.emergency,
    emergency_cleared: before.emergency && !now.emergency,
    left_steps: now.steps.left - start.steps.left,
    right_steps: now.steps.right - start.steps.right,
    forward_cm: round((now.pose.x - x) * Math.cos(heading) + (now.pose.y - y) * Math.sin(heading), 2),
    turned_deg: round((wrapAngle(now.pose.heading - heading) * 180) / Math.PI, 2),
    moved_steps: stepsBetween(before, now),
    steps_per_second: topSpeed([before, ...readings]),
  };
}

function stepsBetween(first: StatusSample, second: StatusSample): number {
  return Math.max(Math.abs(second.steps.left - first.steps.left), Math.abs(second.steps.right - first.steps.right));
}

/** Each span is timed from the first request to the second answer, so a slow link can only understate the speed. */
function topSpeed(readings: readonly StatusSample[]): number {
  const speeds = readings.map((first, index) => {
    const later = readings.slice(index + 1);
    const second = later.find(({ sent_at_ms }) => sent_at_ms - first.sent_at_ms >= SHORTEST_SPAN_MS);
    const end = second ?? (index === 0 ? later.at(-1) : undefined);
    return end === undefined
      ? 0
      : (1000 * stepsBetween(first, end)) / Math.max(1, end.answered_at_ms - first.sent_at_ms);
  });
  return Math.round(Math.max(...speeds));
}
