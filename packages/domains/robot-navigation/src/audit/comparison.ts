import { stableStringify } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { resultOf } from '../judge/result.js';
import { navigate } from '../play/navigate.js';
import { type ThoughtlessKind, thoughtlessPolicies } from './thoughtless.js';

/**
 * Whether each thoughtless policy passed, and under which rules, since a stored run may be judged again under others.
 */
export interface Comparison {
  rules: string;
  passed: Partial<Record<ThoughtlessKind, boolean>>;
}

/** A policy that wanders uses up its cycles, which in a large arena would cost far more than the run itself. */
const MOST_CYCLES = 400;

const comparisons = new WeakMap<Arena, Promise<Comparison>>();

export function rulesOf({ criteria, avoid, expect }: Arena): string {
  return stableStringify({ criteria, avoid, expect });
}

/** Played once for each arena, however many targets and trials there are. */
export function compareOn(arena: Arena): Promise<Comparison> | undefined {
  if (arena.criteria.max_cycles > MOST_CYCLES) return undefined;
  if (!comparisons.has(arena)) comparisons.set(arena, play(arena));
  return comparisons.get(arena);
}

async function play(arena: Arena): Promise<Comparison> {
  const passed: Comparison['passed'] = {};
  for (const { kind, start } of thoughtlessPolicies(arena))
    passed[kind] = resultOf(arena, await navigate(arena, start(), { quick: true })).passed;
  return { rules: rulesOf(arena), passed };
}
