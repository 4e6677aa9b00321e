import { DEFAULT_DRIVETRAIN, type Drivetrain } from '../kinematics.js';
import { type StepperSafety, stepperSafety } from '../safety/config.js';
import type { Template } from './template.js';

/** What a move is given in: each wheel's steps, each wheel's centimetres, or the degrees of a turn on the spot. */
export type MoveUnit = 'steps' | 'cm' | 'degrees';

export interface Move {
  name: string;
  /** Absent if the move's arguments cannot be converted to a distance, such as a motor's power. */
  unit?: MoveUnit;
  arguments: readonly string[];
  /** The fields of its answer. */
  answers: readonly string[];
}

/** Features that a board may lack. Checks that need a missing one are skipped. */
export const FEATURES = {
  numbering: 'numbers on its messages',
  checksum: 'way to tell a damaged message',
  free_fields: 'messages with free fields',
  steps: 'step counts in its status',
  pose: 'pose in its status',
  emergency: 'emergency flag in its status',
  set_config: 'command that sets the speed limit',
} as const;

export type Feature = keyof typeof FEATURES;

/** How each command and each answer is written. */
export interface MessageFormats {
  commands: ReadonlyMap<string, { send: Template; answer?: Template }>;
  ok: Template;
  error: Template;
  lineEnd: string;
}

/** A board's protocol, drivetrain and limits. */
export interface BoardProfile {
  name: string;
  moves: readonly Move[];
  lacks: readonly Feature[];
  drivetrain: Drivetrain;
  safety: StepperSafety;
  /** Absent for Rehearse's own protocol. */
  wording?: MessageFormats;
  link: { baudRate?: number; bootWaitMs?: number; dtr?: boolean; rts?: boolean };
}

export const OWN_PROTOCOL: BoardProfile = {
  name: 'two 28BYJ-48 steppers',
  moves: [
    { name: 'move_steps', unit: 'steps', arguments: ['left', 'right', 'speed'], answers: ['left', 'right', 'speed'] },
    {
      name: 'move_cm',
      unit: 'cm',
      arguments: ['left_cm', 'right_cm', 'speed'],
      answers: ['left_steps', 'right_steps'],
    },
    { name: 'rotate_deg', unit: 'degrees', arguments: ['degrees', 'speed'], answers: ['degrees', 'arc_steps'] },
  ],
  lacks: [],
  drivetrain: DEFAULT_DRIVETRAIN,
  safety: stepperSafety(),
  link: {},
};
