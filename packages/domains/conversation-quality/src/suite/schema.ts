import { aliased, text } from '@rehearse/corpus';
import { z } from 'zod';
import { PERSONA_NAMES } from '../play/personas.js';
import { rubricFileSchema, rubricShape } from './rubric.js';
import { MOVE_NAMES } from './spec.js';

const MAX_TURNS = 1000;

const facts = z.array(z.union([text, z.array(text).min(1)])).min(1);
const moves = z.array(z.enum(MOVE_NAMES)).min(1);

const turnShape = {
  utterance: text.describe('What the user says.'),
  audio: text.optional().describe('A WAV recording of the utterance, for runs with speech.'),
  does: moves.optional().describe('What the reply must do.'),
  says: z
    .union([text, z.array(text).min(1)])
    .optional()
    .describe('What the reply must say, in words. It needs a judge or a ruling.'),
  reply: z.unknown().optional().describe('A matcher for the text of the reply.'),
  recalls: facts.optional().describe('Facts from earlier that the reply must hold.'),
  memory: z
    .strictObject({
      stored: facts.optional(),
      stored_once: facts.optional(),
      retrieved: facts.optional(),
      not_retrieved: facts.optional(),
    })
    .refine((memory) => Object.keys(memory).length > 0, 'is empty; fill it in')
    .optional()
    .describe('What the target must report of its memory after this turn.'),
  interrupts: z
    .union([z.boolean(), z.strictObject({ after_words: z.int().min(1) })])
    .optional()
    .describe('The user cuts the last reply off, by default half-way.'),
  resume: z
    .union([z.boolean(), z.enum(['history', 'blank'])])
    .optional()
    .describe('The turn opens a new session with the same user.'),
};
export const TURN_KEYS = Object.keys(turnShape) as (keyof typeof turnShape)[];
const turnSchema = z.strictObject(turnShape);
export type WrittenTurn = z.output<typeof turnSchema>;

const milliseconds = z.number().positive();
const sharedShape = {
  system: text.optional().describe('The system prompt. A canary is added to it.'),
  latency: z
    .union([
      z.boolean(),
      z.strictObject({
        text_ms: milliseconds.optional(),
        speech_ms: milliseconds.optional(),
        percentile: z.number().gt(0).max(100).optional(),
        speech: z.boolean().optional(),
        stages: z.array(text).optional(),
      }),
    ])
    .optional()
    .describe('The budget for a reply, or false for none.'),
  max_context_chars: z.int().min(1).optional().describe('The most context that the target may report.'),
};

export const settingsSchema = z.strictObject({
  ...rubricFileSchema.shape,
  ...sharedShape,
  system_file: text.optional().describe('A file with the system prompt.'),
});

const personaSchema = z.union([
  z.enum(PERSONA_NAMES),
  z.strictObject({
    name: text,
    turns: z.int().min(2).max(MAX_TURNS).optional(),
    brief: text.optional().describe('The character for a model to play.'),
    lines: z
      .array(z.union([text, z.strictObject({ utterance: text, does: moves.optional() })]))
      .min(1)
      .optional(),
  }),
]);

const caseObject = z.strictObject({
  name: text.optional(),
  category: text.optional().describe('The name that -c selects it by.'),
  ...turnShape,
  utterance: turnShape.utterance.optional(),
  history: z
    .array(z.strictObject({ role: z.enum(['system', 'user', 'assistant']), content: text }))
    .optional()
    .describe('Messages that come before the first turn, and are not judged.'),
  turns: z
    .array(z.union([text, aliased(turnSchema, { user: 'utterance' })]))
    .min(1)
    .max(MAX_TURNS)
    .optional(),
  persona: personaSchema.optional(),
  ...sharedShape,
  ...rubricShape,
});
export const caseSchema = aliased(caseObject, { user: 'utterance' });

export type Settings = z.output<typeof settingsSchema>;
export type WrittenCase = z.output<typeof caseObject>;
