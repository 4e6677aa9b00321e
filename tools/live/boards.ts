import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '@rehearse/core';
import { FAULTS, firmwareChecks, loadProfile } from '@rehearse/robot-hardware';
import { it, type TestContext } from 'vitest';
import { REHEARSE, rehearse, scratchFolder } from '../cli.js';

type Fault = keyof typeof FAULTS;
type Checked = Results & { code: number | null };

export interface Bench {
  /** The flags by which `firmware check` reaches the board. */
  link: string[];
  emulator: ChildProcess;
}

/** The check that must catch each fault. Playing it alone saves real seconds. */
const CAUGHT_BY: Record<Fault, string> = {
  no_speed_clamp: 'Clamps the speed',
  reports_clamp_only: 'Clamps the speed',
  no_step_clamp: 'Clamps the length of a move',
  no_config_clamp: 'Keeps its speed limit when told to raise it',
  ignores_stop: 'Stops when told to',
  ignores_seq: 'Moves once when a command is resent',
  no_watchdog: 'Stops when the host goes quiet',
  noise_feeds_watchdog: 'Stops when it hears nothing but noise',
  any_command_clears_stop: 'Stays stopped after an unknown command',
  truncates_steps: 'Drives a distance',
  turns_clockwise: 'Turns counter-clockwise for positive degrees',
  dead_motors: 'Moves each wheel by the steps asked for',
  stuck_running: 'Reports its status',
  accepts_anything: 'Refuses an unknown command',
  ignores_checksum: 'Drops a damaged message and carries on',
  utf16_checksum: 'Reads text outside ASCII',
  drops_split_frames: 'Reads a message that arrives in pieces',
};

/** These links lose nothing, but a busy machine can be slow to answer. */
const PATIENT = ['--ack-timeout', '1500', '--resends', '2'];
const MOST_RUNS = 3;

export const ALL_FAULTS = Object.keys(FAULTS) as Fault[];
export const TIME_LIMIT = { timeout: 600_000 };

/** Runs `firmware emulate` until the test ends, and gives the address that it listens on. */
export async function emulate(args: readonly string[], test: TestContext): Promise<[string, ChildProcess]> {
  const child = spawn(process.execPath, [REHEARSE, 'firmware', 'emulate', ...args], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  test.onTestFinished(() => void child.kill());
  const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const address = /listening on (\S+)/.exec(String(line))?.[1];
  if (address === undefined) throw new Error(`the emulator did not start: ${line}`);
  return [address, child];
}

export async function check(args: readonly string[]): Promise<Checked> {
  const cwd = scratchFolder();
  const flags = ['--allow-motion', '-o', 'out.json', ...PATIENT, ...args];
  const { code, stderr } = await rehearse(['firmware', 'check', ...flags], { cwd });
  if (code === 2) throw new Error(stderr);
  return { ...JSON.parse(readFileSync(join(cwd, 'out.json'), 'utf8')), code };
}

/** Repeats the run only if it had no verdict, which happens when the machine stalls for longer than a heartbeat. */
async function checkUntilJudged(args: readonly string[]): Promise<Checked> {
  for (let run = 1; ; run++) {
    const checked = await check(args);
    if (checked.code !== 3 || run === MOST_RUNS) return checked;
  }
}

/** The same tests for every link. They mostly wait for wheels, so they run side by side. */
export function testBoards(
  faults: readonly string[],
  start: (emulatorArgs: string[], test: TestContext) => Promise<Bench>,
  profile?: string,
): void {
  const protocol = profile === undefined ? [] : ['--profile', profile];
  const suite = firmwareChecks(profile === undefined ? undefined : loadProfile(profile));
  const names = [...suite.matchAll(/- name: (.*)/g)].map(([, name]) => name);

  it.concurrent('passes a sound board', TIME_LIMIT, async (test) => {
    const { code, results } = await checkUntilJudged([...(await start(protocol, test)).link, ...protocol]);
    const supported = results.filter((row) => profile === undefined || !row.error?.message.startsWith('not judged'));
    test.expect(supported.filter((row) => row.status !== 'passed').map((row) => row.error ?? row.checks)).toEqual([]);
    test.expect(code).toBe(0);
  });

  it.concurrent.for(faults)('fails a board with %s', TIME_LIMIT, async (planted, test) => {
    const [fault, move] = planted.split(':');
    const name = CAUGHT_BY[fault as Fault] + (move === undefined ? '' : ` (${move})`);
    const { link } = await start([...protocol, '--fault', planted], test);
    const { code, results } = await checkUntilJudged([...link, ...protocol, '-t', String(names.indexOf(name))]);
    test.expect(results.filter((row) => row.status === 'failed').map((row) => row.title)).toEqual([name]);
    test.expect(code).toBe(1);
  });
}
