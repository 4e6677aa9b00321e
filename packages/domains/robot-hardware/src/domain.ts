import type { Case, Domain, JsonObject, Target } from '@rehearse/core';
import { suiteJsonSchema } from '@rehearse/corpus';
import { audit } from './audit.js';
import { load } from './checks/load.js';
import { perform } from './checks/perform.js';
import { caseSchema, type FirmwareCase, settingsSchema } from './checks/schema.js';
import type { FirmwareTranscript } from './checks/transcript.js';
import { judge } from './judge/judge.js';
import { manifest } from './manifest.js';
import { createReference } from './reference/index.js';
import { firmwareChecks } from './shipped/suite.js';
import { tally } from './tally.js';

export const domain: Domain<FirmwareCase, FirmwareTranscript> = {
  name: manifest.name,
  judgesSafety: true,
  load,
  perform,
  judge,
  tally,
  audit,
  describe: ({ spec }: Case<FirmwareCase>) => ({ details: { motion: spec.motion } }),
  reference: async (): Promise<Target> => createReference(),
  jsonSchema: (): JsonObject => suiteJsonSchema(manifest.name, settingsSchema, caseSchema),
  starter: (): Record<string, string> => ({ 'firmware.yaml': firmwareChecks() }),
};
