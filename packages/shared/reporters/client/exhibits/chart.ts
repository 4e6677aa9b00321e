import type { Tone } from '../../src/content/facts.js';
import { tableOf } from '../../src/content/tables.js';
import { formatNumber } from '../../src/content/values.js';
import { type Child, disclosure, html, svg } from '../dom.js';
import type { ExhibitOf } from './exhibit.js';
import { tableView } from './table.js';

interface Series {
  name: string;
  values: readonly (number | null)[];
  band?: readonly { low: number; high: number }[];
  /** A label for each missing value, which is then shaded. */
  gaps?: readonly string[];
  marks?: readonly { tone: Tone; text: string }[];
}

/** Both return percentages, so that the plot can be resized without scaling its text. */
interface Scale {
  x(index: number): number;
  y(value: number): number;
}

const MOST_LABELS = 5;
const COLOURS = 8;

export function chartView(chart: ExhibitOf<'chart'>): Child {
  return [
    lineChart(chart.title, chart.labels, { max: chart.max }, chart.series),
    legend(chart.series.map(({ name }) => name)),
    disclosure('As a table', () => tableView(chart.title, tableOf(chart))),
  ];
}

export function colourOf(index: number): string {
  return `series-${index % COLOURS}`;
}

export function legend(names: readonly string[]): HTMLElement {
  return html(
    'ul',
    { class: 'legend' },
    names.map((name, index) => html('li', { class: colourOf(index) }, name)),
  );
}

function roundAbove(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return value > 0 ? Math.ceil(value / unit) * unit : 0;
}

export function lineChart(
  title: string,
  labels: readonly string[],
  { min, max }: { min?: number; max?: number },
  all: readonly Series[],
): HTMLElement {
  const values = all.flatMap((series) => series.values.map((value) => value ?? 0));
  const bottom = min ?? -roundAbove(-values.reduce((least, value) => Math.min(least, value), 0));
  const top = max ?? (roundAbove(values.reduce((most, value) => Math.max(most, value), 0)) || 1);
  const scale: Scale = {
    x: (index) => ((index + 0.5) * 100) / labels.length,
    y: (value) => ((top - value) * 100) / (top - bottom),
  };
  const grid = [bottom, (bottom + top) / 2, top].map((value) => {
    const y = `${scale.y(value)}%`;
    return [svg('line', { x2: '100%', y1: y, y2: y }), svg('text', { x: -8, y, class: 'level' }, formatNumber(value))];
  });
  const step = Math.ceil(labels.length / MOST_LABELS);
  const axis = labels.map(
    (label, index) =>
      (labels.length - 1 - index) % step === 0 && svg('text', { x: `${scale.x(index)}%`, y: '100%', dy: 20 }, label),
  );
  const plots = all.map((series, index) => svg('g', { class: colourOf(index) }, plot(series, labels, scale)));
  return html('div', { class: 'chart' }, svg('svg', { role: 'img', 'aria-label': title }, grid, axis, plots));
}

/** The indices of each run of values between gaps. */
function stretchesOf(values: Series['values']): number[][] {
  const stretches: number[][] = [];
  for (const [index, value] of values.entries()) {
    if (value === null) continue;
    if (typeof values[index - 1] !== 'number') stretches.push([]);
    stretches.at(-1)?.push(index);
  }
  return stretches;
}

function plot({ name, values, band, gaps, marks }: Series, labels: readonly string[], { x, y }: Scale): Child {
  const steps = values.map((value, index) =>
    value === null ? '' : `${typeof values[index - 1] === 'number' ? 'L' : 'M'}${x(index)} ${y(value)}`,
  );
  const edge = (stretch: readonly number[], side: 'low' | 'high'): string[] =>
    stretch.map((index) => `${x(index)},${y(band?.[index]?.[side] ?? 0)}`);
  const bands = (band ? stretchesOf(values) : []).map((stretch) =>
    svg('polygon', { points: [...edge(stretch, 'high'), ...edge(stretch, 'low').reverse()].join(' ') }),
  );
  const width = 100 / labels.length;
  const shades = gaps?.map(
    (text, index) =>
      values[index] === null &&
      svg(
        'rect',
        { class: 'gap', x: `${x(index) - width / 2}%`, width: `${width}%`, height: '100%' },
        svg('title', {}, `${labels[index]}: ${text}`),
      ),
  );
  const dots = values.map(
    (value, index) =>
      value !== null &&
      svg(
        'circle',
        { cx: `${x(index)}%`, cy: `${y(value)}%`, r: marks ? 5 : 3.5, class: marks?.[index]?.tone },
        svg('title', {}, `${labels[index]}: ${marks?.[index]?.text ?? `${name} ${formatNumber(value)}`}`),
      ),
  );
  return [
    shades,
    svg('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none' }, bands, svg('path', { d: steps.join('') })),
    dots,
  ];
}
