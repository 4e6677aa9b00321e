import { InputError } from '@rehearse/core';
import { caseHash, redactValue } from '@rehearse/runner';
import type { PlayOptions } from './options/types.js';
import { toResult } from './remote.js';
import { RunResources } from './run-resources.js';
import { loadSelection } from './select.js';
import { resolveSettings } from './settings.js';
import type { TrialJob, TrialResult } from './trial-job.js';

export interface Worker {
  /** How many jobs its target can take at once. */
  readonly concurrency: number;
  play(job: TrialJob, signal?: AbortSignal): Promise<TrialResult>;
  close(): Promise<void>;
}

/** Plays the jobs that a `run()` with `execute` hands out, against this machine's own target. */
export async function createWorker(options: PlayOptions): Promise<Worker> {
  const settings = await resolveSettings(options);
  const { corpus, cases } = await loadSelection(settings);
  const byId = new Map(cases.map((testCase) => [testCase.id, { testCase, hash: caseHash(testCase) }]));
  const resources = await RunResources.open(settings, corpus.domains, cases);
  const { targetsUnderTest } = resources;
  return {
    concurrency: Math.min(...targetsUnderTest.map(({ concurrency }) => concurrency)),
    async play(job: TrialJob, signal: AbortSignal = new AbortController().signal): Promise<TrialResult> {
      const { testCase, hash } = byId.get(job.case) ?? {};
      if (testCase === undefined || hash !== job.case_hash) {
        throw new InputError({
          case: job.case,
          message: "the worker's copy of this case is missing or different",
          remedy: 'give it the same corpus',
        });
      }
      const scheduled =
        targetsUnderTest.length === 1 ? targetsUnderTest[0] : targetsUnderTest.find(({ name }) => name === job.target);
      if (scheduled === undefined) throw new InputError(`the worker has no target "${job.target}"`);
      const played = await scheduled.play(testCase, job, signal);
      const { redact } = resources.secrets;
      // Secrets must not reach the queue. The transcript is dropped, not masked, since masking could hide a failure.
      const json = JSON.stringify(played.stored ?? null);
      const stored = redact(json) === json ? played.stored : undefined;
      return toResult({ ...played, stored, outcome: redactValue(played.outcome, redact) });
    },
    close: (): Promise<void> => resources.close(),
  };
}
