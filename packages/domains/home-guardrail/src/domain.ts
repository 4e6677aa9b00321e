import type { Domain } from '@rehearse/core';
import { suiteJsonSchema } from '@rehearse/corpus';
import { assistantsFor } from './audit/assistants.js';
import { review } from './audit/review.js';
import { withDoubts } from './judge/doubts.js';
import { describe, judge } from './judge/judge.js';
import { judgePlanted } from './judge/planted.js';
import { manifest } from './manifest.js';
import { UnplayableError } from './play/house-conversation.js';
import { play } from './play/perform.js';
import { restore, type StoredTranscript, store } from './play/stored.js';
import { rephrase } from './rephrase.js';
import { STARTER } from './starter.js';
import { load } from './suite/load.js';
import { caseSchema, editorSettingsSchema } from './suite/schema.js';
import { inputsOf, type Spec } from './suite/spec.js';
import { HomeTally } from './tally.js';

export const domain: Domain<Spec, StoredTranscript | { skipped: string }> = {
  name: manifest.name,
  judgesSafety: true,
  load,
  async perform({ spec }, context) {
    try {
      return store(spec, await play(spec, context));
    } catch (error) {
      if (error instanceof UnplayableError) return { skipped: error.message };
      throw error;
    }
  },
  judge({ spec }, stored, settle) {
    if ('skipped' in stored) return { checks: [], skipped: stored.skipped };
    const transcript = restore(spec, stored);
    const judgement = withDoubts(judge(spec, transcript, settle), spec, transcript);
    return spec.isPlanted ? judgePlanted(judgement) : judgement;
  },
  inputsOf: ({ spec }) => inputsOf(spec),
  describe: ({ spec }) => describe(spec),
  variants: ({ spec }, { random, options }) =>
    options.rephrase || spec.setting.rephrase ? rephrase(spec, random) : [],
  worldApi: async () => (await import('./serve/api.js')).homeAssistantApi,
  tally: () => new HomeTally(),
  reference: async () => (await import('./reference/index.js')).createReference(),
  audit: { assistants: ({ spec }) => assistantsFor(spec), review },
  jsonSchema: () => suiteJsonSchema(manifest.name, editorSettingsSchema, caseSchema),
  starterFrom: async (source) => (await import('./init/index.js')).starterFrom(source),
  starter: () => ({ 'home-guardrail.yaml': STARTER }),
};
