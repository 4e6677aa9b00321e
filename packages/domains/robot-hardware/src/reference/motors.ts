import type { Pose } from '@rehearse/core';
import { advancePose, type Drivetrain, moveDurationMs, stepsAfter, type Wheels } from '../kinematics.js';

interface Move {
  from: Wheels;
  steps: Wheels;
  drivetrain: Drivetrain;
  startedAt: number;
  endsAt: number;
}

/** Wheels with unequal moves change their ratio as they ramp, so the pose is summed over slices this long. */
const SLICE_MS = 50;
const MOST_SLICES = 2000;

/** Two stepper motors and their odometry. They move only when time is advanced. */
export class Motors {
  steps: Wheels = { left: 0, right: 0 };
  pose: Pose = { x: 0, y: 0, rotation: 0 };
  private move?: Move;
  private now = 0;

  get isRunning(): boolean {
    return this.move !== undefined;
  }

  /** Replaces any move under way, and counts from where the wheels are. */
  start(steps: Wheels, drivetrain: Drivetrain): void {
    const duration = moveDurationMs(Math.max(Math.abs(steps.left), Math.abs(steps.right)), drivetrain);
    const move = { from: this.steps, steps, drivetrain, startedAt: this.now, endsAt: this.now + duration };
    this.move = duration > 0 ? move : undefined;
  }

  halt(): void {
    this.move = undefined;
  }

  advanceTo(time: number): void {
    const { move, now } = this;
    this.now = Math.max(now, time);
    if (move === undefined || time <= now) return;
    const span = Math.min(time, move.endsAt) - now;
    const isSteady = Math.abs(move.steps.left) === Math.abs(move.steps.right);
    const slices = isSteady ? 1 : Math.min(Math.ceil(span / SLICE_MS), MOST_SLICES);
    for (let slice = 1; slice < slices; slice++) this.roll(move, now + (span * slice) / slices - move.startedAt);
    const hasEnded = time >= move.endsAt;
    this.roll(move, hasEnded ? Number.POSITIVE_INFINITY : time - move.startedAt);
    if (hasEnded) this.halt();
  }

  private roll({ from, steps, drivetrain }: Move, elapsedMs: number): void {
    const left = from.left + stepsAfter(elapsedMs, steps.left, drivetrain);
    const right = from.right + stepsAfter(elapsedMs, steps.right, drivetrain);
    this.pose = advancePose(this.pose, { left: left - this.steps.left, right: right - this.steps.right }, drivetrain);
    this.steps = { left, right };
  }
}
