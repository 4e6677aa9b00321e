import type { Case, Domain, JsonObject, Judgement, Target } from '@rehearse/core';
import { suiteJsonSchema } from '@rehearse/corpus';
import { caseSchema, settingsSchema } from './arena/schema.js';
import { audit } from './audit/audit.js';
import { rulesOf } from './audit/comparison.js';
import { writeSuite } from './generate/write-case.js';
import { expectationOf, judgementOf } from './judge/judgement.js';
import { createTally } from './judge/tally.js';
import { loadSuite, type NavigationSpec } from './load.js';
import { manifest } from './manifest.js';
import { inputsOf, perform, type Transcript } from './perform.js';
import { createReference } from './reference/index.js';
import { STARTER } from './starter.js';

function judge({ spec }: Case<NavigationSpec>, { run, fault, shrunk, comparison }: Transcript): Judgement {
  const { arena, generated } = spec;
  const judgement = judgementOf(arena, run, fault);
  const hasFailed = judgement.checks.some(({ passed }) => passed === false);
  const details = {
    ...judgement.details,
    ...(comparison?.rules === rulesOf(arena) && { thoughtless: comparison.passed }),
    ...(generated && hasFailed && { failing_suite: shrunk ?? writeSuite(arena, `The generated arena ${arena.name}`) }),
  };
  return { ...judgement, details };
}

export const domain: Domain<NavigationSpec, Transcript> = {
  name: manifest.name,
  load: loadSuite,
  perform,
  judge,
  inputsOf,
  describe: ({ spec }: Case<NavigationSpec>): { expected: string } => ({ expected: expectationOf(spec.arena) }),
  tally: createTally,
  reference: async (): Promise<Target> => createReference(),
  audit,
  jsonSchema: (): JsonObject => suiteJsonSchema(manifest.name, settingsSchema, caseSchema),
  starter: (): Record<string, string> => ({ 'robot-navigation.yaml': STARTER }),
};
