import { InputError, type JsonObject, type RobotBody, TargetError } from '@rehearse/core';
import { type BoardStatus, readStatus } from './commands.js';
import { DEFAULT_DRIVETRAIN, type Drivetrain, moveDurationMs, spinSteps, stepsToCm, travelOf } from './kinematics.js';
import type { Link } from './link/link.js';
import { type StepperSafety, stepperSafety } from './safety/config.js';

export interface BodyOptions {
  drivetrain?: Drivetrain;
  safety?: Partial<StepperSafety>;
}

const POLLS_PER_HEARTBEAT = 5;

/**
 * Uses a board as the body of a navigation run. It polls during each move to keep the watchdog from tripping, and
 * reports the distance from the wheels' step counts rather than the requested one.
 */
export function createBoardBody(link: Link, options: BodyOptions = {}): RobotBody {
  const { drivetrain = DEFAULT_DRIVETRAIN } = options;
  const safety = stepperSafety(options.safety);
  if (link.profile.wording !== undefined)
    throw new InputError("navigation drives only a board that speaks Rehearse's own protocol");

  const order = async (command: JsonObject): Promise<JsonObject> => {
    const answer = await link.send(command);
    if (answer.error === undefined) return answer;
    throw new TargetError('crash', `${link.name} refused ${command.cmd}: ${String(answer.error)}`);
  };

  const status = async (): Promise<BoardStatus> => {
    const read = readStatus(await order({ cmd: 'get_status' }));
    if (read === undefined) throw new TargetError('bad_reply', `${link.name} gave an incomplete status`);
    if (read.emergency) throw new TargetError('crash', `${link.name} is in an emergency stop`);
    return read;
  };

  const stop = async (): Promise<void> => {
    link.cancel();
    await order({ cmd: 'stop' });
  };

  const move = async (command: JsonObject, steps: number): Promise<ReturnType<typeof travelOf>> => {
    const before = await status();
    const deadline = link.clock.now() + 2 * moveDurationMs(steps, drivetrain) + 5 * safety.hostHeartbeatMs;
    try {
      await order(command);
      let now: BoardStatus;
      do {
        if (link.clock.now() > deadline) throw new TargetError('timeout', `${link.name} never finished ${command.cmd}`);
        await link.clock.sleep(safety.hostHeartbeatMs / POLLS_PER_HEARTBEAT);
        now = await status();
      } while (now.running);
      const turned = { left: now.steps.left - before.steps.left, right: now.steps.right - before.steps.right };
      return travelOf(turned, drivetrain);
    } catch (error) {
      await stop().catch(() => {});
      throw error;
    }
  };

  return {
    stop,
    async turn(radians: number): Promise<number> {
      const degrees = (finite(radians) * 180) / Math.PI;
      return (await move({ cmd: 'rotate_deg', degrees }, spinSteps(degrees, drivetrain).right)).turn;
    },
    async drive(metres: number): Promise<number> {
      // A board clamps a long move, so split it into shorter ones.
      const legs = Math.ceil(Math.abs(finite(metres) * 100) / stepsToCm(safety.maxContinuousSteps, drivetrain));
      const cm = (metres * 100) / legs;
      let driven = 0;
      for (let leg = 0; leg < legs; leg++) {
        const steps = cm / stepsToCm(1, drivetrain);
        const { advance } = await move({ cmd: 'move_cm', left_cm: cm, right_cm: cm }, steps);
        driven += advance;
      }
      return driven;
    },
  };
}

function finite(amount: number): number {
  if (!Number.isFinite(amount)) throw new RangeError(`a robot cannot move by ${amount}`);
  return amount;
}
