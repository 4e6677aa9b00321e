import { type Comparison, type Domain, InputError, type Report, type Row, type Verdict } from '@rehearse/core';
import { createReporter, reporterForFile } from '@rehearse/reporters';
import { baselineOf, buildReport, compare, mergeShards, readResults } from '@rehearse/runner';
import { optionWarnings } from './option-warnings.js';
import type { RunOptions } from './options/types.js';
import { sharedTallies } from './reporters.js';
import { readBaseline } from './run.js';
import { resolveSettings } from './settings.js';

/** Pairs two results files by case id. With no reruns to clear it, any case that broke is a regression. */
export function compareFiles(baseFile: string, newFile: string): { comparison: Comparison; verdict: Verdict } {
  const [base, current] = [readResults(baseFile), readResults(newFile)];
  const comparison = compare(baselineOf(base.report, base.rows), current.rows);
  if (comparison.regression)
    return { comparison, verdict: { exit_code: 1, message: `Regression: ${comparison.reasons.join('; ')}` } };
  const { errored, skipped, total } = current.report.summary;
  if (errored > 0 || skipped === total) {
    return {
      comparison,
      verdict: { exit_code: 3, message: `${errored + skipped} of the ${total} new results have no verdict` },
    };
  }
  if (comparison.paired === 0)
    throw new InputError('the two files have no case in common, so there is nothing to compare');
  return { comparison, verdict: { exit_code: 0, message: 'No regression' } };
}

export type MergeOptions = Pick<RunOptions, 'config' | 'domains' | 'baseline' | 'minPassRate' | 'onWarning'>;

/** The results that one run would have given. It refuses a missing, doubled or foreign shard. */
export async function mergeFiles(
  files: readonly string[],
  options: MergeOptions = {},
): Promise<{ report: Report; rows: Iterable<Row> }> {
  const settings = await resolveSettings(options);
  for (const warning of optionWarnings(settings)) settings.onWarning?.(warning);
  const { run, rows } = mergeShards(files.map(readResults));
  const used = new Set<string>();
  for (const row of rows) used.add(row.domain);
  const entries = settings.entries.filter(({ manifest }) => used.has(manifest.name));
  const domains = new Map<string, Domain>();
  for (const entry of entries) domains.set(entry.manifest.name, await entry.load());

  const baseline = readBaseline(settings.baseline);
  const merged = { ...run, baseline: settings.baseline, min_pass_rate: options.minPassRate ?? run.min_pass_rate };
  const comparison = baseline && compare(baseline, rows);
  return { report: buildReport(merged, rows, { domains, tallies: await sharedTallies(run.full), comparison }), rows };
}

/** Writes results in the format that the file's extension names: .json, .xml, .md or .html. */
export async function writeReport(file: string, report: Report, rows: Iterable<Row>): Promise<void> {
  await (await createReporter(reporterForFile(file), { file })).onRunEnd?.(report, rows);
}
