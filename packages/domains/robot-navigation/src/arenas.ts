import { fileURLToPath } from 'node:url';
import { InputError } from '@rehearse/core';
import { createLoadContext, loadCorpus, locate } from '@rehearse/corpus';
import type { Arena, ArenaCase } from './arena/arena.js';
import { domain } from './domain.js';
import { type NavigationResult, resultOf } from './judge/result.js';
import { loadSuite, type NavigationSpec } from './load.js';
import { manifest } from './manifest.js';
import { navigate, type Policy, type RunOptions } from './play/navigate.js';

/** Checks a case and proves it, or throws an `InputError`. A map's path is relative to the working directory. */
export function defineArena(given: ArenaCase | Arena): Arena {
  if (typeof given === 'object' && given !== null && 'proof' in given) return given;
  const context = createLoadContext();
  const source = { file: 'arena' };
  const document = locate(given, source);
  const [first, ...more] = loadSuite(
    { name: 'arena', document, settings: locate({}, source), cases: [document] },
    context,
  );
  if (first === undefined || context.errors.length > 0) throw new InputError(context.errors);
  if (more.length > 0) throw new InputError('this case stands for several arenas; use generateArena for each');
  return first.spec.arena;
}

/** The arenas of a suite file, a folder or a glob, in order. */
export async function loadArenas(path: string | URL): Promise<Arena[]> {
  const file = path instanceof URL ? fileURLToPath(path) : path;
  const { cases } = await loadCorpus([file], [{ manifest, load: async () => domain }]);
  return cases.map(({ spec }) => (spec as NavigationSpec).arena);
}

/** Lets a policy steer through an arena, and judges the run. It rejects when the policy or the body throws. */
export async function runArena(
  given: ArenaCase | Arena,
  policy: Policy,
  options: RunOptions = {},
): Promise<NavigationResult> {
  const arena = defineArena(given);
  return resultOf(arena, await navigate(arena, policy, options));
}
