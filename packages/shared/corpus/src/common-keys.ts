import type { Gate } from '@rehearse/core';
import { z } from 'zod';

const MAX_TRIALS = 1000;

/** A string that is not blank. */
export const text: z.ZodType<string> = z.string().regex(/\S/, 'is empty; fill it in');

const gate: z.ZodType<Gate> = z
  .union([
    z
      .string()
      .regex(/^\s*\d+\s*(of|\/)\s*\d+\s*$/, 'must read like "8 of 10"')
      .transform((words) => {
        const [passes = 0, of = 0] = words.split(/of|\//).map(Number);
        return { passes, of };
      }),
    z.strictObject({ passes: z.int(), of: z.int() }),
  ])
  .refine(({ passes, of }) => passes >= 1 && passes <= of && of <= MAX_TRIALS, {
    error: `must ask for at least one pass, for no more passes than trials, and for at most ${MAX_TRIALS} trials`,
  })
  .describe('The case must pass this many of this many trials, such as "8 of 10".');

const tags = z.array(text).nullish().describe('Names that --tag selects by.');

export const commonCaseSchema = z.object({
  id: text.nullish().describe('Pairs the case across runs. The default comes from the suite and the inputs.'),
  reason: z.string().nullish().describe('Why the case exists. A failing row shows it.'),
  description: z.string().nullish().describe('Another spelling of reason.'),
  tags,
  gate: gate.optional(),
  skip: z.union([z.boolean(), text]).optional().describe('Why the case is not played. A skip is never a pass.'),
});

export const commonSuiteSchema = z.object({
  $schema: z.string().optional(),
  domain: text.optional(),
  name: text.optional().describe("Starts each default id. The default is the file's name."),
  description: z.string().nullish(),
  tags,
  gate: gate.optional(),
});

export const COMMON_CASE_KEYS: readonly string[] = Object.keys(commonCaseSchema.shape);
export const COMMON_SUITE_KEYS: readonly string[] = [...Object.keys(commonSuiteSchema.shape), 'cases'];
