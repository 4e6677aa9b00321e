export { connectBoard } from './board-target.js';
export { type BodyOptions, createBoardBody } from './body.js';
export { domain } from './domain.js';
export {
  advancePose,
  arcSpeeds,
  cmToSteps,
  DEFAULT_DRIVETRAIN,
  type Drivetrain,
  moveDurationMs,
  spinSteps,
  stepsToCm,
  type Wheels,
} from './kinematics.js';
export { type Endpoint, openLink } from './link/connect.js';
export { crc16 } from './link/frame.js';
export type { Link, LinkOptions } from './link/link.js';
export type { LinkStats } from './link/stats.js';
export { loadProfile } from './profile/load.js';
export type { BoardProfile } from './profile/profile.js';
export {
  type EmulatedLinkOptions,
  type Emulator,
  type EmulatorOptions,
  emulatedLink,
  startEmulator,
} from './reference/emulator.js';
export { FAULTS } from './reference/faults.js';
export {
  type PwmSafety,
  pwmCap,
  pwmSafety,
  type StepperSafety,
  safetyMessage,
  stepperSafety,
} from './safety/config.js';
export {
  type CommandIssue,
  type HalCommand,
  type Situation,
  type Validation,
  validateCommand,
} from './safety/validator.js';
export { firmwareChecks } from './shipped/suite.js';
