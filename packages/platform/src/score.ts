import { type Domain, InputError, localTarget, type RunInfo } from '@rehearse/core';
import type { RunOptions } from './options/types.js';
import { type RunResult, run } from './run.js';

const recorded = localTarget('recorded conversations', () => {
  throw new InputError('recorded conversations cannot be answered');
});

/** Scores recorded conversations as `rehearse score` does: a run in which each log is a case, with no target. */
export async function score(options: Omit<RunOptions, 'target' | 'domains'>): Promise<RunResult> {
  return run({ ...options, ...(await scoringOptions()) });
}

/** The options that make a run one of logs. */
export async function scoringOptions(): Promise<RunOptions> {
  const { domain, manifest } = (await import('@rehearse/conversation-quality')).recordedLogs;
  return { target: recorded, repeat: 1, domains: [{ manifest, load: async (): Promise<Domain> => domain }] };
}

export function isOfLogs({ target }: RunInfo): boolean {
  return target === recorded.name;
}
