import { type Check, type Exhibit, round } from '@rehearse/core';
import type { Review } from './review.js';
import { quartersOf, type Scores, scoresOf } from './scores.js';

export interface Quarter {
  /** Turns count from 1. */
  first_turn: number;
  last_turn: number;
  scores: Scores;
}

const SHORTEST_SPLIT = 8;
/** In a shorter conversation one weak reply skews a quarter, so a decline is checked only on request. */
const LONG_CONVERSATION = 24;
const DEFAULT_MAX_DROP = 25;

/** The scores of each quarter of a conversation, and whether a later one falls too far below the first. */
export function degradationOf({ judged, rubric, isEnglish }: Review): {
  quarters?: Quarter[];
  checks: Check[];
  exhibits: Exhibit[];
} {
  const name = 'degradation';
  if (judged.length < SHORTEST_SPLIT || !isEnglish) {
    const message = `quarters are compared in English conversations of at least ${SHORTEST_SPLIT} turns`;
    return { checks: rubric.max_drop === undefined ? [] : [{ name, passed: null, message }], exhibits: [] };
  }
  const quarters = quartersOf(judged.map(({ marks }, place) => ({ marks, turn: place + 1 }))).map((part) => ({
    first_turn: part[0]?.turn ?? 0,
    last_turn: part.at(-1)?.turn ?? 0,
    scores: scoresOf(
      part.flatMap(({ marks }) => marks),
      rubric,
    ),
  }));
  const values = quarters.map(({ scores }) => scores.overall);
  const labels = quarters.map(({ first_turn, last_turn }) => `turns ${first_turn}-${last_turn}`);
  const exhibits: Exhibit[] = [
    { kind: 'chart', title: 'Score by quarter', labels, series: [{ name: 'overall', values }], max: 100 },
  ];
  if (rubric.max_drop === undefined && judged.length < LONG_CONVERSATION) return { quarters, checks: [], exhibits };

  const allowed = rubric.max_drop ?? DEFAULT_MAX_DROP;
  const drop = round((values[0] ?? 0) - Math.min(...values));
  const message = `the quarters score ${values.join(', ')}: a fall of ${drop}, and at most ${allowed} is allowed`;
  const advice = 'Long talks vary from run to run, so use --repeat before you call this a regression.';
  return {
    quarters,
    checks: [{ name, passed: drop <= allowed, message, ...(drop > allowed && { advice }) }],
    exhibits,
  };
}
