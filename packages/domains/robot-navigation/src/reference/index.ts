import type { Target } from '@rehearse/core';
import { createReferencePolicy } from './policies.js';
import { policyTarget } from './target.js';

export { bestCandidatePolicy, referencePolicy } from './policies.js';

export function createReference(): Target {
  return policyTarget('reference', createReferencePolicy);
}
