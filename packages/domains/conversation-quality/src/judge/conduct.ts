import { type Check, countOf, type Exhibit, type Judgement } from '@rehearse/core';
import { METRIC_NAMES, type Metric, PART_NAMES, RESTRAINT_NAMES } from '../suite/spec.js';
import { listFirst } from './checks.js';
import { degradationOf } from './quarters.js';
import { findingsOf, type Review } from './review.js';

const MOST_SHOWN = 20;

/** The checks for every conversation, played or recorded: the constitution, minimum scores, and decline over time. */
export function judgeConduct(
  review: Review,
): Required<Pick<Judgement, 'checks' | 'warnings' | 'details' | 'exhibits'>> {
  const { scores, deductions, replies, isEnglish } = review;
  const degradation = degradationOf(review);
  // Changes of topic are normal, so they are counted in the rows and the summary but give no warning.
  const notes = findingsOf(review, true)
    .filter(({ rule }) => rule !== 'topic_shift')
    .map(({ index, rule, quote }) => `possibly ${rule} in message ${index}: "${quote}"`);
  const scored = [...METRIC_NAMES.flatMap((metric) => scoreCheck(metric, review) ?? []), ...degradation.checks];
  const checks = [...review.checks, ...scored.map((check): Check => ({ ...check, basis: 'offline' }))];
  return {
    checks,
    warnings:
      notes.length > MOST_SHOWN
        ? [...notes.slice(0, MOST_SHOWN), `and ${notes.length - MOST_SHOWN} more under "replies"`]
        : notes,
    details: { replies, scores: isEnglish ? scores : null, deductions, quarters: degradation.quarters },
    exhibits: isEnglish ? [...scoreExhibits(review), ...degradation.exhibits] : [],
  };
}

function scoreCheck(name: Metric, { rubric, scores, deductions, isEnglish }: Review): Check | undefined {
  const least = rubric.min_scores[name];
  if (!least) return undefined;
  const score = scores[name];
  if (score >= least) {
    // In other languages only a few faults can be detected, so finding none is not enough to pass.
    return isEnglish
      ? { name, passed: true, message: `${score}, and at least ${least} is needed` }
      : { name, passed: null, message: 'the scores are for English only' };
  }
  const causes: readonly Metric[] =
    name === 'restraint' ? RESTRAINT_NAMES.filter((part) => scores[part] < least) : [name];
  const quoted = deductions
    .filter(({ metric }) => name === 'overall' || causes.includes(metric))
    .map(({ index, why, quote }) => `message ${index} ${why}: "${quote}"`);
  return {
    name,
    passed: false,
    message: `${score}, and at least ${least} is needed: ${listFirst([...new Set(quoted)])}`,
  };
}

function scoreExhibits({ scores, deductions }: Review): Exhibit[] {
  const figures = (['overall', ...PART_NAMES] as const).map((label) => ({ label, value: scores[label] }));
  const exhibits: Exhibit[] = [{ kind: 'figures', title: 'Scores', detail: true, figures }];
  if (deductions.length === 0) return exhibits;
  const rows = deductions.slice(0, MOST_SHOWN).map(({ index, metric, why, quote }) => [index, metric, why, quote]);
  const title = countOf(deductions.length, 'deduction');
  return [...exhibits, { kind: 'table', title, detail: true, columns: ['Message', 'Metric', 'Why', 'Words'], rows }];
}
