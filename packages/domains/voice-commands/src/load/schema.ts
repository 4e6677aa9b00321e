import { aliased, momentSchema, text } from '@rehearse/corpus';
import { z } from 'zod';
import { CALL_ALIASES, TURN_ALIASES } from './keys.js';

export const MOST_ROUNDS = 50;

const mapping = z.record(z.string(), z.unknown());
const matcher = z.unknown().optional();
const args = mapping.nullish().describe('A matcher for each argument that matters. The others are free.');

const callKeys = {
  args,
  interchangeable: z.tuple([text, text]).optional().describe('Two arguments whose values may change places.'),
  repeatable: z.boolean().optional().describe('The call may be made more than once.'),
  result: z.unknown().optional().describe('What the tool gives back.'),
  error: z
    .union([text, mapping])
    .optional()
    .describe('The tool fails with this. With a result too, a retry gets the result.'),
};

const call = aliased(z.strictObject({ tool: text, ...callKeys }), CALL_ALIASES);

const callOrChoice = z.union([call, z.strictObject({ any_of: z.array(call).min(1) })]);

const choice = z.union([call, z.strictObject({ calls: z.array(call) }), z.strictObject({ tool: z.null() })]);

const limitKeys = {
  allow: z.array(text).nullish().describe('Tools that may be called besides, such as look-ups.'),
  never: z
    .array(z.union([text, z.strictObject({ tool: text, args })]))
    .nullish()
    .describe('Tools that must not be called, or not with these arguments.'),
};

/** Python enums are dumped as `StopReason.TOOL_CALLS`. */
const stopReason = z.preprocess(
  (value) => (typeof value === 'string' ? value.replace(/^StopReason\./, '').toLowerCase() : value),
  z.enum(['tool_calls', 'validation_required', 'complete', 'not_for_me']),
);

const turnKeys = {
  utterance: text.nullish().describe('What the user says. In a later turn, null says the pending answer.'),
  audio: text.optional().describe('A WAV recording of the utterance, for --full.'),
  tool: text.nullish().describe('The one tool that must be called. null: no call at all.'),
  ...callKeys,
  calls: z.array(callOrChoice).optional().describe('Several calls, in any order.'),
  any_of: z.array(choice).min(1).optional().describe('A choice: each is one call, several calls, or no call.'),
  ordered: z.boolean().optional().describe('The calls must come in the order given.'),
  ...limitKeys,
  stop_reason: stopReason.nullish(),
  reply: matcher.describe("A matcher for all the turn's text."),
  question: matcher.describe('The turn must end in a question that matches this.'),
  says: z
    .union([text, z.array(text).min(1)])
    .optional()
    .describe('What the reply must do, in words. It needs --judge or a ruling.'),
  answer: text.nullish().describe('What the user says to the question.'),
  silent: z.boolean().optional().describe('The assistant must say and do nothing.'),
};

const settingKeys = {
  tools: z
    .union([text, z.array(z.unknown()), mapping])
    .optional()
    .describe('A list of tools, or the path of a file or a module that has one.'),
  system: text.optional().describe('The system prompt.'),
  context: mapping.nullish().describe("Given to the user's own code as request.context."),
  ha_context: mapping.nullish().describe('Home Assistant devices, given as context and in the system prompt.'),
  now: momentSchema.nullish(),
  results: mapping.optional().describe('What each tool gives back when a turn scripts nothing for it.'),
  max_rounds: z.int().min(1).max(MOST_ROUNDS).optional().describe('Rounds of calls in one turn. The default is 5.'),
};

const needles = z.union([text, z.number(), z.array(z.union([text, z.number()]))]).nullish();
const turn = aliased(z.strictObject(turnKeys), TURN_ALIASES);

export const settingsSchema = z.strictObject({
  ...settingKeys,
  ...limitKeys,
  examples: z.boolean().optional().describe('Also run the examples of the tools module.'),
});

export const caseSchema = aliased(
  z.strictObject({
    ...turnKeys,
    ...settingKeys,
    turns: z.array(turn).min(1).optional(),
    history: z.array(z.unknown()).nullish().describe('The messages before the utterance. They are not judged.'),
    review: text.optional().describe('Why the case still needs filling in. It cannot pass until this is removed.'),
    category: text.nullish().describe('A name that -c selects by.'),
    verify_response_contains: needles,
    verify_response_not_contains: needles,
  }),
  TURN_ALIASES,
);

export const TURN_KEYS = Object.keys(turnKeys) as (keyof WrittenTurn)[];

export type WrittenCall = z.output<typeof call>;
export type WrittenTurn = z.output<typeof turn>;
export type WrittenCase = z.output<typeof caseSchema>;
export type Settings = z.output<typeof settingsSchema>;
