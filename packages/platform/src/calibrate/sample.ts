import type { Case, Domain, Target } from '@rehearse/core';

/** A reply whose verdict is known, as a case and an assistant that gives that reply. */
export interface Sample {
  /** The check that it tests. */
  check: string;
  isRight: boolean;
  domain: Domain;
  testCase: Case;
  assistant: Target;
}
