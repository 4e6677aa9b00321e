import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, type Report, type Row } from '@rehearse/core';
import { buildReport, readResults } from '@rehearse/runner';
import type { RunOptions } from '../options/types.js';
import { sharedTallies } from '../reporters.js';
import { runSelection } from '../run.js';
import { loadSelection } from '../select.js';
import { resolveSettings } from '../settings.js';

export interface Judged {
  report: Report;
  rows: Row[];
}

export interface StoredRun extends Judged {
  /** The folder that holds the run's transcripts. */
  folder: string;
}

/** Judges a stored run's own cases again, under its own gates. Every file that a run writes goes to `scratch`. */
export async function judgeAgain(stored: StoredRun, options: RunOptions, scratch: string): Promise<Judged> {
  const { run } = stored.report;
  const given = await resolveSettings({ ...options, paths: run.paths, rejudge: stored.folder, onWarning: undefined });
  // These override the config too, whose reporters would overwrite the reports of the run being reviewed.
  const settings = {
    ...given,
    outDir: scratch,
    output: undefined,
    // Not taken from the config, which may name a rulings file that does not exist yet.
    rulings: options.rulings,
    reporters: [],
    ids: [...new Set(stored.rows.map(({ id }) => id))],
    baseline: options.baseline ?? baselineOf(stored.report),
    minPassRate: options.minPassRate ?? run.min_pass_rate,
    command: run.command,
  };
  if (settings.options.judge !== undefined) shareJudgeCache(stored.folder, scratch);
  const selection = await loadSelection(settings);
  const { file, ...report } = await runSelection(settings, selection, { shard: run.shard });
  const rows = [...readResults(file).rows];
  if (run.late_faults === undefined) return { report, rows };

  // Faults after a target's last case are in no transcript, so no ruling can clear them.
  const { comparison } = report;
  const parts = { domains: selection.corpus.domains, tallies: await sharedTallies(run.full), comparison };
  return { report: buildReport({ ...report.run, late_faults: run.late_faults }, rows, parts), rows };
}

/** Requires the run's original baseline: a different one, or none, could hide a regression. */
function baselineOf({ run, comparison }: Report): string | undefined {
  const file = run.baseline;
  if (comparison === undefined) return undefined;
  if (file && existsSync(file) && readResults(file).report.run.started_at === comparison.baseline.started_at)
    return file;
  const message = 'the run was gated against this baseline, which is gone or has been replaced';
  throw new InputError({ file, message, remedy: 'name one with --baseline' });
}

/** Shares the run's judge cache, so that no question is sent to the judge twice. */
function shareJudgeCache(folder: string, scratch: string): void {
  const [cache, link] = [resolve(folder, 'judge-cache'), join(scratch, 'judge-cache')];
  mkdirSync(cache, { recursive: true });
  if (!existsSync(link)) symlinkSync(cache, link, 'junction');
}
