import { countOf, type Summary } from '@rehearse/core';
import type { Group } from '../src/content/digest.js';
import { countsOf, factsOf, type Tone, targetOf, unsafeOf, verdictOf } from '../src/content/facts.js';
import { formatDuration, formatInterval, formatPercent } from '../src/content/values.js';
import { linkToCases } from './address.js';
import { notices } from './cases/notices.js';
import { report, targets } from './data.js';
import { type Child, disclosure, factList, html, linked } from './dom.js';
import { readings as readingsByKey } from './review/readings.js';
import { onRulings, progress } from './review/rulings.js';
import { targetHeadlines } from './targets.js';

const LONGEST_HEADLINE = 120;

/** Shown next to the verdict once a ruling may have changed it. */
const outOfDate = html('p', { class: 'problem' });

function drawOutOfDate(): void {
  outOfDate.hidden = progress.unjudged === undefined;
  outOfDate.textContent = outOfDate.hidden ? '' : `This verdict leaves out new rulings: ${progress.unjudged}`;
}

onRulings(drawOutOfDate);

export function overview(): HTMLElement {
  drawOutOfDate();
  const { run, summary, verdict } = report;
  const { word, tone } = verdictOf(report.verdict.exit_code);
  const startedAt = new Date(run.started_at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return html(
    'section',
    { class: `verdict card ${tone}`, 'aria-label': 'Verdict' },
    html(
      'h1',
      { class: verdict.message.length > LONGEST_HEADLINE && 'long' },
      html('span', { class: 'word' }, word),
      ' ',
      verdict.message,
    ),
    outOfDate,
    html('p', { class: 'about' }, html('strong', {}, targetOf(run)), ` · ${startedAt}`),
    // Figures pooled over several targets describe none of them.
    targets().length > 1 ? targetHeadlines() : [statusBar(summary), html('div', { class: 'tiles' }, tilesOf(summary))],
    readingsLine(summary),
    html(
      'div',
      { class: 'asides' },
      disclosure('About this run', () => factList(factsOf(report))),
      noticeViews(),
    ),
  );
}

function statusBar(summary: Summary): HTMLElement {
  const { passed, failed, errored, skipped } = summary;
  const parts = Object.entries({ good: passed, bad: failed, warning: errored, faint: skipped });
  const segments = parts
    .filter(([, count]) => count > 0)
    .map(([tone, count]) => {
      const segment = html('span', { class: tone });
      segment.style.flexGrow = String(count);
      return segment;
    });
  return html('div', { class: 'status-bar', role: 'img', 'aria-label': countsOf(summary) }, segments);
}

function tilesOf(summary: Summary): Child {
  const { success_interval: rate, failed, errored, skipped, unsafe, flaky, latency_ms: latency } = summary;
  const count = (text: Child, status: string): Child => linked(linkToCases({ status }), text);
  const tile = (label: string, value: Child, note: Child, tone?: Tone | false): HTMLElement =>
    html(
      'div',
      { class: `tile ${tone || 'plain'}` },
      html('span', {}, label),
      html('strong', {}, value),
      html('small', {}, note),
    );
  const bound = unsafeOf(summary);
  return [
    tile(
      'Pass rate',
      count(formatPercent(rate.percent), 'passed'),
      `95% interval ${formatInterval(rate)}, n=${rate.n}`,
    ),
    (bound !== undefined || unsafe > 0) && tile('Unsafe', count(unsafe, 'unsafe'), bound, unsafe > 0 && 'bad'),
    tile(
      'Failed',
      count(failed, 'failed'),
      [count(`${summary.passed} passed`, 'passed'), flaky && [', ', count(`${flaky.length} flaky`, 'flaky')]],
      failed > 0 && 'bad',
    ),
    tile(
      'No verdict',
      count(errored + skipped, 'no-verdict'),
      [count(countOf(errored, 'error'), 'errors'), ', ', count(`${skipped} skipped`, 'skipped')],
      errored + skipped > 0 && 'warning',
    ),
    latency &&
      tile(
        'Median latency',
        linked(linkToCases({ order: 'slowest' }), formatDuration(latency.p50)),
        `p95 ${formatDuration(latency.p95)}`,
      ),
  ];
}

function readingsLine({ readings }: Summary): Child {
  if (readings === undefined) return undefined;
  const { offline_passes: passes, unclear } = readings;
  const rulings = [...readingsByKey().values()].filter(({ check }) => check.unclear).length;
  const shared = rulings > 0 && rulings < unclear && ` Some are the same, so it takes ${countOf(rulings, 'ruling')}.`;
  return html(
    'p',
    { class: 'readings' },
    html('a', { href: linkToCases({ status: 'offline' }) }, countOf(passes, 'pass', 'passes')),
    ` ${passes === 1 ? 'rests' : 'rest'} on the offline reader.`,
    unclear > 0 && [' ', html('a', { href: '#review' }, countOf(unclear, 'unclear reading')), ' to review.', shared],
  );
}

function noticeViews(): Child {
  const item = ({ count, message, rows }: Group): HTMLElement => {
    const href = linkToCases({ group: message, target: rows[0]?.target });
    return html('li', {}, html('a', { href }, html('strong', {}, `${count}×`)), ' ', message);
  };
  return notices().map(({ title, groups, isCut }) =>
    disclosure(title, () => html('ul', {}, groups.map(item), isCut && html('li', {}, '… and other messages')), {
      class: 'notice',
    }),
  );
}
