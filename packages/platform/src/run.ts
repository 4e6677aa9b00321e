import { existsSync } from 'node:fs';
import { InputError, type JsonObject, type Report, type RunInfo } from '@rehearse/core';
import { isSameFile } from '@rehearse/files';
import { type Baseline, baselineOf, fingerprint, readResults, redactValue, runCases } from '@rehearse/runner';
import { garbageLimiter } from './garbage.js';
import { lastFailedReporter } from './last-failed.js';
import { previousOf } from './old-reports.js';
import type { RunOptions } from './options/types.js';
import { verdictOptions } from './options/values.js';
import { clearReports, openRunReporters, removeRunReports, resultsPlace } from './outputs.js';
import { allTargets, hashFiles, programFiles } from './program-files.js';
import { judgedWith } from './reading/judged-with.js';
import { optionsToStore } from './reading/rejudge.js';
import { unclearReporter } from './reading/unclear-file.js';
import { resultsFileIn, sharedTallies } from './reporters.js';
import { RunResources } from './run-resources.js';
import { loadSelection, type Selection } from './select.js';
import { resolveSettings, type Settings, suitePaths } from './settings.js';
import { settingsHash } from './settings-hash.js';
import { cassetteName, chooseTargets } from './target-choices.js';

/** The report of a finished run. Its rows are in `file`, and `readResults(file)` walks them. */
export interface RunResult extends Report {
  file: string;
}

/** Runs suites as `rehearse run` does. It throws an `InputError` on bad input, and otherwise gives a verdict. */
export async function run(options: RunOptions = {}): Promise<RunResult> {
  const settings = await resolveSettings(options).catch(async (error: unknown) => {
    await clearReports(options);
    throw error;
  });
  removeRunReports(settings);
  return runSelection(settings, await loadSelection(settings));
}

export function readBaseline(file: string | undefined): Baseline | undefined {
  if (file === undefined) return undefined;
  if (!existsSync(file) && existsSync(previousOf(file))) {
    const message = 'there is no such file: a command that was to replace it did not finish';
    throw new InputError({ file, message, remedy: `its last results are in ${previousOf(file)}` });
  }
  const { report, rows } = readResults(file);
  // Rows are read from the file on demand, so that the baseline is not held in memory for the whole run.
  return { ...baselineOf(report, rows), rows: { [Symbol.iterator]: () => readResults(file).rows[Symbol.iterator]() } };
}

/** `notes` are further keys for the report's `run`. */
export async function runSelection(
  settings: Settings,
  selection: Selection,
  notes: JsonObject = {},
): Promise<RunResult> {
  const { corpus, cases } = selection;
  const baseline = readBaseline(settings.baseline);
  const reporters = await openRunReporters(settings, corpus);
  const programs = hashFiles(await programFiles(allTargets(settings)));
  const resources = await RunResources.open(settings, corpus.domains, cases);
  try {
    // Not the server's address, which may differ between the machines that play the shards.
    const target_hash = fingerprint([chooseTargets(settings).map(cassetteName), programs]);
    const info = { ...describeRun(settings, selection, resources), target_hash, ...notes };
    const ids = new Set(baseline && corpus.cases.map(({ id }) => id));
    // Rejudging in place must leave the stored run complete, even if only some of its cases are selected.
    const isJudgedInPlace = settings.rejudge !== undefined && isSameFile(settings.rejudge, settings.outDir);
    const report = await runCases({
      run: info,
      identity: {
        target: resources.targetHashes,
        'choice of settings': [info.settings_hash, info.seed, info.repeat],
        shard: settings.shard,
        "target's program": programs,
        'use of --replay': settings.replay && hashFiles([settings.replay]),
      },
      cases,
      domains: corpus.domains,
      contestants: resources.targetsUnderTest,
      player: resources.trialRunner,
      redact: resources.secrets.redact,
      tallies: await sharedTallies(settings.full),
      reporters: [
        unclearReporter(settings.outDir),
        ...reporters,
        lastFailedReporter(settings.outDir),
        garbageLimiter(),
      ],
      baseline,
      isInCorpus: (id: string): boolean => ids.has(id),
      resume: settings.resume,
      storeWith: isJudgedInPlace ? undefined : optionsToStore(settings.table, settings),
      signal: settings.signal,
      onWarning: settings.onWarning,
      close: (): Promise<void> => resources.close(),
    });
    return {
      ...report,
      file: resultsPlace(settings.output ?? resultsFileIn(settings.outDir), settings.baseline, report),
    };
  } finally {
    await resources.close();
  }
}

function describeRun(
  settings: Settings,
  { corpus, selected }: Selection,
  resources: RunResources,
): RunInfo & { out_dir: string } {
  const forDomains = settings.table.filter(({ domains }) => domains !== undefined);
  const info = {
    ...verdictOptions(forDomains, settings),
    target: resources.targetsUnderTest.map(({ name }) => name).join(', '),
    seed: settings.seed,
    started_at: new Date().toISOString(),
    paths: [...suitePaths(settings)],
    repeat: settings.repeat,
    min_pass_rate: settings.minPassRate,
    selected: selected.length,
    shard: settings.shard,
    // Hashes the files, not the parsed cases, so that a later version can still resume and merge this run.
    corpus_hash: fingerprint([corpus.digests, selected.map(({ id }) => id).join('\n')]),
    settings_hash: settingsHash(settings),
    base_url: settings.baseUrl,
    temperature: settings.temperature,
    full: settings.full,
    replayed_from: settings.replay,
    app_model: settings.appModel,
    rejudged_from: settings.rejudge,
    judged_with: judgedWith(settings.table, settings.explicit),
    baseline: settings.baseline,
    command: settings.command,
    platform: process.platform,
  };
  return { ...redactValue(info, resources.secrets.redact), out_dir: settings.outDir };
}
