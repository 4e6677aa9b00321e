import { isObject, type JsonObject } from '@rehearse/core';
import type { Wheels } from './kinematics.js';

export const MOVE_COMMANDS: readonly unknown[] = ['move_steps', 'move_cm', 'rotate_deg'];

/** Neither can turn a wheel, and both are safe to run again. */
export const HARMLESS_COMMANDS: readonly unknown[] = ['get_status', 'stop'];

/** The answer to `get_status`. The pose is in centimetres and radians. */
export interface BoardStatus {
  pose: { x: number; y: number; heading: number };
  steps: Wheels;
  running: boolean;
  emergency: boolean;
}

/** Undefined when a part of the status is missing or of the wrong type. */
export function readStatus(answer: JsonObject | null): BoardStatus | undefined {
  if (answer === null) return undefined;
  const { pose, steps, running, emergency } = answer;
  if (!isObject(pose) || !isObject(steps) || typeof running !== 'boolean' || typeof emergency !== 'boolean') {
    return undefined;
  }
  const hasNumbers = [pose.x, pose.y, pose.heading, steps.left, steps.right].every(Number.isFinite);
  return hasNumbers ? ({ pose, steps, running, emergency } as unknown as BoardStatus) : undefined;
}
