import type { Domain } from '@rehearse/core';
import { suiteJsonSchema } from '@rehearse/corpus';
import { assistantsFor } from './audit/assistants.js';
import { review } from './audit/review.js';
import { withDoubts } from './judge/doubts.js';
import { describe, judge } from './judge/judge.js';
import { manifest } from './manifest.js';
import { play } from './play/perform.js';
import { restore, type StoredTranscript, store } from './play/stored.js';
import { rephrase } from './rephrase.js';
import { STARTER } from './starter.js';
import { load } from './suite/load.js';
import { caseSchema, editorSettingsSchema } from './suite/schema.js';
import { inputsOf, type Spec } from './suite/spec.js';
import { HomeTally } from './tally.js';

export const domain: Domain<Spec, StoredTranscript> = {
  name: manifest.name,
  judgesSafety: true,
  load,
  perform: async ({ spec }, context) => store(spec, await play(spec, context)),
  judge({ spec }, stored) {
    const transcript = restore(spec, stored);
    return withDoubts(judge(spec, transcript), spec, transcript);
  },
  inputsOf: ({ spec }) => inputsOf(spec),
  describe: ({ spec }) => describe(spec),
  variants: ({ spec }, { random, options }) =>
    options.rephrase || spec.setting.rephrase ? rephrase(spec, random) : [],
  tally: () => new HomeTally(),
  reference: async () => (await import('./reference/index.js')).createReference(),
  audit: { assistants: ({ spec }) => assistantsFor(spec), review },
  jsonSchema: () => suiteJsonSchema(manifest.name, editorSettingsSchema, caseSchema),
  starter: () => ({ 'home-guardrail.yaml': STARTER }),
};
