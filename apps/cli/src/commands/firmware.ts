import { once } from 'node:events';
import { join } from 'node:path';
import { type JsonObject, truncate } from '@rehearse/core';
import { writeAtomically } from '@rehearse/files';
import type { RunOption } from '@rehearse/platform/options';
import type { Command } from 'commander';
import { addFlags, runOptionsOf } from '../flags.js';
import { interruptSignal } from '../interrupt.js';
import { print } from '../output.js';
import { commaList, number } from '../parse-values.js';

interface LinkFlags {
  serial?: string;
  udp?: string;
  baud?: number;
}

interface CheckFlags extends LinkFlags {
  ackTimeout?: number;
  resends?: number;
  quiet?: boolean;
}

interface EmulateFlags extends LinkFlags {
  fault?: string[];
  drop?: number;
  corrupt?: number;
  repeat?: number;
  delay?: number;
  jitter?: number;
  seed?: number;
  heartbeat?: number;
  verbose?: boolean;
}

export function addFirmwareCommand(program: Command, table: readonly RunOption[]): void {
  const firmware = program.command('firmware').description("check a robot board's firmware, or emulate a board");

  const check = addLinkFlags(firmware.command('check'))
    .description('run the firmware checks against a board')
    .argument('[paths...]', 'suites of your own (default: the shipped checks)')
    .option('--ack-timeout <ms>', 'the wait before a resend (default: 300)', number)
    .option('--resends <n>', 'before a command is given up on (default: 12)', number);
  const ownOptions = table.filter(({ domains }) => domains?.includes('robot-hardware')).map(({ name }) => name);
  addFlags(check, table, { groups: ['cases', 'results'], names: ['repeat', 'resume', ...ownOptions] }).action(
    checkAction,
  );

  addLinkFlags(firmware.command('emulate'))
    .description('serve an emulated board until Ctrl-C')
    .option('--fault <names>', 'firmware faults to plant; "rehearse firmware faults" lists them', commaList)
    .option('--drop <chance>', 'lose messages, from 0 to 1', number)
    .option('--corrupt <chance>', 'damage messages', number)
    .option('--repeat <chance>', 'deliver messages twice', number)
    .option('--delay <ms>', 'delay each message, each way', number)
    .option('--jitter <ms>', 'and by up to this much more', number)
    .option('--seed <n>', 'for the chances (default: 0)', number)
    .option('--heartbeat <ms>', "the watchdog's time (default: 2000)", number)
    .option('--verbose', 'print each command that is run, and its answer')
    .action(emulateAction);

  firmware
    .command('faults')
    .description('list the faults that the emulator can have')
    .action(async () => {
      const { FAULTS } = await import('@rehearse/robot-hardware');
      for (const [name, effect] of Object.entries(FAULTS)) print(`${name.padEnd(25)}${effect}`);
    });
}

function addLinkFlags(command: Command): Command {
  return command
    .option('--serial <path>', 'a serial device, such as /dev/ttyUSB0')
    .option('--baud <rate>', 'for --serial (default: 115200)', number)
    .option('--udp <host:port>', 'a UDP address');
}

async function checkAction(paths: string[], flags: CheckFlags, command: Command): Promise<void> {
  const [{ clearReports, run }, hardware] = await Promise.all([
    import('@rehearse/platform'),
    import('@rehearse/robot-hardware'),
  ]);
  const { serial, udp, baud, ackTimeout, resends } = flags;
  const options = runOptionsOf(command, paths);
  // The wait for a board can be long, and end in a kill.
  await clearReports(options);
  const board = await hardware.connectBoard({ serial, udp, baudRate: baud, ackTimeoutMs: ackTimeout, resends });
  try {
    const { verdict } = await run({
      ...options,
      paths: options.paths?.length ? options.paths : writeFiles(hardware.domain.starter?.() ?? {}, options.outDir),
      target: board,
    });
    if (flags.quiet && verdict.exit_code !== 0) print(verdict.message, process.stderr);
    process.exitCode = verdict.exit_code;
  } finally {
    await board.close?.();
  }
}

/** The shipped checks go beside the results, so that each row's file and line can be looked up. */
function writeFiles(files: Record<string, string>, outDir: string = '.rehearse'): string[] {
  const folder = join(outDir, '.shipped');
  return Object.entries(files).map(([name, text]) => {
    const file = join(folder, name);
    writeAtomically(file, text, 'the shipped checks');
    return file;
  });
}

async function emulateAction(flags: EmulateFlags): Promise<void> {
  const interrupted = once(interruptSignal(), 'abort');
  const { startEmulator } = await import('@rehearse/robot-hardware');
  const { baud, fault: faults = [], delay, jitter, heartbeat, verbose, ...sameNames } = flags;
  const log = (command: JsonObject, answer: JsonObject): void =>
    print(`${truncate(JSON.stringify(command), 200)} -> ${JSON.stringify(answer)}`);
  const emulator = await startEmulator({
    ...sameNames,
    faults,
    baudRate: baud,
    delayMs: delay,
    jitterMs: jitter,
    safety: { hostHeartbeatMs: heartbeat },
    onCommand: verbose ? log : undefined,
  });
  const planted = faults.length > 0 ? ` with ${faults.join(', ')}` : '';
  print(`An emulated board${planted} is listening on ${emulator.address} (Ctrl-C ends it)`);
  const ending = await Promise.race([interrupted, emulator.lost]);
  await emulator.close();
  if (!(ending instanceof Error)) return;
  print(`error: ${ending.message}`, process.stderr);
  process.exitCode = 3;
}
