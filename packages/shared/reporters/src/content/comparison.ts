import { type ComparedCase, type Comparison, countOf, type Row } from '@rehearse/core';
import type { Fact, Tone } from './facts.js';
import { formatNumber, formatRate } from './values.js';

export interface ChangeList {
  title: string;
  tone: Tone;
  cases: ComparedCase[];
}

export function comparisonFacts(comparison: Comparison): Fact[] {
  const { baseline, paired, fixed, broken, p_value } = comparison;
  return [
    { label: 'Baseline', text: `${baseline.target}, ${baseline.started_at}` },
    { label: 'Its pass rate', text: formatRate(baseline.success_interval) },
    { label: 'Paired', text: `${countOf(paired, 'case')}: ${broken.length} broken, ${fixed.length} fixed` },
    { label: 'McNemar', text: `p = ${formatNumber(p_value)} (exact, one-sided)` },
  ];
}

export function conclusionOf({ regression, reasons, paired, unjudged }: Comparison): { text: string; tone: Tone } {
  const because = reasons.length > 0 ? `: ${reasons.join('; ')}` : '';
  if (regression) return { text: `Regression${because}`, tone: 'bad' };
  if (paired === 0) return { text: `No case could be compared${because}`, tone: 'warning' };
  if (unjudged.length > 0) {
    const text = `No regression found, but ${countOf(unjudged.length, 'case')} could not be compared`;
    return { text, tone: 'warning' };
  }
  return { text: `No regression${because}`, tone: 'good' };
}

/** The lists that have members, the worst first. */
export function changesOf(comparison: Comparison): ChangeList[] {
  const added = comparison.added.map((entry) => ({ ...entry, note: entry.note ?? entry.status }));
  const lists: ChangeList[] = [
    { title: 'Broken', tone: 'bad', cases: comparison.broken },
    { title: 'No verdict on one side', tone: 'warning', cases: comparison.unjudged },
    { title: 'Failed, then passed when tried again', tone: 'warning', cases: comparison.noise },
    { title: 'Fixed', tone: 'good', cases: comparison.fixed },
    { title: 'Added', tone: 'plain', cases: added },
    { title: 'Removed', tone: 'plain', cases: comparison.removed },
    { title: 'Failing on both sides', tone: 'faint', cases: comparison.known_failures },
  ];
  return lists.filter(({ cases }) => cases.length > 0);
}

export function describeChange({ id, title, target, note }: ComparedCase): string {
  return `${title}${id === title ? '' : ` (${id})`}${target ? ` [${target}]` : ''}${note ? `: ${note}` : ''}`;
}

/** Tells whether a row is among these cases. Older results name no target, and then it goes by the id alone. */
export function isAmong(cases: readonly ComparedCase[] = []): (row: Pick<Row, 'id' | 'target'>) => boolean {
  const keys = new Set(cases.map(({ id, target = '' }) => `${id}\n${target}`));
  return ({ id, target }) => keys.has(`${id}\n`) || keys.has(`${id}\n${target}`);
}
