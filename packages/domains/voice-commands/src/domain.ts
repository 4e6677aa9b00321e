import type { Domain, JsonObject, Target } from '@rehearse/core';
import { suiteJsonSchema } from '@rehearse/corpus';
import { assistants } from './audit/assistants.js';
import { review } from './audit/review.js';
import { describe } from './judge/describe.js';
import { judge } from './judge/judge.js';
import { load } from './load/load.js';
import { caseSchema, settingsSchema } from './load/schema.js';
import { manifest } from './manifest.js';
import { inputsOf } from './play/inputs.js';
import { perform } from './play/perform.js';
import type { Transcript, VoiceCase } from './spec.js';
import { starter } from './starter.js';
import { tally } from './tally/tally.js';

export const domain: Domain<VoiceCase, Transcript> = {
  name: manifest.name,
  load,
  perform,
  judge,
  inputsOf,
  describe,
  tally,
  audit: { assistants, review },
  reference: async (): Promise<Target> => (await import('./reference/index.js')).createReference(),
  jsonSchema: (): JsonObject => suiteJsonSchema(manifest.name, settingsSchema, caseSchema),
  starter,
};
