import { type Domain, InputError, localTarget, type RunInfo } from '@rehearse/core';
import type { LogJudge } from '@rehearse/corpus/logs';
import type { RunOptions } from './options/types.js';
import { type RunResult, run } from './run.js';

const recorded = localTarget('recorded conversations', () => {
  throw new InputError('recorded conversations cannot be answered');
});

/** Each domain's part in judging a log, in the order in which their findings matter. */
export async function logJudges(): Promise<LogJudge[]> {
  return [
    (await import('@rehearse/home-guardrail/logs')).safetyJudge,
    (await import('@rehearse/voice-commands/logs')).actionsJudge,
    (await import('@rehearse/conversation-quality')).recordedLogs.judge,
  ];
}

/** Scores recorded conversations as `rehearse score` does: a run in which each log is a case, with no target. */
export async function score(options: Omit<RunOptions, 'target' | 'domains'>): Promise<RunResult> {
  return run({ ...options, ...(await scoringOptions()) });
}

/** The options that make a run one of logs. */
export async function scoringOptions(): Promise<RunOptions> {
  const { manifest } = (await import('@rehearse/conversation-quality')).recordedLogs;
  const { logDomain } = await import('@rehearse/corpus/logs');
  const load = async (): Promise<Domain> => logDomain(manifest.name, await logJudges());
  return { target: recorded, repeat: 1, domains: [{ manifest, load, streamsFiles: true }] };
}

export function isOfLogs({ target }: RunInfo): boolean {
  return target === recorded.name;
}
