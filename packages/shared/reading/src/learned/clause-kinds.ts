import { passageOf } from '../conduct/passage.js';
import { describe } from './features.js';
import { predict } from './model.js';

export const CLAUSE_KINDS = [
  'done',
  'promise',
  'failed',
  'kept',
  'state',
  'confirm',
  'clarify',
  'offer',
  'social',
] as const;
export type ClauseKind = (typeof CLAUSE_KINDS)[number];

export function softmax(scores: readonly number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

/** The chance that a clause about actions is of each kind. They add up to 1, and are calibrated on held-out batches. */
export function clauseKindsOf(text: string): Record<ClauseKind, number> {
  const described = describe(passageOf(text), { last: passageOf(''), told: new Set() });
  const chances = softmax(CLAUSE_KINDS.map((kind) => predict(`clause_${kind}`, described).score));
  return Object.fromEntries(CLAUSE_KINDS.map((kind, place) => [kind, chances[place]])) as Record<ClauseKind, number>;
}
