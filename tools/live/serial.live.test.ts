import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openLink, startEmulator } from '@rehearse/robot-hardware';
import { describe, it, type TestContext, vi } from 'vitest';
import { REHEARSE, rehearse, scratchFolder } from '../cli.js';
import { ALL_FAULTS, type Bench, check, emulate, TIME_LIMIT, testBoards } from './boards.js';
import { canRun } from './service.js';

interface Pair {
  board: string;
  host: string;
  cable: ChildProcess;
}

async function ptyPair(test: TestContext): Promise<Pair> {
  const folder = scratchFolder();
  const [board, host] = [join(folder, 'board'), join(folder, 'host')];
  const cable = spawn('socat', [`pty,raw,echo=0,link=${board}`, `pty,raw,echo=0,link=${host}`], { stdio: 'ignore' });
  test.onTestFinished(() => void cable.kill());
  await vi.waitUntil(() => existsSync(board) && existsSync(host), { timeout: 60_000 });
  return { board, host, cable };
}

async function start(args: string[], test: TestContext): Promise<Bench & Pair> {
  const pair = await ptyPair(test);
  const [, emulator] = await emulate(['--serial', pair.board, ...args], test);
  return { ...pair, link: ['--serial', pair.host], emulator };
}

describe.skipIf(!canRun('the serial link on a pty pair', 'socat')).concurrent('serialport on a pty pair', () => {
  testBoards([...ALL_FAULTS, 'no_watchdog:move_cm', 'no_speed_clamp:rotate_deg'], start);

  describe('a line-based board', () => {
    // Plain lines have no numbers and no checksum to get wrong.
    testBoards(
      ALL_FAULTS.filter((fault) => !/seq|checksum/.test(fault)),
      start,
      'arduino-lines',
    );
  });

  it('gives errors, not verdicts, once the cable is pulled', TIME_LIMIT, async (test) => {
    const { link, emulator, cable } = await start(['--verbose'], test);
    emulator.stdout?.on('data', (line) => String(line).includes('move_steps') && cable.kill());
    const [{ code, summary, results }, [emulatorCode]] = await Promise.all([check(link), once(emulator, 'exit')]);
    test.expect([code, emulatorCode, summary.failed]).toEqual([3, 3, 0]);
    test.expect(results.at(-1)?.error?.message).toContain('check the cable');
  });

  it('stops the motors on Ctrl-C', TIME_LIMIT, async (test) => {
    const { board, host } = await ptyPair(test);
    const emulator = await startEmulator({
      serial: board,
      faults: ['no_watchdog'],
      onCommand: ({ cmd }) => cmd === 'move_steps' && child.kill('SIGINT'),
    });
    test.onTestFinished(emulator.close);
    const args = ['firmware', 'check', '--serial', host, '--allow-motion', '-c', 'watchdog'];
    const child = spawn(process.execPath, [REHEARSE, ...args], { cwd: scratchFolder(), stdio: 'ignore' });
    test.expect(await once(child, 'exit')).toEqual([130, null]);
    test.expect(emulator.status().running).toBe(false);
  });

  it('runs no command twice at 10% loss and 10% damage', TIME_LIMIT, async (test) => {
    const { board, host } = await ptyPair(test);
    const runs: unknown[] = [];
    const impaired = { drop: 0.1, corrupt: 0.1 };
    const emulator = await startEmulator({ serial: board, ...impaired, onCommand: ({ left }) => runs.push(left) });
    const link = await openLink({ serial: host, ackTimeoutMs: 10, resends: 1000 });
    test.onTestFinished(() => link.close().then(emulator.close));
    const sent = Array.from({ length: 500 }, (_, index) => index + 1);
    for (const left of sent) test.expect(await link.send({ cmd: 'move_steps', left })).toMatchObject({ ok: true });
    test.expect(runs).toEqual(sent);
    test.expect(link.stats.retries).toBeGreaterThan(100);
  });

  it('says that a port is busy, and that a file is no port', TIME_LIMIT, async (test) => {
    const { board } = await start([], test);
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'notes.txt'), '');
    const refusals = { [board]: 'the port is busy', 'notes.txt': 'not a serial port' };
    for (const [path, words] of Object.entries(refusals)) {
      const { code, stderr } = await rehearse(['firmware', 'check', '--serial', path], { cwd });
      test.expect([code, stderr]).toEqual([2, test.expect.stringContaining(words)]);
    }
  });
});
