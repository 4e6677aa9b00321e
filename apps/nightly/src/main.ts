import { join } from 'node:path';
import { InputError, messageOf } from '@rehearse/core';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { acceptLastNight, playUnrecorded, recordNight } from './commands.js';
import { loadConfig } from './config/load.js';
import { expand, unsetIn } from './config/variables.js';
import { clearAfterBadConfig, guardHistory } from './history/guard.js';
import { Log } from './log.js';
import { type Context, playLane } from './play-lane.js';
import type { WorkerFlags } from './queue/worker.js';
import { mergeShards, playShard, type Shard } from './shards.js';

interface Flags {
  config: string;
  lane?: string[];
  failOnSkip?: boolean;
  verbose?: boolean;
  shard?: Shard;
  test?: number[];
}

const EXIT_CODES = `
Exit codes (the first that applies to any lane):
  130  interrupted
    2  bad usage or input, a missing key, or a skipped lane under --fail-on-skip
    1  an alarm: an unsafe action, a regression, or a failed case with no baseline
    3  no verdict: an error, a stack that did not start, a missing shard
    0  every lane passed or was skipped`;

export async function main(version: string): Promise<never> {
  const log = new Log();
  // Ignore a closed pipe, so that a stack is still torn down.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  // A user's domain or tools run in this process, and their `process.exit()` must not read as a pass.
  const onEarlyExit = (): void => {
    log.error('the process was ended before the command had finished, so there is no verdict');
    process.exitCode ||= 3;
  };
  process.on('exit', onEarlyExit);
  await runCommandLine(version, log);
  process.off('exit', onEarlyExit);
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  // A user's domain or tools may have left a timer or a socket open.
  process.exit();
}

/** Runs the command in `process.argv`, and sets the exit code. */
export async function runCommandLine(version: string, log: Log): Promise<void> {
  try {
    await programOf(version, log).parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) log.error(messageOf(error));
    process.exitCode = error instanceof CommanderError ? error.exitCode && 2 : error instanceof InputError ? 2 : 3;
  }
}

export function programOf(version: string, log: Log): Command {
  const program = new Command('rehearse-nightly')
    .description('Runs lanes of Rehearse suites, and gates each night against the last accepted one.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for the options.')
    .addHelpText('after', EXIT_CODES);
  const add = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .requiredOption('--config <file>', 'the lanes and where their history is kept')
      .option('--lane <name...>', 'only these lanes');
  const failOnSkip = ['--fail-on-skip', 'fail when a lane lacks a required variable'] as const;
  const verbose = ['--verbose', "show every domain's tables, and not only where cases failed"] as const;

  add('run', 'play the lanes, record the night and report what changed')
    .option(...failOnSkip)
    .option(...verbose)
    .option('--shard <i/n>', 'play one part, and leave it for "merge"', parseShard)
    .addOption(
      new Option('-t, --test <index...>', 'play only these cases, with no gate and no record')
        .argParser((text, earlier: number[] = []) => [...earlier, parseWhole(text)])
        .conflicts('shard'),
    )
    .action(async (flags: Flags) => {
      process.exitCode = await runLanes(flags, await contextOf(flags, log, !flags.shard && !flags.test));
    });
  add('merge', 'merge the played shards into one night')
    .option(...failOnSkip)
    .option(...verbose)
    .action(async (flags: Flags) => {
      process.exitCode = await recordNight(await contextOf(flags, log, true), mergeShards);
    });
  add('accept', 'make the last night the baseline, with its failures as known ones').action(async (flags: Flags) =>
    acceptLastNight(await contextOf(flags, log)),
  );
  add('worker', "play trials from the queue against this machine's target, until stopped")
    .option('--target <target>', "in place of the lane's")
    .option('--base-url <url>', "in place of the lane's")
    .option('--concurrency <n>', 'trials at once, for each lane', parseWhole)
    .option('--name <name>', 'in the reports (default: the host and the process id)')
    .action(async (flags: Flags & WorkerFlags) =>
      (await import('./queue/worker.js')).serve(await contextOf(flags, log), flags),
    );
  return program;
}

function runLanes({ shard, test: indices }: Flags, context: Context): Promise<number> {
  if (shard !== undefined) return playUnrecorded(context, (lane) => playShard(lane, shard, context));
  if (indices === undefined) return recordNight(context, playLane);
  const { history } = context.config;
  return playUnrecorded(context, (lane) => playLane(lane, join(history, lane.name, 'tried'), context, { indices }));
}

async function contextOf(flags: Flags, log: Log, recordsNight: boolean = false): Promise<Context> {
  const config = await loadConfig(flags.config, flags.lane).catch((error: unknown) => {
    if (recordsNight) clearAfterBadConfig(flags.config, flags.lane);
    throw error;
  });
  guardHistory(config);
  if (config.webhook !== undefined && unsetIn(config.webhook).length === 0) log.hide(expand(config.webhook, 'webhook'));
  // The stack is torn down before exiting, even if the signal is repeated.
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort());
  return {
    config,
    log,
    signal: controller.signal,
    failOnSkip: flags.failOnSkip === true,
    verbose: flags.verbose === true,
  };
}

function parseWhole(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

function parseShard(text: string): Shard {
  const [index = 0, count = 0] =
    text
      .match(/^(\d{1,4})\/(\d{1,4})$/)
      ?.slice(1)
      .map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Write I/N, with I from 1 to N.');
  return { index, count };
}
