import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError, type Verdict } from '@rehearse/core';
import { guardFiles, prepareFile } from '@rehearse/files';
import { readResults, readTranscriptsHeader, TRANSCRIPTS_FILE } from '@rehearse/runner';
import { loadProject } from '../config.js';
import { inputsOf } from '../inputs.js';
import type { RunOptions } from '../options/types.js';
import { optionsFrom, valueIn } from '../options/values.js';
import { optionsJudgedWith } from '../reading/judged-with.js';
import { readRulings } from '../reading/rulings-file.js';
import { UNCLEAR_FILE } from '../reading/unclear-file.js';
import { resultsFileIn } from '../reporters.js';
import { isOfLogs, scoringOptions } from '../score.js';
import { resolveSettings } from '../settings.js';
import { type Judged, judgeAgain, type StoredRun } from './judge-again.js';

const DEFAULT_RULINGS = 'rulings.yaml';

/** Any option of a run that is given here replaces the one that the stored run had. */
export interface ReviewOptions extends Omit<RunOptions, 'paths' | 'rejudge' | 'output' | 'reporters'> {
  /** A run's out-dir or its results file. The default is `outDir`. */
  results?: string;
  /** The default is any free one. */
  port?: number;
  /** Called with the new verdict each time rulings are applied. */
  onVerdict?(verdict: Verdict): void;
}

export interface Review {
  url: string;
  /** The file that rulings are written to. */
  rulings: string;
  /** The verdict with the rulings that were in the file at the start. */
  verdict: Verdict;
  close(): Promise<void>;
}

/** Serves a run's report on loopback as `rehearse review` does. It changes none of the run's results or reports. */
export async function review({ results, port = 0, onVerdict, ...given }: ReviewOptions = {}): Promise<Review> {
  const stored = readRun(results ?? (await resolveSettings(given)).outDir);
  const options = await optionsFor(stored, given);
  const settings = await resolveSettings(options);
  const file = settings.rulings ?? DEFAULT_RULINGS;
  const reads = await inputsOf({ ...settings, rulings: undefined });
  guardFiles({
    reads,
    writes: { 'the rulings': file, 'the list that each run replaces': join(stored.folder, UNCLEAR_FILE) },
  });
  prepareFile(file, 'the rulings');
  if (existsSync(file)) readRulings(file);

  const [{ ReviewSession }, { serveReview }] = await Promise.all([import('./session.js'), import('./server.js')]);
  const scratch = mkdtempSync(join(tmpdir(), 'rehearse-review-'));
  const removeScratch = (): void => rmSync(scratch, { recursive: true, force: true });
  const judge = async (): Promise<Judged> => {
    checkTranscripts(stored);
    const rulings = existsSync(file) ? file : undefined;
    return judgeAgain(stored, { ...options, rulings }, scratch);
  };
  const session = new ReviewSession({ stored, file, judge, onVerdict });
  try {
    const { report, problem } = await session.current('changed');
    if (problem !== undefined)
      given.onWarning?.({ message: `rulings are saved, but the verdict cannot be judged again: ${problem}` });
    const server = await serveReview(session, port);
    const close = async (): Promise<void> => {
      server.close();
      await session.idle();
      removeScratch();
    };
    return { url: server.url, rulings: file, verdict: report.verdict, close };
  } catch (error) {
    removeScratch();
    throw error;
  }
}

function readRun(place: string): StoredRun {
  const isFolder = statSync(place, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? resultsFileIn(place) : place;
  if (!existsSync(file))
    throw new InputError({
      file: place,
      message: 'there is no run to review here',
      remedy: "give a run's out-dir or its results file",
    });
  const { report, rows } = readResults(file);
  const isBeside = existsSync(join(dirname(file), TRANSCRIPTS_FILE));
  const ownFolder = isBeside || isFolder ? dirname(file) : (report.run.out_dir ?? dirname(file));
  return { report, rows: [...rows], folder: ownFolder };
}

/** A later run in the same out-dir replaces the transcripts, so check that they belong to this run. */
function checkTranscripts({ report: { run }, folder }: StoredRun): void {
  const { started_at } = readTranscriptsHeader(folder);
  // A run rejudged in place starts after its transcripts were written. Any other run has the same start time.
  if (started_at === run.started_at || (run.rejudged_from !== undefined && started_at < run.started_at)) return;
  throw new InputError({
    file: folder,
    message: 'the transcripts here are of another run',
    remedy: 'start the review again',
  });
}

async function optionsFor({ report: { run } }: StoredRun, given: RunOptions): Promise<RunOptions> {
  const config = given.config ?? (run.judged_with?.config as RunOptions['config']);
  const fixed = isOfLogs(run) ? await scoringOptions() : {};
  const { table } = await loadProject({ ...given, config, ...fixed });
  const before = optionsJudgedWith(table, run.judged_with);
  return { ...given, ...optionsFrom(table, (option) => valueIn(option, given) ?? valueIn(option, before)), ...fixed };
}
