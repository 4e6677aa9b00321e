import { escapeMarkdown, formatRate } from '@rehearse/reporters';
import type { FlakyCase } from '../history/flaky.js';
import { type Night, STATUS_WORDS } from '../history/night.js';

/** How one lane's night went, and what is new about it. */
export interface LaneReport {
  lane: string;
  night: Night;
  changes: string[];
  flaky: FlakyCase[];
  /** What became of the baseline. */
  baseline?: string;
  /** The night's folder. */
  folder: string;
}

const SIGNS: Record<Night['status'], string> = { passed: '✅', alarm: '❌', no_verdict: '⚠️', skipped: '⏭️' };
const WORST_FIRST: readonly Night['status'][] = ['alarm', 'no_verdict', 'skipped', 'passed'];
const MOST_LISTED = 20;

/** Such as "1 alarm, 2 skipped". */
function headlineOf(news: readonly LaneReport[]): string {
  return WORST_FIRST.flatMap((status) => {
    const count = news.filter(({ night }) => night.status === status).length;
    return count === 0 ? [] : [`${count} ${STATUS_WORDS[status].toLowerCase()}`];
  }).join(', ');
}

export function plainSummary(news: readonly LaneReport[]): string {
  const lanes = news.flatMap(({ lane, night, changes, baseline, folder }) => [
    `${STATUS_WORDS[night.status].padEnd(10)}  ${lane}: ${night.message}`,
    ...[...changes, baseline, night.played && `Reports: ${folder}`]
      .filter(Boolean)
      .map((line) => `${' '.repeat(12)}${line}`),
  ]);
  return ['', ...lanes, `Lanes: ${headlineOf(news)}`].join('\n');
}

export function markdownSummary(news: readonly LaneReport[]): string {
  const rows = news.map(({ lane, night: { status, message, played } }) => {
    const cells = [
      lane,
      `${SIGNS[status]} ${STATUS_WORDS[status]}`,
      played?.target,
      played && formatRate(played.success_interval),
      message,
    ];
    return `| ${cells.map((cell) => escapeMarkdown(cell ?? '–')).join(' | ')} |`;
  });
  const table = ['| Lane | Status | Target | Pass rate | Why |', '| --- | --- | --- | --- | --- |', ...rows].join('\n');
  return `${[`# Nightly: ${headlineOf(news)}`, table, ...news.flatMap(laneBlocks)].join('\n\n')}\n\n`;
}

function laneBlocks({ lane, night, changes, baseline, flaky }: LaneReport): string[] {
  const list = (title: string, items: readonly string[]): string[] => {
    const more = items.length > MOST_LISTED ? [`… and ${items.length - MOST_LISTED} more`] : [];
    const lines = [...items.slice(0, MOST_LISTED), ...more].map((item) => `- ${escapeMarkdown(item)}`);
    return items.length === 0 ? [] : [`**${title}**`, lines.join('\n')];
  };
  const blocks = [
    ...list('Changes', changes),
    ...list('Behind the alarm', night.played?.alarming.map(({ id, title }) => `${title} (${id})`) ?? []),
    ...list(
      'Flaky in recent nights',
      flaky.map(({ title, record }) => `${record} ${title}`),
    ),
    ...(baseline === undefined ? [] : [escapeMarkdown(baseline)]),
  ];
  return blocks.length === 0 ? [] : [`## ${escapeMarkdown(lane)}`, ...blocks];
}
