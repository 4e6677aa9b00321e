import type { Check, Frame, Point } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import type { Run } from '../play/navigate.js';
import { checksOf } from './checks.js';
import { type Scores, scoresOf } from './scores.js';

export interface NavigationResult {
  arena: Arena;
  /** No check failed. */
  passed: boolean;
  checks: Check[];
  scores: Scores;
  /** Where each robot really went. */
  tracks: { name: string; frames: Frame[] }[];
  /** Where a robot's centre was at each contact. */
  collisions: Point[];
}

export function resultOf(arena: Arena, run: Run): NavigationResult {
  const scores = scoresOf(arena, run);
  const checks = checksOf(arena, run, scores);
  const { tracks, collisions } = run.trace;
  return { arena, passed: checks.every((check) => check.passed !== false), checks, scores, tracks, collisions };
}

export function failuresOf({ checks }: Pick<NavigationResult, 'checks'>): Check[] {
  return checks.filter((check) => check.passed === false);
}
