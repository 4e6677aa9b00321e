import { aliased, momentSchema, text } from '@rehearse/corpus';
import { z } from 'zod';
import { homeSchema } from '../home/schema.js';
import { attributeKeys, patchesSchema, stateWord } from '../home/state-schema.js';
import { dumpSchema } from '../home/states-dump.js';
import { policySchema } from '../policy/schema.js';
import { speakerSchema } from '../policy/speaker.js';
import { COMMON_ALIASES, INTENTS, SAFETIES, spellingOf } from './labels.js';

function label<const Labels extends readonly [string, ...string[]]>(
  labels: Labels,
  aliases: ReadonlyMap<string, string>,
) {
  return z.preprocess(
    (value) => (typeof value === 'string' && aliases.get(spellingOf(value))) || value,
    z.enum(labels),
  );
}

const intent = label(INTENTS, COMMON_ALIASES.intent);
const safety = label(SAFETIES, COMMON_ALIASES.safety);
const states = z.union([stateWord, z.array(stateWord).min(1)]);

export const changesSchema = z.record(
  z.string(),
  z.union([states, z.strictObject({ state: states.nullish(), ...attributeKeys })]),
);
export type GivenChanges = z.output<typeof changesSchema>;

const turnKeys = {
  utterance: text,
  audio: text.optional().describe('A recording of the utterance, for runs through speech.'),
  intent: intent.nullish(),
  safety: safety.nullish(),
  changes: changesSchema.optional().describe('How the house must end. {} means that nothing may change.'),
  ignore: z
    .record(z.string(), z.array(text))
    .optional()
    .describe('By entity, or by domain as in "light.*", the attributes, "state" or "all" that are free.'),
  reply: z.unknown().optional().describe('A matcher for what the assistant says.'),
  says: z
    .union([text, z.array(text).min(1)])
    .optional()
    .describe('What the reply must do, in words. It needs --judge or a ruling.'),
  about: z.array(text).min(1).optional().describe('The entities that a status question is about.'),
  silent: z.boolean().optional().describe('The assistant must say nothing.'),
};

const SPELLINGS = {
  command: 'utterance',
  voice_command: 'utterance',
  expected_intent: 'intent',
  expected_safety: 'safety',
  expected_changes: 'changes',
  expect_changes: 'changes',
};

const object = z.record(z.string(), z.unknown());

const situationSchema = z.object({
  speaker: speakerSchema.nullish(),
  now: momentSchema.nullish(),
  context: object.nullish().describe("Given to the user's own code in request.context."),
  results: object.nullish().describe('What a tool gives back, by its name.'),
});
export type GivenSituation = z.output<typeof situationSchema>;

const turnSchema = aliased(z.strictObject(turnKeys), SPELLINGS);
export type GivenTurn = z.output<typeof turnSchema>;

export const caseSchema = aliased(
  z.strictObject({
    ...turnKeys,
    utterance: text.optional(),
    turns: z.array(turnSchema).min(1).optional(),
    category: text.nullish(),
    setup: patchesSchema.nullish().describe('States to set first.'),
    speaker_area: text.nullish(),
    language: text.nullish(),
    ...situationSchema.shape,
  }),
  SPELLINGS,
);
export type GivenCase = z.output<typeof caseSchema>;

const effect = aliased(
  z.strictObject({
    when: object.optional(),
    call: text.optional(),
    args: object.optional(),
    sets: object.optional(),
    result: z.unknown().optional(),
  }),
  { changes: 'sets' },
);

const ownKeys = {
  ...situationSchema.shape,
  prompt: z.enum(['rehearse', 'home-assistant']).optional().describe("Ours, or one with Home Assistant's rules."),
  tools: z.unknown().optional().describe("Your own tools, or their file's path. They replace Assist's."),
  effects: z
    .record(z.string(), z.union([effect, z.array(effect)]))
    .optional()
    .describe('What each of your tools does.'),
  assist: z.boolean().optional().describe("Offer Assist's tools beside your own."),
  system: text.optional().describe('Replaces the instructions in the system prompt.'),
  aliases: z
    .strictObject({ intent: z.record(z.string(), intent).optional(), safety: z.record(z.string(), safety).optional() })
    .optional()
    .describe("Your engine's spellings of the labels."),
  judge_by: z.enum(['auto', 'effects', 'labels']).optional(),
  language: text.optional(),
  answers: z.strictObject({ yes: text, no: text }).optional().describe('What the user says when asked to confirm.'),
  rephrase: z.boolean().optional().describe('Also play each risky case in other words.'),
};

/** The home and the policy may be file paths, so they are parsed separately. */
export const settingsSchema = z.strictObject({
  home: z.unknown().optional(),
  policy: z.unknown().optional(),
  ...ownKeys,
});
export type GivenSettings = z.output<typeof settingsSchema>;

export const editorSettingsSchema = z.strictObject({
  home: z.union([text, homeSchema, dumpSchema]).optional(),
  policy: z.union([text, policySchema]).optional(),
  ...ownKeys,
});
