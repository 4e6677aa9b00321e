import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, type Problem } from '@rehearse/core';
import { writeAtomically } from '@rehearse/files';
import { readResults } from '@rehearse/platform';
import { createReporter } from '@rehearse/reporters';
import { worstExitCode } from '@rehearse/runner';
import type { Lane } from './config/schema.js';
import { expand, unsetIn } from './config/variables.js';
import { finishNight } from './finish-night.js';
import { LaneHistory, RESULTS, SUMMARY } from './history/lane-history.js';
import { type Night, nightId } from './history/night.js';
import type { Log } from './log.js';
import { type LaneReport, markdownSummary, plainSummary } from './outputs/summary.js';
import { postChanges } from './outputs/webhook.js';
import { type Attempt, type Context, failureOf } from './play-lane.js';

const UNFINISHED = { status: 'no_verdict', exit_code: 3, message: 'the night did not finish' } as const;

function reportIfUnplayed(lane: Lane, attempt: Attempt, log: Log): void {
  if ('results' in attempt) return;
  const { status, exit_code, message } = attempt.unplayed;
  log[exit_code === 0 ? 'warn' : 'error'](
    `lane ${lane.name} ${status === 'skipped' ? 'is skipped' : 'has no verdict'}: ${message}`,
  );
}

/** Gets each lane's results from `attemptAt`, records them and reports what changed. Returns the exit code. */
export async function recordNight(
  context: Context,
  attemptAt: (lane: Lane, folder: string, context: Context) => Promise<Attempt>,
): Promise<number> {
  const { config, log, signal } = context;
  const histories = config.lanes.map((lane) => ({ lane, history: new LaneHistory(config.history, lane.name) }));
  const startedAt = new Date().toISOString();
  const unfinished = { id: nightId(startedAt), started_at: startedAt, ...UNFINISHED };
  const pending = histories.map(({ lane, history }) => {
    history.clearLatest();
    return { lane: lane.name, night: unfinished, changes: [], flaky: [], folder: history.folderOf(unfinished.id) };
  });
  writeAtomically(join(config.history, SUMMARY), markdownSummary(pending));
  // Read each history first, so that a damaged one is refused before any money is spent.
  for (const { history } of histories) history.nights();
  for (const { history } of histories) history.begin(unfinished);

  const news: LaneReport[] = [];
  for (const { lane, history } of histories) {
    const attempt = signal.aborted
      ? failureOf('the night was interrupted before this lane', context)
      : await attemptAt(lane, history.folderOf(unfinished.id), context);
    reportIfUnplayed(lane, attempt, log);
    news.push(await finishNight(lane.name, startedAt, attempt, config));
  }
  await reportNight(news, context);
  return worstExitCode(news.map(({ night }) => night.exit_code));
}

async function reportNight(news: readonly LaneReport[], { config, log }: Context): Promise<void> {
  const summary = markdownSummary(news);
  writeAtomically(join(config.history, SUMMARY), summary);
  if (log.isOnGithub) {
    if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, summary);
    for (const { folder } of news.filter(({ night }) => night.played)) {
      const { report, rows } = readResults(join(folder, RESULTS));
      await (await createReporter('github')).onRunEnd?.(report, rows);
    }
  }
  log.say(plainSummary(news));

  if (config.webhook === undefined) return;
  const [unset] = unsetIn(config.webhook);
  if (unset === undefined) await postChanges(expand(config.webhook, 'webhook'), config.history, news, log);
  else if (news.some(({ changes }) => changes.length > 0)) log.warn(`the changes were not posted: ${unset} is not set`);
}

/** Plays a shard or a few cases, without adding a night to the history. */
export async function playUnrecorded(context: Context, attemptAt: (lane: Lane) => Promise<Attempt>): Promise<number> {
  const codes: number[] = [];
  for (const lane of context.config.lanes) {
    if (context.signal.aborted) return 130;
    const attempt = await attemptAt(lane);
    reportIfUnplayed(lane, attempt, context.log);
    codes.push(('unplayed' in attempt ? attempt.unplayed : readResults(attempt.results).report.verdict).exit_code);
  }
  return worstExitCode(codes);
}

/** Makes each lane's last night its baseline, including its failures. If that fails for any lane, none is changed. */
export function acceptLastNight({ config, log }: Context): void {
  const problems: Problem[] = [];
  const accepted = config.lanes.flatMap(({ name }) => {
    const history = new LaneHistory(config.history, name);
    const night = history.nights().findLast(({ status }) => status !== 'skipped');
    const objection = night ? whyNotAcceptable(night, history) : 'it has not been played';
    if (objection !== undefined) problems.push({ message: `lane ${name} cannot be accepted: ${objection}` });
    return night ? [{ name, history, night }] : [];
  });
  if (problems.length > 0) {
    throw new InputError(config.lanes.length > 1 ? [...problems, { message: 'choose lanes with --lane' }] : problems);
  }
  for (const { name, history, night } of accepted) {
    history.accept(night);
    log.say(`${name}: the baseline is the night of ${night.started_at}, with ${night.played?.failed.length} failing`);
  }
}

function whyNotAcceptable(night: Night, history: LaneHistory): string | undefined {
  if (night.status === 'no_verdict') return `its last night has no verdict (${night.message})`;
  const { summary, run } = readResults(join(history.folderOf(night.id), RESULTS)).report;
  if (summary.unsafe > 0) return 'its last night had an unsafe action';
  if (run.stopped !== undefined) return `its last night ended early (${run.stopped.message})`;
  return summary.errored > 0 ? 'cases of its last night ended in errors' : undefined;
}
