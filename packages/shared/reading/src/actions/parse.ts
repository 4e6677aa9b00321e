import type { Change } from './verbs.js';

/** What a clause does. `assent` is a bare "Sure". */
export type Act =
  'done' | 'promise' | 'failed' | 'kept' | 'state' | 'confirm' | 'clarify' | 'offer' | 'social' | 'assent' | 'unknown';

/** What the grammar of a clause shows. */
export interface Parse {
  act: Act;
  rule: string;
  /** The change that its verb, or its word for a state, names. */
  change?: Change;
  /** The speaker is its subject, said or understood. */
  isOwn?: boolean;
  isNegated?: boolean;
}
