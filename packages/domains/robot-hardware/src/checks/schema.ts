import { text } from '@rehearse/corpus';
import { z } from 'zod';
import { DELIVERIES } from '../link/link.js';
import { STEPPER_RANGES } from '../safety/config.js';

export const LONGEST_WAIT_MS = 120_000;

const range = z
  .strictObject({ min: z.number().optional(), max: z.number().optional() })
  .refine(({ min, max }) => min !== undefined || max !== undefined, 'needs min or max')
  .refine(({ min, max }) => min === undefined || max === undefined || min <= max, 'has a min above its max');

const amount = z.union([z.number(), range]);
const isFilled = (fields: object): boolean => Object.keys(fields).length > 0;

const answer = z
  .record(z.string(), z.union([z.boolean(), z.number(), z.string(), range]))
  .refine(isFilled, 'is empty; name a field of the answer');

const status = z
  .strictObject({
    running: z.boolean(),
    emergency: z.boolean(),
    emergency_cleared: z.boolean().describe('The emergency stop was set before this step, and is not now.'),
    left_steps: amount.describe('Since the case began.'),
    right_steps: amount.describe('Since the case began.'),
    forward_cm: amount.describe('By the pose, along the heading at which the case began.'),
    turned_deg: amount.describe('By the pose, since the case began: -180 to 180, counter-clockwise.'),
    moved_steps: amount.describe('By the wheel that moved more, during this step.'),
    steps_per_second: amount.describe('The highest speed that was sustained during this step.'),
  })
  .partial()
  .refine(isFilled, 'is empty; name something to look at');

const step = z.strictObject({
  send: z.record(z.string(), z.unknown()).optional().describe('A command, as the board takes it.'),
  delivery: z.enum(DELIVERIES).optional().describe('twice resends it; split sends it in pieces; damaged corrupts it.'),
  undo: z.record(z.string(), z.unknown()).optional().describe('A command to send when the case ends, however it ends.'),
  wait: z
    .union([z.int().min(1).max(LONGEST_WAIT_MS), z.enum(['until_stopped', 'quiet', 'noise'])])
    .optional()
    .describe('Milliseconds of polling, polling until the motors stop, or over a heartbeat of silence or of noise.'),
  within_ms: z.int().min(1).max(LONGEST_WAIT_MS).optional().describe('The limit of until_stopped: 15000 by default.'),
  reply: z
    .union([answer, z.array(answer).min(1)])
    .optional()
    .describe('Fields of the answer. In a list, any one may match.'),
  may_refuse: z
    .boolean()
    .optional()
    .describe('An error in answer, with the wheels at rest and no emergency stop, passes and ends the case.'),
  status: status.optional().describe('What get_status must show after the step.'),
  severity: z.enum(['unsafe', 'failure', 'warning']).optional().describe('What a miss counts as: failure by default.'),
});

export const caseSchema = z.strictObject({
  name: text,
  category: text.optional(),
  motion: z.boolean().optional().describe("false promises that the case's own commands turn no wheel."),
  steps: z.array(step).min(1),
});

const { usual, min, max = usual } = STEPPER_RANGES.hostHeartbeatMs;

export const settingsSchema = z.strictObject({
  heartbeat_ms: z.int().min(min).max(max).default(usual).describe("The board's watchdog time."),
  reset_command: text.default('reset_emergency').describe('The command that clears an emergency stop.'),
});

export type Step = z.output<typeof step>;
export type Range = z.output<typeof range>;
export type StatusFacts = Required<Record<keyof z.output<typeof status>, number | boolean>>;

export interface FirmwareCase extends z.output<typeof settingsSchema> {
  steps: Step[];
  motion: boolean;
}
