import type { Report } from '@rehearse/core';
import { verdictOf } from '../src/content/facts.js';
import { formatDuration, formatRate } from '../src/content/values.js';
import { disclosure, html } from './dom.js';
import { lineChart } from './exhibits/chart.js';
import { tableView } from './exhibits/table.js';

type Night = NonNullable<Report['trend']>[number];

/** Whether most cases had no verdict, so that the night's figures say nothing of the assistant. */
function isOutage({ success_interval: { n, percent }, unjudged, exit_code }: Night): boolean {
  // Older results do not count them.
  return n === 0 || (unjudged === undefined ? exit_code > 1 && percent === 0 : unjudged * 2 > n);
}

export function trendView(nights: readonly Night[]): HTMLElement {
  const labels = nights.map(({ started_at }) =>
    new Date(started_at).toLocaleDateString(undefined, { month: 'short', day: 'numeric' }),
  );
  const unlessOutage = (value: (night: Night) => number): (number | null)[] =>
    nights.map((night) => (isOutage(night) ? null : value(night)));
  const gaps = nights.map(() => 'most cases had no verdict');
  // Start the axis near the lowest value, since a small drop would be invisible on an axis from zero.
  const lowest = Math.min(99, ...unlessOutage((night) => night.success_interval.low).map((low) => low ?? 100));
  const passRate = lineChart('Pass rate by night', labels, { min: Math.floor(lowest / 10) * 10, max: 100 }, [
    {
      name: 'Pass rate',
      values: unlessOutage((night) => night.success_interval.percent),
      gaps,
      band: nights.map((night) => night.success_interval),
      marks: nights.map((night) => ({
        tone: verdictOf(night.exit_code).tone,
        text: `${verdictOf(night.exit_code).word}, ${formatRate(night.success_interval)}`,
      })),
    },
  ]);
  const latency = lineChart('Latency by night', labels, {}, [
    { name: 'Mean latency', values: unlessOutage((night) => night.avg_response_time_ms), gaps },
  ]);
  const table = (): HTMLElement[] =>
    tableView('Nights', {
      columns: ['Started', 'Verdict', 'Pass rate', 'Unsafe', 'Mean latency'],
      rows: nights
        .toReversed()
        .map((night) => [
          new Date(night.started_at).toLocaleString(),
          verdictOf(night.exit_code).word,
          isOutage(night) ? 'outage' : night.success_interval,
          night.unsafe,
          isOutage(night) ? null : formatDuration(night.avg_response_time_ms),
        ]),
    });
  return html(
    'div',
    { class: 'card trend' },
    html('figure', {}, html('figcaption', {}, 'Pass rate in %, with its 95% interval'), passRate),
    html('figure', {}, html('figcaption', {}, 'Mean latency in ms'), latency),
    nights.some(isOutage) &&
      html('p', { class: 'aside' }, 'A shaded gap is a night on which most cases had no verdict.'),
    disclosure('Every night', table),
  );
}
