import { type JsonObject, round } from '@rehearse/core';
import { type Drivetrain, spinCm, stepsPerCm } from '../kinematics.js';
import type { Move } from '../profile/profile.js';

/** A move's own command for about this many steps of the right wheel, at this many steps a second. */
export function commandFor(move: Move, drivetrain: Drivetrain, steps: number, speed: number): JsonObject {
  const perCm = stepsPerCm(drivetrain);
  const cm = round(steps / perCm, 1);
  const degrees = round(steps / perCm / spinCm(1, drivetrain), 1);
  // Rounded down, so that a speed within the limit stays within it.
  const pace = move.unit === 'steps' ? Math.floor(speed) : Math.floor((100 * speed) / perCm) / 100;
  return withArguments(move, { left: steps, right: steps, steps, left_cm: cm, right_cm: cm, cm, degrees, speed: pace });
}

/** The command with those of `values` that the move takes. */
export function withArguments(move: Move, values: JsonObject): JsonObject {
  return { cmd: move.name, ...Object.fromEntries(move.arguments.map((name) => [name, values[name] ?? 0])) };
}
