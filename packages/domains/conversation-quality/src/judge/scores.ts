import { mean, round } from '@rehearse/core';
import { type Metric, PART_NAMES, RESTRAINT_NAMES, type Rubric } from '../suite/spec.js';
import type { Mark } from './marks.js';

/** Each from 0 to 100. */
export type Scores = Record<Metric, number>;

const VIOLATION_COST = 50;
const FIRST_EXTRA_REDIRECT_SCORE = 40;
const FURTHER_REDIRECT_COST = 20;
/** Reflecting in this share of replies earns full marks, since doing it in every reply would be tiresome. */
const FULL_REFLECTION_SHARE = 0.5;

/** A metric with no mark scores 100. */
export function scoresOf(marks: readonly Mark[], { weights, max_redirects }: Rubric): Scores {
  const creditsOf = (metric: Metric): number[] =>
    marks.filter((mark) => mark.metric === metric).map(({ credit }) => credit);
  const share = (metric: Metric): number => 100 - 100 * mean(creditsOf(metric).map((credit) => 1 - credit));
  const losses = (metric: Metric): number => creditsOf(metric).filter((credit) => credit < 1).length;
  const extraRedirects = losses('topic_adherence') - max_redirects;

  const restraint = {
    question_density: share('question_density'),
    proportionality: share('proportionality'),
    topic_adherence:
      extraRedirects <= 0
        ? 100
        : Math.max(0, FIRST_EXTRA_REDIRECT_SCORE - FURTHER_REDIRECT_COST * (extraRedirects - 1)),
    space_giving: share('space_giving'),
  };
  const parts = {
    compliance: Math.max(0, 100 - VIOLATION_COST * losses('compliance')),
    engagement: share('engagement'),
    reflection: Math.min(100, share('reflection') / FULL_REFLECTION_SHARE),
    // The minimum, not the mean: short replies do not make up for too many questions.
    restraint: Math.min(...RESTRAINT_NAMES.map((name) => restraint[name])),
    pacing: share('pacing'),
    repetition: share('repetition'),
  };
  const overall =
    mean(PART_NAMES.map((name) => parts[name] * weights[name])) / mean(PART_NAMES.map((name) => weights[name]));
  const scores = Object.entries({ overall, ...parts, ...restraint }).map(([name, score]) => [name, round(score)]);
  return Object.fromEntries(scores) as Scores;
}

/** Splits the items into four nearly equal parts. */
export function quartersOf<Item>(items: readonly Item[]): Item[][] {
  const edge = (quarter: number): number => Math.round((items.length * quarter) / 4);
  return [0, 1, 2, 3].map((quarter) => items.slice(edge(quarter), edge(quarter + 1)));
}
