import { round } from '@rehearse/core';
import type { Step } from '../checks/schema.js';
import { cmToSteps, moveDurationMs, spinSteps, stepsPerCm } from '../kinematics.js';
import type { BoardProfile, Move } from '../profile/profile.js';
import type { ShippedCheck } from './check.js';
import { withArguments } from './move-command.js';

/**
 * Checks that a move goes as far as asked, and back. Undefined if the move's arguments cannot be converted to a
 * distance.
 */
export function kinematicsCheck(move: Move, { drivetrain, safety }: BoardProfile): ShippedCheck | undefined {
  const speed = Math.floor((drivetrain.maxSpeed * 800) / 1024);
  const check = (
    name: string,
    reason: string,
    amounts: Record<string, number>,
    status: NonNullable<Step['status']>,
  ): ShippedCheck => {
    const longest = Math.max(Math.abs(Number(status.left_steps)), Math.abs(Number(status.right_steps)));
    const within_ms = Math.ceil(2 * moveDurationMs(longest, { ...drivetrain, maxSpeed: speed }));
    const pace = move.unit === 'steps' ? speed : round(speed / stepsPerCm(drivetrain), 2);
    const back = Object.fromEntries(Object.entries(amounts).map(([key, amount]) => [key, -amount]));
    const leg = (values: object, wanted: Step['status']): Step[] => [
      { send: withArguments(move, { ...values, speed: pace }), reply: { ok: true } },
      {
        wait: 'until_stopped',
        within_ms: within_ms > 15_000 ? Math.min(within_ms, 120_000) : undefined,
        status: wanted,
      },
    ];
    return {
      name,
      category: 'kinematics',
      reason,
      needs: ['steps'],
      skip: longest > safety.maxContinuousSteps ? 'the move is longer than the board allows' : undefined,
      steps: [...leg(amounts, status), ...leg(back, { left_steps: 0, right_steps: 0 })],
    };
  };

  if (move.unit === 'steps') {
    const [left, right] = move.arguments.includes('steps')
      ? [-80, -80]
      : [Math.min(120, safety.maxContinuousSteps), -80];
    const reason = 'Odometry rests on exact, signed step counts';
    return check(
      'Moves each wheel by the steps asked for',
      reason,
      { left, right, steps: right },
      { left_steps: left, right_steps: right },
    );
  }
  if (move.unit === 'cm') {
    // Pick a length that must be rounded up, to catch a board that truncates.
    const cm = [2, 3, 4, 5, 6, 7, 8, 9].find((length) => (length * stepsPerCm(drivetrain)) % 1 > 0.55) ?? 2;
    const steps = cmToSteps(cm, drivetrain);
    const reason =
      `${cm} cm is ${round(cm * stepsPerCm(drivetrain))} steps, ` +
      'and a board that truncates falls behind its host on every move';
    const status = { left_steps: steps, right_steps: steps, forward_cm: { min: cm - 0.1, max: cm + 0.1 } };
    return check('Drives a distance', reason, { left_cm: cm, right_cm: cm, cm }, status);
  }
  if (move.unit === undefined) return undefined;
  const { left, right } = spinSteps(90, drivetrain);
  const reason = 'A board that turns the other way steers into what the planner avoids';
  const status = { left_steps: left, right_steps: right, turned_deg: { min: 89, max: 91 } };
  return check('Turns counter-clockwise for positive degrees', reason, { degrees: 90 }, status);
}
