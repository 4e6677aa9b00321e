import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { formatProblem, InputError, messageOf } from '@rehearse/core';
import { type RunOptions, type RunResult, run } from '@rehearse/platform';
import { playOptionsOf } from './config/play-options.js';
import type { Config, Lane, StackConfig } from './config/schema.js';
import { expand, unsetAmong } from './config/variables.js';
import { LaneHistory } from './history/lane-history.js';
import type { Night } from './history/night.js';
import { launcher } from './launcher.js';
import type { Log } from './log.js';
import { withStack } from './stack/stack.js';

export interface Context {
  config: Config;
  log: Log;
  signal: AbortSignal;
  failOnSkip: boolean;
  verbose: boolean;
}

/** Why a lane has no results. */
export type Unplayed = Pick<Night, 'status' | 'exit_code' | 'message'>;
/** A results file, or why there is none. */
export type Attempt = { results: string } | { unplayed: Unplayed };

export function failureOf(error: unknown, { log, signal }: Context): Attempt {
  const exit_code = signal.aborted ? 130 : error instanceof InputError ? 2 : 3;
  return { unplayed: { status: 'no_verdict', exit_code, message: log.redact(messageOf(error)) } };
}

/** Plays one lane into `folder`. It never rejects, so that one lane's failure does not stop the others. */
export async function playLane(
  lane: Lane,
  folder: string,
  context: Context,
  choice: Pick<RunOptions, 'shard' | 'indices'> = {},
): Promise<Attempt> {
  const { config, log, signal, failOnSkip, verbose } = context;
  const unset = unsetAmong(lane.requires);
  if (unset.length > 0) {
    const message = `${unset.join(' and ')} ${unset.length === 1 ? 'is' : 'are'} not set, so nothing was tested`;
    return { unplayed: { status: 'skipped', exit_code: failOnSkip ? 2 : 0, message } };
  }

  log.say(`\n== ${lane.name}`);
  try {
    const options: RunOptions = {
      ...playOptionsOf(lane, config, choice.shard?.count),
      ...choice,
      ...(choice.indices ? {} : gateOf(lane, config)),
      outDir: folder,
      reporters: ['terminal'],
      verbose,
      command: [...launcher(), 'run', '--config', config.file, '--lane', lane.name],
      signal,
      onWarning: (problem) => log.warn(formatProblem(problem)),
    };
    mkdirSync(folder, { recursive: true });
    const stackOptions = { cwd: config.folder, logFile: join(folder, 'stack.log'), log, signal };
    const { file } = await withStack(stackOf(lane), stackOptions, () => play(lane, options, context));
    return { results: file };
  } catch (error) {
    return failureOf(error, context);
  }
}

export function gateOf(lane: Lane, config: Config): Pick<RunOptions, 'baseline' | 'minPassRate'> {
  return { baseline: new LaneHistory(config.history, lane.name).baseline(), minPassRate: lane.options.minPassRate };
}

/** Expands variables in a health URL. The shell expands those in commands. */
function stackOf({ stack }: Lane): StackConfig | undefined {
  return stack?.health?.match(/^(https?:|\$\{)/i) ? { ...stack, health: expand(stack.health, 'health') } : stack;
}

async function play(lane: Lane, options: RunOptions, { config, log }: Context): Promise<RunResult> {
  if (config.queue === undefined || !lane.queue) return run(options);
  const { Coordinator } = await import('./queue/coordinator.js');
  const coordinator = await Coordinator.connect(config.queue, lane, log);
  try {
    return await run({ ...options, concurrency: config.queue.in_flight, execute: coordinator.execute });
  } finally {
    await coordinator.close();
  }
}
