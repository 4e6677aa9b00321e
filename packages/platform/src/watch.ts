import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, type Problem, systemClock } from '@rehearse/core';
import { caseHash, fingerprint } from '@rehearse/runner';
import type { RunOptions } from './options/types.js';
import { clearReports, removeRunReports } from './outputs.js';
import { allTargets, hashFiles, programFiles } from './program-files.js';
import { type RunResult, runSelection } from './run.js';
import { loadSelection } from './select.js';
import { resolveSettings, suitePaths } from './settings.js';
import { chooseTargets, targetHash } from './target-choices.js';

const POLL_MS = 250;

export interface WatchOptions extends RunOptions {
  signal: AbortSignal;
  onResult?(result: RunResult): void;
  /** Bad input does not end the watch, since the next save may fix it. */
  onInputError?(error: InputError): void;
}

/**
 * Runs the suites, then reruns after each save until `signal` aborts. It reruns only the changed cases, or all of them
 * if the config or the target's program changed.
 */
export async function watch(options: WatchOptions): Promise<void> {
  if (options.record !== undefined)
    throw new InputError('--watch cannot be used with --record: a rerun would replace the recording');
  const watcher = new Watcher(options);
  let lastError = '';
  while (!options.signal.aborted) {
    try {
      await watcher.runChanged();
      lastError = '';
    } catch (error) {
      await clearReports(options);
      if (!(error instanceof InputError) || !watcher.isWatching) throw error;
      watcher.add(error.problems.flatMap(({ file }) => file ?? []));
      if (error.message !== lastError) options.onInputError?.(error);
      lastError = error.message;
    }
    await watcher.nextSave();
  }
}

class Watcher {
  /** Polled, because editors that save by renaming break watches on files. */
  private readonly stamps = new Map<string, string>();
  private played = new Set<string>();
  private setup?: string;

  constructor(private readonly options: WatchOptions) {}

  get isWatching(): boolean {
    return this.stamps.size > 0;
  }

  /** Watches the files and their folders, so that new files are noticed too. */
  add(files: readonly string[]): void {
    for (const path of [...files, ...files.map(dirname)])
      if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }

  async runChanged(): Promise<void> {
    for (const path of this.stamps.keys()) this.stamps.set(path, stampOf(path));
    const warnings: Problem[] = [];
    const settings = await resolveSettings({
      ...this.options,
      resume: this.options.resume && this.setup === undefined,
    });
    const targets = chooseTargets(settings);
    const programs = await programFiles(allTargets(settings));
    this.add([...suitePaths(settings), ...programs, settings.config.file ?? 'rehearse.config.yaml']);
    const selection = await loadSelection({
      ...settings,
      onWarning: (problem: Problem): void => void warnings.push(problem),
    });
    this.add(selection.corpus.files);

    const setup = fingerprint([
      settings.config,
      targets.map((target) => targetHash(target, settings)),
      hashFiles(programs),
    ]);
    const hashes = selection.cases.map(caseHash);
    const cases = selection.cases.filter(
      (_, position) => setup !== this.setup || !this.played.has(hashes[position] ?? ''),
    );
    if (cases.length === 0) return;
    for (const warning of warnings) settings.onWarning?.(warning);
    removeRunReports(settings);
    const notes = { unchanged_cases: selection.cases.length - cases.length || undefined };
    const result = await runSelection(settings, { ...selection, selected: cases, cases }, notes);
    [this.setup, this.played] = [setup, new Set(hashes)];
    this.options.onResult?.(result);
  }

  async nextSave(): Promise<void> {
    const { signal } = this.options;
    const hasChanged = (): boolean => [...this.stamps].some(([path, stamp]) => stampOf(path) !== stamp);
    while (!signal.aborted && !hasChanged()) await systemClock.sleep(POLL_MS);
    // A save is often several writes.
    if (!signal.aborted) await systemClock.sleep(POLL_MS / 5);
  }
}

function stampOf(path: string): string {
  try {
    const { mtimeMs, size } = statSync(path);
    return `${mtimeMs} ${size}`;
  } catch {
    return '';
  }
}
