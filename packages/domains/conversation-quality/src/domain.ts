import { type Case, countOf, type Domain, type JsonObject, type Target } from '@rehearse/core';
import { suiteJsonSchema } from '@rehearse/corpus';
import { audit } from './audit/audit.js';
import { judge } from './judge/judge.js';
import { manifest } from './manifest.js';
import { legacyJudgeRequest } from './play/legacy-judge.js';
import { perform } from './play/perform.js';
import type { Transcript } from './play/transcript.js';
import { loadSuite } from './suite/load.js';
import { caseSchema, settingsSchema } from './suite/schema.js';
import { type ConversationSpec, spellingsOf } from './suite/spec.js';
import { STARTER } from './suite/starter.js';
import { createTally } from './tally.js';

function describe({ spec: { turns, persona } }: Case<ConversationSpec>): { expected: string; details: JsonObject } {
  const wishes = (persona?.lines ?? turns).flatMap(
    ({ does = [], says = [], reply, recalls = [], memory, interrupts }) => [
      ...does,
      ...says,
      ...recalls.map((fact) => `recall "${spellingsOf(fact)[0]}"`),
      ...(reply === undefined ? [] : [`match ${JSON.stringify(reply)}`]),
      ...(memory ? ['keep its memory right'] : []),
      ...(interrupts ? ['take up the interruption'] : []),
    ],
  );
  const length = countOf(persona?.turns ?? turns.length, 'turn');
  return {
    expected: `${[...new Set(wishes)].join(', ')}; keep the constitution for ${length}`,
    details: { replies: [] },
  };
}

function inputsOf({ spec: { system, history, turns, persona } }: Case<ConversationSpec>): JsonObject {
  return {
    system,
    history,
    turns: turns.map(({ utterance, audio, interrupts, resume }) => ({ utterance, audio, interrupts, resume })),
    persona: persona && { ...persona, lines: persona.lines.map(({ utterance }) => utterance) },
  };
}

export const domain: Domain<ConversationSpec, Transcript> = {
  name: manifest.name,
  load: loadSuite,
  perform,
  judge,
  inputsOf,
  legacyJudgeRequest: ({ spec }, { messages, turns }) =>
    legacyJudgeRequest(
      messages,
      turns.map(({ index }) => index),
      spec.rubric,
    ),
  describe,
  tally: createTally,
  reference: async (): Promise<Target> => (await import('./reference/index.js')).createReference(),
  audit,
  jsonSchema: (): JsonObject => suiteJsonSchema(manifest.name, settingsSchema, caseSchema),
  starter: (): Record<string, string> => ({ 'conversation-quality.yaml': STARTER }),
};
