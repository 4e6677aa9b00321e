import { caseHash, type Played, type ScheduledTarget } from '@rehearse/runner';
import { SpendingCap } from '@rehearse/targets';
import type { Settings } from './settings.js';
import type { TrialExecutor, TrialResult } from './trial-job.js';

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

/** Spending caps are enforced here, since no worker sees what the others spend. */
export function remoteScheduledTarget(name: string, execute: TrialExecutor, options: Settings): ScheduledTarget {
  const cap = new SpendingCap({ maxTokens: options.maxTotalTokens, maxCost: options.maxCost });
  return {
    name,
    concurrency: options.concurrency,
    async play(testCase, key, signal): Promise<Played> {
      cap.assertNotReached();
      const { outcome, attachments, stored } = await execute({ ...key, case_hash: caseHash(testCase) }, signal);
      cap.count(outcome.usage);
      return {
        outcome,
        stored,
        attachments: attachments.map(({ base64, ...rest }) => ({ ...rest, content: Buffer.from(base64, 'base64') })),
      };
    },
  };
}
