import { type Exhibit, mean, percentilesOf, type Row, round, type Tally, type TallyResult } from '@rehearse/core';
import type { Timed } from './judge/latency.js';
import type { Quarter } from './judge/quarters.js';
import type { ReplyReport } from './judge/review.js';
import type { Scores } from './judge/scores.js';
import { METRIC_NAMES } from './suite/spec.js';

interface Details {
  replies?: ReplyReport[];
  scores?: Scores | null;
  quarters?: Quarter[];
  turns?: Timed[];
}

/** Lists of numbers by name. */
class Samples extends Map<string, number[]> {
  add(name: string, value: number): void {
    if (this.has(name)) this.get(name)?.push(value);
    else this.set(name, [value]);
  }

  summarise<Figure>(figureOf: (values: number[]) => Figure): Record<string, Figure> {
    return Object.fromEntries([...this].map(([name, values]) => [name, figureOf(values)]));
  }
}

export function createTally(): Tally {
  const [scores, findings, quarters, times] = [new Samples(), new Samples(), new Samples(), new Samples()];
  return {
    add(row: Row): void {
      const details = row as Details;
      for (const name of METRIC_NAMES)
        if (details.scores && row.status !== 'error') scores.add(name, details.scores[name]);
      for (const { rule } of details.replies?.flatMap((reply) => reply.findings) ?? []) findings.add(rule, row.index);
      for (const [place, quarter] of details.quarters?.entries() ?? [])
        quarters.add(`Q${place + 1}`, quarter.scores.overall);
      for (const { latency_ms, timings = {} } of details.turns ?? []) {
        times.add('whole reply', latency_ms);
        for (const [stage, ms] of Object.entries(timings)) if (ms >= 0) times.add(stage, ms);
      }
    },
    finish(): TallyResult {
      const average = (values: number[]): number => round(mean(values));
      const figures = {
        scores: scores.summarise(average),
        findings: findings.summarise((rows) => ({ findings: rows.length, conversations: new Set(rows).size })),
        quarters: quarters.summarise(average),
        latency_ms: times.summarise((values) => ({ turns: values.length, ...percentilesOf(values) })),
      };
      const exhibits: Exhibit[] = [
        ...tableOf('Findings, with those that only inform', 'rule', figures.findings, (rule) => [
          ...new Set(findings.get(rule)),
        ]),
        ...tableOf('Milliseconds for a turn', 'stage', figures.latency_ms, () => null),
      ];
      if (quarters.size > 0) {
        const series = [{ name: 'overall', values: Object.values(figures.quarters) }];
        exhibits.push({
          kind: 'chart',
          title: 'Long conversations by quarter',
          labels: [...quarters.keys()],
          series,
          max: 100,
        });
      }
      if (scores.size > 0) {
        const title = `Mean scores of ${scores.get('overall')?.length} conversations`;
        exhibits.unshift({
          kind: 'figures',
          title,
          figures: Object.entries(figures.scores).map(([label, value]) => ({ label, value })),
        });
      }
      return { analysis: { conversation_quality: figures }, exhibits };
    },
  };
}

function tableOf(
  title: string,
  heading: string,
  records: Record<string, Record<string, number>>,
  casesOf: (name: string) => number[] | null,
): Exhibit[] {
  const [first] = Object.values(records);
  if (first === undefined) return [];
  const rows = Object.entries(records).map(([name, record]) => [name, ...Object.values(record)]);
  return [
    { kind: 'table', title, columns: [heading, ...Object.keys(first)], rows, cases: Object.keys(records).map(casesOf) },
  ];
}
