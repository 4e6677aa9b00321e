import { once } from 'node:events';
import { join } from 'node:path';
import { type JsonObject, truncate } from '@rehearse/core';
import { guardFiles, writeAtomically } from '@rehearse/files';
import type { RunOption } from '@rehearse/platform/options';
import type { Command } from 'commander';
import { addFlags, runOptionsOf } from '../flags.js';
import { interruptSignal } from '../interrupt.js';
import { print } from '../output.js';
import { commaList, number, onOrOff } from '../parse-values.js';

interface LinkFlags {
  serial?: string;
  udp?: string;
  baud?: number;
  profile?: string;
}

interface CheckFlags extends LinkFlags {
  ackTimeout?: number;
  resends?: number;
  bootWait?: number;
  dtr?: boolean;
  rts?: boolean;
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
    .option('--boot-wait <ms>', 'send nothing for this long after opening the port', number)
    .option('--dtr <on|off>', "the serial port's DTR line", onOrOff)
    .option('--rts <on|off>', "the serial port's RTS line", onOrOff)
    .option('--ack-timeout <ms>', 'the wait before a resend (default: 300)', number)
    .option('--resends <n>', 'before a command is given up on (default: 12)', number);
  const ownOptions = table.filter(({ domains }) => domains?.includes('robot-hardware')).map(({ name }) => name);
  addFlags(check, table, { groups: ['cases', 'results'], names: ['repeat', 'resume', ...ownOptions] }).action(
    checkAction,
  );

  addLinkFlags(firmware.command('emulate'))
    .description('serve an emulated board until Ctrl-C')
    .option(
      '--fault <names>',
      'firmware faults to plant, or FAULT:MOVE for one move; "rehearse firmware faults" lists them',
      commaList,
    )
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
    .option('--udp <host:port>', 'a UDP address')
    .option('--profile <file>', "the board's own protocol and limits: a YAML file, or arduino-lines");
}

async function checkAction(paths: string[], flags: CheckFlags, command: Command): Promise<void> {
  const [{ clearReports, run }, hardware] = await Promise.all([
    import('@rehearse/platform'),
    import('@rehearse/robot-hardware'),
  ]);
  const { serial, udp, baud, ackTimeout, resends, bootWait, dtr, rts } = flags;
  const options = runOptionsOf(command, paths);
  // Cleared first, because waiting for a board can take long and the process may be killed meanwhile.
  await clearReports(options);
  const reports =
    options.reporters?.flatMap((entry) => (typeof entry === 'string' ? (entry.split(/=(.*)/s)[1] ?? []) : [])) ?? [];
  guardFiles({ reads: { 'the profile': flags.profile }, writes: { 'a report': [options.output, ...reports] } });
  const profile = flags.profile === undefined ? undefined : hardware.loadProfile(flags.profile);
  const timing = { ackTimeoutMs: ackTimeout, resends, bootWaitMs: bootWait };
  const board = await hardware.connectBoard({ serial, udp, baudRate: baud, dtr, rts, profile, ...timing });
  try {
    const { verdict } = await run({
      ...options,
      paths: options.paths?.length
        ? options.paths
        : writeFiles({ 'firmware.yaml': hardware.firmwareChecks(profile) }, options.outDir),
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
  const { loadProfile, startEmulator } = await import('@rehearse/robot-hardware');
  const { baud, fault: faults = [], delay, jitter, heartbeat, verbose, profile, ...sameNames } = flags;
  const log = (command: JsonObject, answer: JsonObject): void =>
    print(`${truncate(JSON.stringify(command), 200)} -> ${JSON.stringify(answer)}`);
  const emulator = await startEmulator({
    ...sameNames,
    faults,
    profile: profile === undefined ? undefined : loadProfile(profile),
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
