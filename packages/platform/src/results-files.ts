import { existsSync } from 'node:fs';
import { type Comparison, type Domain, InputError, type Report, type Row, type Verdict } from '@rehearse/core';
import { createReporter, reporterForFile } from '@rehearse/reporters';
import { baselineOf, buildReport, compare, mergeShards, readResults, type StoredResults } from '@rehearse/runner';
import { inputsOf } from './inputs.js';
import { removePrevious } from './old-reports.js';
import { optionWarnings } from './option-warnings.js';
import type { RunOptions } from './options/types.js';
import { openReporters, removeReportsAt, resultsPlace } from './outputs.js';
import { sharedTallies } from './reporters.js';
import { readBaseline } from './run.js';
import { resolveSettings, type Settings } from './settings.js';

/**
 * The verdict that the later run would have had with the earlier one as its baseline. Nothing is rerun, so any newly
 * failing case is a regression.
 */
export function compareFiles(baseFile: string, newFile: string): { comparison: Comparison; verdict: Verdict } {
  const [base, { report, rows }] = [readResults(baseFile), readResults(newFile)];
  const comparison = compare(baselineOf(base.report, base.rows), rows, undefined, report.run.target);
  const { verdict } = buildReport(report.run, rows, { domains: new Map(), comparison, doubts: report.summary.doubts });
  if (verdict.exit_code === 0 && comparison.paired === 0)
    throw new InputError('the two files have no case in common, so there is nothing to compare');
  return { comparison, verdict };
}

export interface MergeOptions
  extends Pick<RunOptions, 'config' | 'domains' | 'baseline' | 'minPassRate' | 'onWarning'> {
  /** Reports to write, each in the format that its extension names. */
  outputs?: readonly string[];
}

/**
 * Merges shards into the results of one run, and lists the files `written`. Throws if a shard is missing, repeated or
 * from another run. Gate options that are not given are taken from the shards.
 */
export async function mergeFiles(
  files: readonly string[],
  { outputs = [], ...options }: MergeOptions = {},
): Promise<{ report: Report; rows: Iterable<Row>; written?: string[] }> {
  const settings = await resolveSettings(options);
  for (const warning of optionWarnings(settings)) settings.onWarning?.(warning);
  const shards = files.map(readResults);
  const { run, rows } = mergeShards(shards, { baseline: settings.baseline, minPassRate: options.minPassRate });
  const minimum = options.minPassRate ?? run.min_pass_rate;
  const baselineFile = settings.baseline ?? baselineOfShards(shards, minimum, settings);
  removeReportsAt(outputs, baselineFile, files);
  const places = outputs.map((file) => ({ name: reporterForFile(file), file }));
  const reads = { ...(await inputsOf(settings)), "a shard's results": files };
  const reporters = await openReporters(places, { reads }, { ...settings, baseline: baselineFile });

  const baseline = readBaseline(baselineFile);
  const comparison = baseline && compare(baseline, rows, undefined, run.target);
  const report = buildReport({ ...run, baseline: baselineFile, min_pass_rate: minimum }, rows, {
    ...(await domainsOf(shards, rows, settings)),
    tallies: await sharedTallies(run.full),
    comparison,
  });
  for (const reporter of reporters) await reporter.onRunEnd?.(report, rows);
  return { report, rows, written: outputs.map((file) => resultsPlace(file, baselineFile, report)) };
}

/** The baseline that the shards used, if the file is still at the same path. */
function baselineOfShards(
  shards: readonly StoredResults[],
  minimum: number | undefined,
  settings: Settings,
): string | undefined {
  const { run, comparison } = shards[0]?.report ?? {};
  const file = run?.baseline;
  if (file === undefined || comparison === undefined) return undefined;
  if (existsSync(file) && readResults(file).report.run.started_at === comparison.baseline.started_at) return file;

  const message = 'the shards were gated against this baseline, which is gone or has been replaced';
  const problem = { file, message, remedy: 'name it with --baseline' };
  // Without a gate, any failure fails the run. With only a minimum pass rate, a regression could slip through.
  if (minimum !== undefined && shards.some(({ report }) => report.summary.failed > 0)) throw new InputError(problem);
  settings.onWarning?.(problem);
  return undefined;
}

/** A domain that cannot be loaded cannot recompute its doubts, so the shards' doubts are kept. */
async function domainsOf(
  shards: readonly StoredResults[],
  rows: Iterable<Row>,
  { entries, onWarning }: Settings,
): Promise<{ domains: Map<string, Domain>; doubts?: string[] }> {
  const used = new Set<string>();
  for (const row of rows) used.add(row.domain);
  const domains = new Map<string, Domain>();
  for (const entry of entries) if (used.has(entry.manifest.name)) domains.set(entry.manifest.name, await entry.load());
  const missing = [...used].filter((name) => !domains.has(name));
  if (missing.length === 0) return { domains };
  const message = `the domain ${missing.join(' and ')} is not known here, so its own figures are left out`;
  onWarning?.({ message, remedy: 'give the config that names it with --config' });
  return { domains, doubts: shards.flatMap(({ report }) => report.summary.doubts ?? []) };
}

/** Writes results in the format that the file's extension names: .json, .xml, .md or .html. */
export async function writeReport(file: string, report: Report, rows: Iterable<Row>): Promise<void> {
  await (await createReporter(reporterForFile(file), { file })).onRunEnd?.(report, rows);
  removePrevious(file);
}
