import type { DomainOptions, Problem } from '@rehearse/core';
import type { DomainEntry } from '@rehearse/corpus';
import type { TrialExecutor } from '../trial-job.js';
import type { ValuesOf } from './row.js';
import type * as table from './table.js';

/** Which cases to load and select. Options that are not given come from the config file. */
export interface CorpusOptions
  extends Omit<ValuesOf<typeof table.CASES & typeof table.PART>, 'config'>,
    Pick<ValuesOf<typeof table.RESULTS>, 'outDir'> {
  /** Files, folders and globs. The default is the config's `suites`, or else `corpora`. */
  paths?: readonly string[];
  /** The default is `rehearse.config.yaml` in the working directory, if there is one. `false` reads none. */
  config?: string | false;
  /** Your own domains, beside the built-in ones and the config's. */
  domains?: readonly DomainEntry[];
  /** The options that domains declare in their manifests, and `judge`. */
  options?: DomainOptions;
  onWarning?(problem: Problem): void;
}

export interface SpeechOptions extends ValuesOf<typeof table.SPEECH> {}

/** How cases are played. */
export interface PlayOptions
  extends CorpusOptions,
    ValuesOf<typeof table.TARGET & typeof table.SERVING>,
    ValuesOf<typeof table.PLAYING & typeof table.READING & typeof table.FULL> {
  /** The folder from which relative paths in `target` are resolved. The default is the working directory. */
  targetFolder?: string;
  speech?: SpeechOptions;
  env?: Readonly<Record<string, string | undefined>>;
}

export interface RunOptions extends PlayOptions, ValuesOf<typeof table.RESUMING & typeof table.RESULTS> {
  /** Stops the run, which still reports and can be resumed. */
  signal?: AbortSignal;
  /** The command that reporters offer for repeating a case. */
  command?: string[];
  /** Sends each trial to a remote `createWorker` that has the same options. `target` is then only a label. */
  execute?: TrialExecutor;
}
