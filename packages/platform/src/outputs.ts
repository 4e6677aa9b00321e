// Where a command's reports go, and the checks that come before any is written.
import { join, resolve } from 'node:path';
import { InputError, type Report, type Reporter, type Row, suggest } from '@rehearse/core';
import type { Corpus } from '@rehearse/corpus';
import { type FilesByRole, guardFiles, isSameFile } from '@rehearse/files';
import { createReporter, defaultFileName, REPORTER_NAMES, type ReporterName } from '@rehearse/reporters';
import { JOURNAL_FILES, mayBecomeBaseline, TRANSCRIPTS_FILE } from '@rehearse/runner';
import { loadProject } from './config.js';
import { inputsOf } from './inputs.js';
import { LAST_FAILED_FILE } from './last-failed.js';
import { removeOldReports, removePrevious } from './old-reports.js';
import { RESULTS } from './options/table.js';
import type { RunOptions } from './options/types.js';
import { UNCLEAR_FILE } from './reading/unclear-file.js';
import type { Settings } from './settings.js';

export interface ReportDestination {
  name: ReporterName;
  /** Absent for a reporter that writes no file. */
  file?: string;
}

type ReportOptions = Pick<RunOptions, 'outDir' | 'output' | 'reporters' | 'baseline' | 'paths'>;

/** What a run keeps in its out-dir beside the reports. */
const OWN_FILES = [...Object.values(JOURNAL_FILES), LAST_FAILED_FILE, TRANSCRIPTS_FILE, UNCLEAR_FILE];

function placeOf(
  entry: string,
  outDir: string,
): ReportDestination | { name?: undefined; given: string; file?: undefined } {
  const [given = '', file] = entry.split(/=(.*)/s);
  const name = REPORTER_NAMES.find((known) => known === given);
  const fileName = defaultFileName(given);
  return name === undefined ? { given } : { name, file: fileName && (file || join(outDir, fileName)) };
}

function entriesOf({ output, reporters = [] }: ReportOptions): string[] {
  const named = reporters.filter((entry) => typeof entry === 'string');
  return ['json', ...(output === undefined ? [] : [`json=${output}`]), ...named];
}

/** Also removes reports in formats that this run does not write, since they would look like part of its results. */
export function removeRunReports(options: ReportOptions, writtenBefore?: number): void {
  const { outDir = RESULTS.outDir.default, baseline, paths = [] } = options;
  const files = [...REPORTER_NAMES, ...entriesOf(options)].flatMap((entry) => placeOf(entry, outDir).file ?? []);
  removeReportsAt(files, baseline, paths, writtenBefore);
}

export function removeReportsAt(
  files: readonly string[],
  baseline: string | undefined,
  inputs: readonly string[],
  writtenBefore?: number,
): void {
  const places = files.map((file) => (isBaseline(file, baseline) ? besideBaseline(file) : file));
  removeOldReports(places, [baseline, ...inputs], writtenBefore);
}

export interface ClearOptions extends ReportOptions, Pick<RunOptions, 'config' | 'domains'> {
  /** For commands other than `run`: the files that they would have written. */
  outputs?: readonly string[];
  /** Only files older than this are removed. In milliseconds since 1970. */
  writtenBefore?: number;
}

/**
 * Removes the old reports of a command that cannot start. `run()` does this itself. The baseline and the files in
 * `paths` are kept. An unreadable config is ignored.
 */
export async function clearReports({ outputs, writtenBefore, ...given }: ClearOptions): Promise<void> {
  const project = await loadProject(given).catch(() => undefined);
  const defaults = project?.config.defaults ?? {};
  const baseline = given.baseline ?? defaults.baseline;
  const reporters = [...(defaults.reporters ?? []), ...(given.reporters ?? [])];
  if (outputs !== undefined) removeReportsAt(outputs, baseline, given.paths ?? [], writtenBefore);
  else removeRunReports({ ...given, outDir: given.outDir ?? defaults.outDir, baseline, reporters }, writtenBefore);
}

/** The reporters of a run. It refuses one that would write over an input, or over another output. */
export async function openRunReporters(settings: Settings, corpus: Corpus): Promise<Reporter[]> {
  const { outDir, record, baseline, reporters = [] } = settings;
  const places = entriesOf(settings).map((entry): ReportDestination => {
    const place = placeOf(entry, outDir);
    if (place.name !== undefined) return place;
    const remedy = suggest(place.given, REPORTER_NAMES);
    throw new InputError({ message: `there is no reporter "${place.given}"`, remedy });
  });
  const own = OWN_FILES.map((name) => join(outDir, name));
  const reads = await inputsOf(settings, corpus, baseline === undefined ? own : [...own, baseline]);
  const writes = { "the run's own record": own, 'the recording': record };
  return [
    ...(await openReporters(places, { reads, writes }, settings)),
    ...reporters.filter((entry) => typeof entry !== 'string'),
  ];
}

/** File reporters come before the terminal reporter, so that reports are saved even if the terminal has closed. */
export async function openReporters(
  places: readonly ReportDestination[],
  others: { reads: FilesByRole; writes?: FilesByRole },
  { baseline, env, verbose, onWarning }: Pick<RunOptions, 'baseline' | 'env' | 'verbose' | 'onWarning'>,
): Promise<Reporter[]> {
  const distinct = places
    .filter((place, position) => places.findIndex((other) => isSamePlace(place, other)) === position)
    .sort((left, right) => Number(left.name === 'terminal') - Number(right.name === 'terminal'));
  const overBaseline = distinct.find(({ name, file }) => name === 'json' && isBaseline(file, baseline));
  const writes: Record<string, FilesByRole[string]> = { ...others.writes };
  for (const place of distinct) {
    const role = `the ${place.name} report`;
    writes[role] = [writes[role], place === overBaseline ? besideBaseline(place.file ?? '') : place.file].flat();
  }
  guardFiles({ reads: { ...others.reads, 'the baseline': baseline }, writes });

  const open = async (place: ReportDestination): Promise<Reporter> => {
    const { name, file } = place;
    const reporter = await createReporter(name, { file, env, verbose });
    if (file === undefined) return reporter;
    return {
      async onRunEnd(report: Report, rows: Iterable<Row>): Promise<void> {
        const written = place === overBaseline ? resultsPlace(file, baseline, report) : file;
        await (written === file ? reporter : await createReporter(name, { file: written })).onRunEnd?.(report, rows);
        removePrevious(place === overBaseline ? besideBaseline(file) : file);
        if (written === file) return;
        const message = `this baseline is kept, because ${reasonToKeepBaseline(report)}`;
        onWarning?.({ file, message, remedy: `the new results are in ${written}` });
      },
    };
  };
  return Promise.all(distinct.map(open));
}

/** Where to write results meant for `file`. If it is the baseline and they may not replace it, they go beside it. */
export function resultsPlace(file: string, baseline: string | undefined, report: Report): string {
  return isBaseline(file, baseline) && reasonToKeepBaseline(report) !== undefined ? besideBaseline(file) : file;
}

function reasonToKeepBaseline(report: Report): string | undefined {
  const { verdict, comparison } = report;
  if (!mayBecomeBaseline(report))
    return verdict.exit_code === 0 ? 'a case passed only on a retry' : 'the run did not pass';
  const isPart = comparison && comparison.paired + comparison.removed.length < comparison.baseline.success_interval.n;
  return isPart ? 'it holds results that this run lacks' : undefined;
}

function isBaseline(file: string | undefined, baseline: string | undefined): boolean {
  return file !== undefined && baseline !== undefined && isSameFile(file, baseline);
}

function besideBaseline(file: string): string {
  return file.replace(/(\.json)?$/i, '.new.json');
}

function isSamePlace(left: ReportDestination, right: ReportDestination): boolean {
  if (left.name !== right.name) return false;
  if (left.file === undefined || right.file === undefined) return true;
  return resolve(left.file) === resolve(right.file) || isSameFile(left.file, right.file);
}
