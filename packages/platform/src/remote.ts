import { type Attachment, type DetailedOutcome, TargetError } from '@rehearse/core';
import { type Contestant, caseHash, type Played, type TrialKey } from '@rehearse/runner';
import type { Settings } from './settings.js';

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

export function toResult({ outcome, attachments, stored }: Played): TrialResult {
  return {
    outcome,
    stored,
    attachments: attachments.map(({ content, ...rest }) => ({
      ...rest,
      base64: Buffer.from(content).toString('base64'),
    })),
  };
}

/** The caps are kept here, since no worker sees what the others spend. */
export function remoteContestant(name: string, execute: TrialExecutor, options: Settings): Contestant {
  const { maxTotalTokens = Number.POSITIVE_INFINITY, maxCost = Number.POSITIVE_INFINITY } = options;
  const spent = { tokens: 0, cost: 0 };
  return {
    name,
    concurrency: options.concurrency,
    async play(testCase, key, signal): Promise<Played> {
      if (spent.tokens >= maxTotalTokens)
        throw new TargetError('budget', `the cap of ${maxTotalTokens} tokens was reached`);
      if (spent.cost >= maxCost) throw new TargetError('budget', `the cost cap of ${maxCost} was reached`);
      const { outcome, attachments, stored } = await execute({ ...key, case_hash: caseHash(testCase) }, signal);
      spent.tokens += (outcome.usage?.input_tokens ?? 0) + (outcome.usage?.output_tokens ?? 0);
      spent.cost += outcome.usage?.cost ?? 0;
      return {
        outcome,
        stored,
        attachments: attachments.map(({ base64, ...rest }) => ({ ...rest, content: Buffer.from(base64, 'base64') })),
      };
    },
  };
}
