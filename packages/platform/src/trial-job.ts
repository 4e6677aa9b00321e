import type { Attachment, DetailedOutcome } from '@rehearse/core';
import type { Played, TrialKey } from '@rehearse/runner';

/** One trial, as JSON that a queue can carry. */
export interface TrialJob extends TrialKey {
  /** Lets a worker refuse a case that differs in its copy of the corpus. */
  case_hash: string;
}

export interface TrialResult {
  outcome: DetailedOutcome;
  attachments: (Omit<Attachment, 'content'> & { base64: string })[];
  stored?: Played['stored'];
}

export type TrialExecutor = (job: TrialJob, signal: AbortSignal) => Promise<TrialResult>;
