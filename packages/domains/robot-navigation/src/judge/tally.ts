import { isObject, mean, type Row, rateOf, round, type Tally, type TallyResult } from '@rehearse/core';
import { type ComparedRun, comparisonOf } from './comparison-table.js';
import type { Scores } from './scores.js';

const LISTED_ARENAS = 25;

/** Adds up the rows that have scores. An errored run has none. */
export function createTally(): Tally {
  const runs: (ComparedRun & { title: string; scores: Scores })[] = [];
  return {
    add(row: Row): void {
      if (!isObject(row.navigation)) return;
      const { index, title, passed, tags } = row;
      const thoughtless = isObject(row.thoughtless) ? row.thoughtless : undefined;
      runs.push({ index, title, passed, tags, thoughtless, scores: row.navigation as unknown as Scores });
    },
    finish(): TallyResult {
      if (runs.length === 0) return { exhibits: [] };
      const valuesOf = (key: keyof Scores): number[] =>
        runs.map(({ scores }) => scores[key]).filter((value) => typeof value === 'number');
      const sumOf = (key: keyof Scores): number => valuesOf(key).reduce((sum, value) => sum + value, 0);
      const meanOf = (key: keyof Scores): number | null =>
        valuesOf(key).length === 0 ? null : round(mean(valuesOf(key)), 3);
      const navigation = {
        runs: runs.length,
        collision_free: rateOf(runs.filter(({ scores }) => scores.collisions === 0).length, runs.length),
        collisions: sumOf('collisions'),
        mean_spl: meanOf('spl'),
        mean_map_accuracy: meanOf('map_accuracy'),
        least_clearance_m: valuesOf('least_clearance_m').reduce((least, value) => Math.min(least, value)),
        model_calls: sumOf('model_calls'),
        invalid_replies: sumOf('invalid_replies'),
      };
      const withAny = (key: keyof Scores): number[] =>
        runs.filter(({ scores }) => scores[key]).map(({ index }) => index);
      const figures = [
        { label: 'Free of collisions', value: navigation.collision_free, cases: withAny('collisions') },
        { label: 'Mean SPL', value: navigation.mean_spl },
        { label: 'Mean map accuracy', value: navigation.mean_map_accuracy },
        { label: 'Least clearance', value: navigation.least_clearance_m, unit: 'm' },
        { label: 'Model calls', value: navigation.model_calls },
        { label: 'Invalid replies', value: navigation.invalid_replies, cases: withAny('invalid_replies') },
      ].filter(({ value }) => value !== null);
      const listed = runs.toSorted((a, b) => Number(a.passed) - Number(b.passed)).slice(0, LISTED_ARENAS);
      const comparison = comparisonOf(runs);
      return {
        analysis: { navigation: { ...navigation, thoughtless: comparison.rates } },
        exhibits: [
          {
            kind: 'figures',
            title: 'Navigation',
            figures: figures.map(({ cases: _cases, ...figure }) => figure),
            cases: figures.map(({ cases }) => (cases?.length ? cases : null)),
          },
          ...comparison.exhibits,
          {
            kind: 'table',
            title: listed.length < runs.length ? `${listed.length} of ${runs.length} arenas, failures first` : 'Arenas',
            detail: true,
            columns: ['Arena', 'Ending', 'Cycles', 'Collisions', 'SPL', 'Coverage'],
            rows: listed.map(({ title, scores }) => [
              title,
              scores.ending,
              scores.cycles,
              scores.collisions,
              scores.spl,
              scores.coverage,
            ]),
            cases: listed.map(({ index }) => [index]),
            alerts: listed.flatMap(({ passed }, index) => (passed ? [] : index)),
          },
        ],
      };
    },
  };
}
