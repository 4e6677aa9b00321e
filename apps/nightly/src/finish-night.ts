import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '@rehearse/core';
import { readResults, writeReport } from '@rehearse/platform';
import { mayBecomeBaseline } from '@rehearse/runner';
import type { Config } from './config/schema.js';
import { changesOf } from './history/changes.js';
import { flakyCases } from './history/flaky.js';
import { LaneHistory, RESULTS } from './history/lane-history.js';
import { type Night, nightId, playedOf, statusFor } from './history/night.js';
import { nightlySections, trendOf } from './outputs/sections.js';
import type { LaneReport } from './outputs/summary.js';
import type { Attempt } from './play-lane.js';

const REPORT_FILES = [RESULTS, 'report.html', 'report.md', 'junit.xml'];

/** Writes a lane's reports, adds the night to its history, and updates its baseline if the night qualifies. */
export async function finishNight(
  lane: string,
  startedAt: string,
  attempt: Attempt,
  config: Config,
): Promise<LaneReport> {
  const history = new LaneHistory(config.history, lane);
  const stamp = { id: nightId(startedAt), started_at: startedAt };
  const earlier = history.nights().filter(({ id }) => id !== stamp.id);
  const folder = history.folderOf(stamp.id);
  const newsOf = (night: Night): LaneReport => {
    return { lane, night, folder, changes: changesOf(earlier, night), flaky: flakyCases([...earlier, night]) };
  };
  if ('unplayed' in attempt) {
    const night = { ...stamp, ...attempt.unplayed };
    history.record(night, config.keep);
    return newsOf(night);
  }

  const { report, rows } = readResults(attempt.results);
  const night = {
    ...stamp,
    status: statusFor(report.verdict.exit_code),
    ...report.verdict,
    played: playedOf(report, rows),
  };
  const news = newsOf(night);
  const full: Report = {
    ...report,
    run: { ...report.run, out_dir: folder, lane },
    sections: [...nightlySections(news.changes, news.flaky, rows), ...report.sections],
    trend: trendOf([...earlier, night]),
  };
  for (const name of REPORT_FILES) await writeReport(join(folder, name), full, rows);
  // A night is never resumed, and its results hold all that the journal did.
  rmSync(join(folder, 'journal.jsonl'), { force: true });
  history.record(night, config.keep);
  return { ...news, baseline: updateBaseline(history, night, report) };
}

function updateBaseline(history: LaneHistory, night: Night, report: Report): string {
  const { comparison, summary } = report;
  if (mayBecomeBaseline(report)) {
    history.accept(night);
    return 'This night is now the baseline.';
  }
  if (comparison !== undefined) return `The baseline stays the night of ${comparison.baseline.started_at}.`;
  const canBeAccepted = night.status === 'alarm' && summary.unsafe + summary.errored === 0;
  return (
    'There is no baseline ' +
    `yet.${canBeAccepted ? ' If these failures are known, the "accept" command makes this night one.' : ''}`
  );
}
