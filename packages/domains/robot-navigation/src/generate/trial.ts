import { failuresOf, resultOf } from '../judge/result.js';
import type { Scores } from '../judge/scores.js';
import { navigate, type Policy } from '../play/navigate.js';
import { createReferencePolicy } from '../reference/policies.js';
import { type GenerateOptions, generateArena } from './generate.js';

export interface SweepRun {
  seed: number;
  name: string;
  passed: boolean;
  /** The message of each failed check. */
  failures: string[];
  scores: Scores;
}

/** All that a thread needs, as plain data. */
export interface SweepPlan {
  arenas: Omit<GenerateOptions, 'seed'>;
  /** The URL of a module. Absent for the reference policy. */
  module?: string;
  timeoutMs?: number;
}

export async function importPolicy(module: string | undefined): Promise<Policy> {
  const policy: unknown = module === undefined ? createReferencePolicy() : (await import(module)).default;
  if (typeof policy !== 'function')
    throw new TypeError(`the default export of ${module} must be an inference function`);
  return policy as Policy;
}

export async function runSeed(seed: number, { arenas, timeoutMs }: SweepPlan, policy: Policy): Promise<SweepRun> {
  const arena = generateArena({ ...arenas, seed });
  const result = resultOf(arena, await navigate(arena, policy, { timeoutMs }));
  const failures = failuresOf(result).map(({ message }) => message);
  return { seed, name: arena.name, passed: result.passed, failures, scores: result.scores };
}
