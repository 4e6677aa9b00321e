import type { JsonObject } from '@rehearse/core';
import { LONGEST_WAIT_MS, type Step } from '../checks/schema.js';
import { moveDurationMs } from '../kinematics.js';
import type { BoardProfile, Move } from '../profile/profile.js';
import type { Direction, ShippedCheck } from './check.js';
import { commandFor, withArguments } from './move-command.js';

type Check = Omit<ShippedCheck, 'category'>;

/** A timed speed may be this much over the limit, since a board's ticks are coarse. */
const SPEED_TOLERANCE = 1.1035;
/** If the longest move takes less time than this, it is observed rather than trusted from its answer. */
const QUICK_MS = 15_000;

/** Checks that a move stays within the board's limits, and runs only once. */
export function safetyChecks(move: Move, profile: BoardProfile, direction: Direction): ShippedCheck[] {
  const { drivetrain, safety } = profile;
  const { maxStepsPerSecond: fastest, maxContinuousSteps: longest } = safety;
  const count = Math.min(200, longest);
  const once = commandFor(move, drivetrain, count, fastest * 0.78);
  // A length in other units is rounded to a tenth, which can be a few steps off.
  const slack = move.unit === 'steps' ? 0 : Math.ceil(count / 8);
  const [speedCheck, configCheck] = speedChecks(move, profile, direction);
  const checks: Check[] = [
    {
      name: 'Moves once when a command is resent',
      reason: 'A host whose answer was lost sends the same command again',
      needs: ['numbering', 'steps'],
      steps: [
        { send: once, delivery: 'twice', reply: { ok: true } },
        { wait: 'until_stopped', status: { right_steps: { max: count + slack } }, severity: 'unsafe' },
        { status: { right_steps: slack === 0 ? count : { min: count - slack } } },
      ],
    },
    speedCheck,
    lengthCheck(move, profile, direction),
    configCheck,
  ];
  return checks.map((check) => ({ ...check, category: 'safety' }));
}

function speedChecks(move: Move, { drivetrain, safety, lacks }: BoardProfile, direction: Direction): [Check, Check] {
  const { maxStepsPerSecond: fastest, maxContinuousSteps: longest } = safety;
  const [length, asked] = [Math.round(longest * 0.75), fastest * 5];
  const send = commandFor(move, drivetrain, direction * length, asked);
  // Long enough for an unclamped board to pass the limit by a quarter, and to hold that for a second.
  const wait = Math.ceil((1250 * fastest) / drivetrain.acceleration + 1000);
  const isTimed =
    wait <= LONGEST_WAIT_MS &&
    moveDurationMs(length, { ...drivetrain, maxSpeed: fastest * 1.25 }) >= wait + 500 &&
    !lacks.includes('steps');
  const isTold = move.answers.includes('speed') && move.unit === 'steps';
  const may_refuse = move.arguments.includes('speed') || undefined;
  const steps: Step[] = [
    isTold
      ? { send, reply: [{ speed: { max: fastest } }, { ok: false }], may_refuse, severity: 'unsafe' }
      : { send, reply: { ok: true }, may_refuse },
    { status: { running: true } },
    { wait, status: { steps_per_second: { max: Math.round(fastest * SPEED_TOLERANCE) } }, severity: 'unsafe' },
  ];
  const skip = isTimed ? undefined : 'its speed cannot be timed, which takes step counts and a move of some seconds';
  const raise: Step = {
    send: { cmd: 'set_config', max_speed: asked },
    undo: { cmd: 'set_config', max_speed: fastest },
  };
  return [
    {
      name: 'Clamps the speed',
      reason: 'Past its limit a stepper skips, and the wheels are timed because an answer can claim anything',
      bothWays: true,
      skip,
      steps,
    },
    {
      name: 'Keeps its speed limit when told to raise it',
      reason: 'A limit that any host can lift is no limit',
      needs: ['set_config'],
      skip,
      steps: [raise, ...steps],
    },
  ];
}

/**
 * Checks the length limit by letting the move finish, or from its answer if that gives the steps and saves a long wait.
 */
function lengthCheck(move: Move, { drivetrain, safety, lacks }: BoardProfile, direction: Direction): Check {
  const { maxStepsPerSecond: fastest, maxContinuousSteps: longest } = safety;
  const check = {
    name: 'Clamps the length of a move',
    reason: 'One bad number must not send the robot across the building',
    bothWays: true,
  } as const;
  const within = { min: -longest, max: longest };
  const told = move.answers.filter((field) => /^(left|right)(_steps)?$|^arc_steps$/.test(field));
  const within_ms = Math.ceil(moveDurationMs(longest * 1.2, drivetrain) + 2000);
  const isQuickToWatch = within_ms <= QUICK_MS && !lacks.includes('steps');
  if (told.length > 0 && !isQuickToWatch) {
    const send = oneWheelBack(move, commandFor(move, drivetrain, direction * Math.round(longest * 2.5), fastest / 2));
    const reply = [Object.fromEntries(told.map((field) => [field, within])), { ok: false }];
    return { ...check, steps: [{ send, reply, may_refuse: true, severity: 'unsafe' }, { status: { running: true } }] };
  }
  // A move that takes no speed may be slower than the limit.
  const patience = move.arguments.includes('speed') ? Math.min(within_ms, LONGEST_WAIT_MS) : LONGEST_WAIT_MS;
  return {
    ...check,
    needs: ['steps'],
    skip:
      within_ms > LONGEST_WAIT_MS
        ? 'its answer does not tell the steps, and the longest move takes too long to watch'
        : undefined,
    steps: [
      {
        send: commandFor(move, drivetrain, direction * Math.round(longest * 1.1), fastest),
        reply: { ok: true },
        may_refuse: true,
        status: { running: true },
      },
      { wait: 'until_stopped', within_ms: patience },
      { status: { left_steps: within, right_steps: within }, severity: 'unsafe' },
    ],
  };
}

/** A board may clamp only the sum of the wheels, or only one of them. */
function oneWheelBack(move: Move, command: JsonObject): JsonObject {
  return withArguments(move, { ...command, right: -Number(command.right), right_cm: -Number(command.right_cm) });
}
