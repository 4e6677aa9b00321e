import { text } from '@rehearse/corpus';
import type { RunOptions } from '@rehearse/platform';
import { type RunOption, storedShape } from '@rehearse/platform/options';
import { targetSpecSchema } from '@rehearse/targets';
import { z } from 'zod';

const DAY_S = 86_400;
const seconds = z.number().positive().max(DAY_S);
const count = z.int().positive();

const stackSchema = z.strictObject({
  up: text.optional(),
  /** An address that must answer with success, or a command that must exit with 0. */
  health: text.optional(),
  seed: text.optional(),
  logs: text.optional(),
  down: text.optional(),
  /** The time-out for each step. */
  timeout_s: seconds.default(300),
});

/** A lane also has a key for each run option that the table lets it hold. */
const laneSchema = z.strictObject({
  name: text.pipe(
    z
      .string()
      .regex(
        /^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,79}$/u,
        'must be a valid folder name: letters, digits, spaces, "-", "_" and "."',
      ),
  ),
  suites: z.array(text).min(1),
  target: targetSpecSchema,
  requires: z.array(z.string().regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable')).default([]),
  stack: stackSchema.optional(),
  /** False keeps the lane in this process although there is a queue. */
  queue: z.boolean().default(true),
});

const queueSchema = z.strictObject({
  url: text,
  prefix: text.default('rehearse'),
  /** How many trials are offered to the workers at once. */
  in_flight: count.max(1024).default(32),
  /** How long a worker may be silent before its trials go to another. */
  takeover_s: seconds.min(1).default(30),
  /** How long all workers may be silent before the lane ends with no verdict. */
  wait_s: seconds.default(300),
});

export function configSchema(table: readonly RunOption[]) {
  return z.strictObject({
    $schema: text.optional(),
    history: text,
    keep: count.default(30),
    webhook: text.optional(),
    queue: queueSchema.optional(),
    lanes: z.array(z.strictObject({ ...storedShape(table, 'lane'), ...laneSchema.shape })).min(1),
  });
}

/** Just enough of the schema to find each lane's domains, which add keys to the full schema. */
export const outlineSchema = z.looseObject({ lanes: z.array(z.looseObject({ config: text.optional() })).default([]) });

export type StackConfig = z.output<typeof stackSchema>;
export type QueueConfig = z.output<typeof queueSchema>;
export type Lane = z.output<typeof laneSchema> & {
  /** The config of `rehearse` itself, for named targets, defaults and your own domains. */
  config: string | false;
  table: readonly RunOption[];
  /** Its run options, with `${NAME}` not yet filled in. */
  options: RunOptions;
};
export type Config = Omit<z.output<ReturnType<typeof configSchema>>, 'lanes'> & {
  file: string;
  /** The base for relative paths, and the working directory for commands. */
  folder: string;
  lanes: Lane[];
};
