import { type Pose, wrapAngle } from '@rehearse/core';

/** A differential drive on two stepper motors. */
export interface Drivetrain {
  stepsPerRevolution: number;
  wheelDiameterCm: number;
  wheelBaseCm: number;
  /** Steps per second. */
  maxSpeed: number;
  /** Steps per second squared. */
  acceleration: number;
}

export interface Wheels {
  left: number;
  right: number;
}

/** Two 28BYJ-48 motors with 6 cm wheels, 10 cm apart. */
export const DEFAULT_DRIVETRAIN: Readonly<Drivetrain> = Object.freeze({
  stepsPerRevolution: 4096,
  wheelDiameterCm: 6,
  wheelBaseCm: 10,
  maxSpeed: 1024,
  acceleration: 512,
});

export function stepsPerCm(drivetrain: Drivetrain = DEFAULT_DRIVETRAIN): number {
  return drivetrain.stepsPerRevolution / (Math.PI * drivetrain.wheelDiameterCm);
}

/** Halves round away from zero, so that a move and its reverse cancel. */
export function roundSteps(steps: number): number {
  return Math.sign(steps) * Math.round(Math.abs(steps)) || 0;
}

export function cmToSteps(cm: number, drivetrain: Drivetrain = DEFAULT_DRIVETRAIN): number {
  return roundSteps(cm * stepsPerCm(drivetrain));
}

export function stepsToCm(steps: number, drivetrain: Drivetrain = DEFAULT_DRIVETRAIN): number {
  return steps / stepsPerCm(drivetrain);
}

/** How far each wheel travels in a turn on the spot. */
export function spinCm(degrees: number, drivetrain: Drivetrain): number {
  return (degrees / 360) * Math.PI * drivetrain.wheelBaseCm;
}

/** Positive degrees turn counter-clockwise. */
export function spinSteps(degrees: number, drivetrain: Drivetrain = DEFAULT_DRIVETRAIN): Wheels {
  const cm = spinCm(degrees, drivetrain);
  return { left: cmToSteps(-cm, drivetrain), right: cmToSteps(cm, drivetrain) };
}

/** Wheel speeds, in the unit of `speed`, along a circle. A positive radius curves to the left. */
export function arcSpeeds(speed: number, radiusCm: number, drivetrain: Drivetrain = DEFAULT_DRIVETRAIN): Wheels {
  if (radiusCm === 0) throw new RangeError('an arc needs a radius other than 0; use spinSteps to turn on the spot');
  const spread = drivetrain.wheelBaseCm / 2 / radiusCm;
  return { left: speed * (1 - spread), right: speed * (1 + spread) };
}

type MotionProfile = Pick<Drivetrain, 'maxSpeed' | 'acceleration'>;

/** From rest to rest. */
export function moveDurationMs(steps: number, { maxSpeed, acceleration }: MotionProfile = DEFAULT_DRIVETRAIN): number {
  const count = Math.abs(steps);
  const reachesTopSpeed = count > maxSpeed ** 2 / acceleration;
  return 1000 * (reachesTopSpeed ? count / maxSpeed + maxSpeed / acceleration : 2 * Math.sqrt(count / acceleration));
}

/** The whole steps of a move that are done after some time. */
export function stepsAfter(elapsedMs: number, steps: number, profile: MotionProfile): number {
  const total = moveDurationMs(steps, profile) / 1000;
  const time = elapsedMs / 1000;
  if (time >= total) return steps;
  const { acceleration } = profile;
  const ramp = Math.min(profile.maxSpeed / acceleration, total / 2);
  const done =
    time > total - ramp
      ? Math.abs(steps) - (acceleration * (total - time) ** 2) / 2
      : (acceleration * Math.min(time, ramp) ** 2) / 2 + acceleration * ramp * Math.max(0, time - ramp);
  return Math.sign(steps) * Math.floor(done) || 0;
}

/** What the wheels' steps mean for the body: metres forward, and radians counter-clockwise. */
export function travelOf(steps: Wheels, drivetrain: Drivetrain): { advance: number; turn: number } {
  return {
    advance: stepsToCm((steps.left + steps.right) / 2, drivetrain) / 100,
    turn: stepsToCm(steps.right - steps.left, drivetrain) / drivetrain.wheelBaseCm,
  };
}

/** Odometry, in metres and radians. It is exact when the wheels keep a steady ratio. */
export function advancePose(pose: Pose, steps: Wheels, drivetrain: Drivetrain = DEFAULT_DRIVETRAIN): Pose {
  const { advance, turn } = travelOf(steps, drivetrain);
  const chord = turn === 0 ? advance : (2 * advance * Math.sin(turn / 2)) / turn;
  const bearing = pose.rotation + turn / 2;
  return {
    x: pose.x + chord * Math.cos(bearing),
    y: pose.y + chord * Math.sin(bearing),
    rotation: wrapAngle(pose.rotation + turn),
  };
}
