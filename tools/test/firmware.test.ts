import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type EmulatorOptions, openLink, startEmulator } from '@rehearse/robot-hardware';
import { expect, it, onTestFinished } from 'vitest';
import { REHEARSE, scratchFolder } from '../cli.js';
import { rehearse } from '../testing/commands.js';

async function board(options: EmulatorOptions = {}) {
  const emulator = await startEmulator({ udp: '127.0.0.1:0', ...options });
  onTestFinished(emulator.close);
  return emulator;
}

function start(...args: string[]) {
  const child = spawn(process.execPath, [REHEARSE, 'firmware', ...args], { cwd: scratchFolder() });
  onTestFinished(() => void child.kill());
  return child;
}

const check = (...args: string[]) => rehearse(['firmware', 'check', ...args], { cwd: scratchFolder() });

it('finds the shipped checks in an empty folder, and skips those that move', async () => {
  const emulator = await board();
  const output = join(scratchFolder(), 'out.json');
  const { code, stdout } = await check('--udp', emulator.address, '-o', output);
  expect(code).toBe(0);
  expect(stdout).toContain('--allow-motion');
  expect(JSON.parse(readFileSync(output, 'utf8')).summary).toMatchObject({ passed: 7, skipped: 42 });
  expect(emulator.status().steps).toEqual({ left: 0, right: 0 });
});

it('exits with 1 for a faulty board, and 3 for a silent one', async () => {
  const [faulty, silent] = [await board({ faults: ['no_step_clamp'] }), await board({ drop: 1 })];
  expect((await check('--udp', faulty.address, '--allow-motion', '-t', '12')).code).toBe(1);
  expect((await check('--udp', silent.address, '--ack-timeout', '5', '-c', 'link')).code).toBe(3);
});

it.each(['SIGINT', 'SIGTERM'] as const)('stops the motors on %s', async (signal) => {
  const emulator = await board({
    faults: ['no_watchdog'],
    onCommand: ({ cmd }) => cmd === 'move_steps' && child.kill(signal),
  });
  const child = start('check', '--udp', emulator.address, '--allow-motion', '-c', 'watchdog');
  expect(await once(child, 'exit')).toEqual([130, null]);
  expect(emulator.status().running).toBe(false);
});

it('emulates a board with a planted fault until Ctrl-C', async () => {
  const child = start('emulate', '--udp', '127.0.0.1:0', '--fault', 'truncates_steps');
  const link = await openLink({ udp: /127\.0\.0\.1:\d+/.exec(String(await once(child.stdout, 'data')))?.[0] });
  expect(await link.send({ cmd: 'rotate_deg', degrees: 90 })).toMatchObject({ arc_steps: 1706 });
  await link.close();
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
});

it.each([
  [[], 'exactly one link'],
  [['--serial', join(scratchFolder(), 'ttyUSB0')], 'no such device'],
])('exits with 2 for the link %j', async (args, words) => {
  expect(await check(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});
