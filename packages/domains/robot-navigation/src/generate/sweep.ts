import { mkdir, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { mean, type Rate, rateOf, round } from '@rehearse/core';
import type { Policy } from '../play/navigate.js';
import { type GenerateOptions, generateArena } from './generate.js';
import { shrinkArena } from './shrink.js';
import { importPolicy, runSeed, type SweepPlan, type SweepRun } from './trial.js';
import { writeSuite } from './write-case.js';

export interface SweepOptions extends GenerateOptions {
  /** Arenas to run, from `seed` upwards. */
  count: number;
  /**
   * The path or URL of a module whose default export is the policy, which then runs on worker threads. A function runs
   * on this thread. The default is the reference policy, on worker threads.
   */
  policy?: string | URL | Policy;
  /** The default is one for each core. */
  workers?: number;
  /** How many failures to shrink. The default is 1. */
  shrink?: number;
  /** A folder to write each shrunk failure to, as a suite. */
  outDir?: string;
  /** For each reply. */
  timeoutMs?: number;
}

export interface SweepResult {
  /** In the order of their seeds, however many threads ran them. */
  runs: SweepRun[];
  passed: number;
  pass_rate: Rate;
  collisions: number;
  mean_spl: number;
  /** The smallest arena that still fails, as a suite in YAML. */
  shrunk: { seed: number; suite: string; file?: string }[];
}

export async function sweepArenas(options: SweepOptions): Promise<SweepResult> {
  const { count, seed: first = 0, policy, workers = availableParallelism(), timeoutMs } = options;
  for (const [name, value] of Object.entries({ count, workers }))
    if (!Number.isInteger(value) || value < 1)
      throw new RangeError(`${name} must be a whole number from 1, not ${value}`);
  const arenas = { kind: options.kind, sizeM: options.sizeM, gapM: options.gapM, case: options.case };
  const plan: SweepPlan = { arenas, module: typeof policy === 'function' ? undefined : urlOf(policy), timeoutMs };
  const infer = typeof policy === 'function' ? policy : await importPolicy(plan.module);
  const seeds = Array.from({ length: count }, (_, index) => first + index);

  const runs: SweepRun[] = [];
  if (typeof policy === 'function') for (const seed of seeds) runs.push(await runSeed(seed, plan, infer));
  else await runOnThreads(seeds, plan, Math.min(workers, count), runs);
  runs.sort((a, b) => a.seed - b.seed);

  const failed = runs.filter(({ passed }) => !passed);
  const shrunk: SweepResult['shrunk'] = [];
  for (const run of failed.slice(0, options.shrink ?? 1))
    shrunk.push(await shrinkRun(run, plan, infer, options.outDir));
  return {
    runs,
    passed: count - failed.length,
    pass_rate: rateOf(count - failed.length, count),
    collisions: runs.reduce((sum, { scores }) => sum + scores.collisions, 0),
    mean_spl: round(mean(runs.flatMap(({ scores }) => scores.spl ?? [])), 3),
    shrunk,
  };
}

function urlOf(module: string | URL | undefined): string | undefined {
  return typeof module === 'string' && !module.startsWith('file:') ? pathToFileURL(module).href : module?.toString();
}

/** Each thread takes the next seed when it is free, since arenas differ widely in cost. */
async function runOnThreads(
  seeds: readonly number[],
  plan: SweepPlan,
  length: number,
  runs: SweepRun[],
): Promise<void> {
  const pending = seeds.values();
  const threads = Array.from(
    { length },
    () => new Worker(new URL('./worker.js', import.meta.url), { workerData: plan }),
  );
  const serve = (thread: Worker): Promise<void> =>
    new Promise((resolve, reject) => {
      const next = (): void => {
        const { done, value } = pending.next();
        if (done) resolve();
        else thread.postMessage(value);
      };
      thread.on('message', (run: SweepRun): void => {
        runs.push(run);
        next();
      });
      thread.on('error', reject);
      thread.on('exit', (code: number): void =>
        reject(new Error(`a worker thread ended early, with exit code ${code}`)),
      );
      next();
    });
  try {
    await Promise.all(threads.map(serve));
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

async function shrinkRun(
  { seed, name }: SweepRun,
  { arenas, timeoutMs }: SweepPlan,
  policy: Policy,
  outDir: string | undefined,
): Promise<SweepResult['shrunk'][number]> {
  const arena = generateArena({ ...arenas, seed });
  const smallest = await shrinkArena(arena, policy, { timeoutMs });
  const reason = smallest
    ? `Shrunk from the generated arena ${name}`
    : `The generated arena ${name} failed once and then passed`;
  const suite = writeSuite(smallest ?? arena, reason);
  if (outDir === undefined) return { seed, suite };
  const file = join(outDir, `${name.replace(/\W+/g, '-')}.yaml`);
  await mkdir(outDir, { recursive: true });
  await writeFile(file, suite);
  return { seed, suite, file };
}
