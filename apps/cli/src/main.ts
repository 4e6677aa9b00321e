import { InputError } from '@rehearse/core';
import { Command, CommanderError } from 'commander';
import { addAuditCommand } from './commands/audit.js';
import { addCalibrateCommand } from './commands/calibrate.js';
import { addFirmwareCommand } from './commands/firmware.js';
import { addImportCommand } from './commands/import.js';
import { addInitCommand, addSchemaCommand } from './commands/init.js';
import { addMockCommand } from './commands/mock.js';
import { addCompareCommand, addMergeCommand, addReportCommand } from './commands/results.js';
import { addReviewCommand } from './commands/review.js';
import { addRunCommand } from './commands/run.js';
import { addScoreCommand } from './commands/score.js';
import { addServeCommand } from './commands/serve.js';
import { addValidateCommand } from './commands/validate.js';
import { removeStaleReports } from './failed-start.js';
import { flush, printCrash, printProblems, startOutput } from './output.js';
import { tableFor } from './project-table.js';

const EXIT_CODES = `
Exit codes (the first that applies):
  130  interrupted; finish with --resume
    2  bad usage or input, a missing key, or no case selected
    1  an unsafe action; else a failed case, or a failed gate where one is given
    3  a case ended in an error, every case was skipped, or some passes are in doubt
    0  otherwise

Start with:
  rehearse init voice-commands
  rehearse run`;

const COMMANDS = [
  addRunCommand,
  addValidateCommand,
  addAuditCommand,
  addCompareCommand,
  addMergeCommand,
  addReportCommand,
  addReviewCommand,
  addScoreCommand,
  addImportCommand,
  addCalibrateCommand,
  addServeCommand,
  addMockCommand,
  addFirmwareCommand,
  addInitCommand,
  addSchemaCommand,
];

export async function main(version: string): Promise<never> {
  // A user's domain or tools run in this process, and their `process.exit()` must not read as a pass.
  const onEarlyExit = (): void => {
    if (process.exitCode) return;
    printCrash('the process was ended before the command had finished');
    process.exitCode = 3;
  };
  process.on('exit', onEarlyExit);
  // Ignore a closed pipe (as with `| head`), so that the reports and the exit code are still produced.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  await runCommandLine(version, performance.timeOrigin);
  process.off('exit', onEarlyExit);
  await flush();
  // A user's domain or tools may have left a timer or a socket open.
  process.exit();
}

/**
 * Runs the command in `process.argv`, and sets the exit code. If it fails, reports older than `startedAt` are removed.
 */
export async function runCommandLine(version: string, startedAt: number): Promise<void> {
  startOutput();
  const args = process.argv.slice(2);
  const program = new Command('rehearse')
    .description('Tests assistants that act in the world, with no false green.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for the options.')
    .addHelpText('after', EXIT_CODES);
  const { table, problem } = await tableFor(args);
  for (const add of COMMANDS) add(program, table);
  try {
    await program.parseAsync();
  } catch (error) {
    // A flag may be unknown only because the domain that declares it could not be loaded.
    const isUnknownFlag = error instanceof CommanderError && error.code === 'commander.unknownOption';
    process.exitCode = exitCodeFor(isUnknownFlag ? (problem ?? error) : error);
    if (process.exitCode !== 0) await removeStaleReports(args, startedAt).catch(exitCodeFor);
  }
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof InputError) {
    printProblems('error', error.problems);
    return 2;
  }
  printCrash(error);
  return 3;
}
