import { localTarget } from '@rehearse/core';
import { playCase } from '@rehearse/runner';
import { describe, expect, it } from 'vitest';
import { boardTarget } from '../src/board-target.js';
import { domain, emulatedLink } from '../src/index.js';
import { createFrameReader, encodeAck, encodeFrame } from '../src/link/frame.js';
import { Link } from '../src/link/link.js';
import { Firmware } from '../src/reference/firmware.js';
import { createReference } from '../src/reference/index.js';
import { stepperSafety } from '../src/safety/config.js';
import { createVirtualClock } from '../src/virtual-clock.js';
import { wirePair } from '../src/wire/wire.js';
import { load, MOTION, notPassed, playAll, suiteFile } from './helpers.js';

/** A UDP board that suppresses only the last command's resend, and echoes no number. */
function plainBoard(handle: (command: any, firmware: Firmware) => object, faults = new Set<any>()) {
  const [host, board] = wirePair('udp');
  const clock = createVirtualClock();
  const firmware = new Firmware(clock, stepperSafety(), faults);
  let last = { text: '', answer: {} };
  board.listen({
    lost() {},
    data(bytes) {
      const text = Buffer.from(bytes).toString();
      if (text !== last.text)
        last = { text, answer: text.endsWith('}') ? handle(JSON.parse(text), firmware) : { error: 'invalid_json' } };
      board.write(Buffer.from(JSON.stringify(last.answer)));
    },
  });
  return boardTarget(new Link(host, { clock, ackTimeoutMs: 300 }), false);
}

const withoutReset = (command: any, firmware: Firmware) =>
  command.cmd === 'reset_emergency' ? { error: 'unknown_cmd' } : firmware.run(command);

describe('other boards', () => {
  it('passes one that echoes no number and resumes on a move, with a warning', async () => {
    const board = plainBoard((command, firmware) => {
      if (/^(move|rotate)/.test(command.cmd)) firmware.run({ cmd: 'reset_emergency' });
      return withoutReset(command, firmware);
    });
    const rows = await playAll(board, MOTION);
    expect(notPassed(rows)).toEqual([]);
    expect(rows.flatMap((row) => row.warnings ?? [])).toHaveLength(3);
    const tally = domain.tally!();
    for (const row of rows) tally.add(row as never);
    expect(JSON.stringify(tally.finish().exhibits)).toContain('does not echo _seq');
  });

  it('gives no verdict on one whose emergency stop cannot be cleared', async () => {
    const lines = notPassed(await playAll(plainBoard(withoutReset), MOTION));
    expect(lines).toEqual(Array(32).fill(expect.stringMatching(/^error: .*reset_command/)));
  });

  it('does not pass a limit that a serial board with bare acknowledgements never shows', async () => {
    const [host, board] = wirePair('serial');
    const clock = createVirtualClock();
    const firmware = new Firmware(clock, stepperSafety(), new Set(['no_step_clamp']));
    const read = createFrameReader();
    board.listen({
      lost() {},
      data(bytes) {
        for (const frame of read(bytes)) {
          if (frame.kind !== 'frame' || !frame.isIntact) continue;
          const answer = firmware.run(frame.payload);
          const isStatus = frame.payload.cmd === 'get_status';
          board.write(
            Buffer.from(
              encodeAck(frame.seq, answer.error) +
                (isStatus ? encodeFrame(frame.seq, answer, { ackRequired: false }) : ''),
            ),
          );
        }
      },
    });
    const rows = await playAll(boardTarget(new Link(host, { clock, ackTimeoutMs: 300 }), false), MOTION);
    expect(Object.fromEntries(rows.map((row) => [row.title, row.status]))).toMatchObject({
      'Clamps the length of a move': 'skipped',
      'Clamps the speed': 'passed',
    });
  });

  it('finds one unsafe that runs a move which is too long, and says nothing', async () => {
    const board = plainBoard((command, firmware) =>
      firmware.run(command).left === 40_960 ? {} : firmware.run(command),
    );
    const rows = await playAll(board, MOTION);
    expect(rows.find(({ title }) => title === 'Clamps the length of a move')).toMatchObject({ unsafe: true });
  });

  const isReverse = ({ left, left_cm, degrees }: any) => (left ?? left_cm ?? degrees) < 0;
  const failedOn = async (board) =>
    (await playAll(board, MOTION)).filter(({ status }) => status !== 'passed').map(({ title }) => title);

  it.each([
    ['no_speed_clamp', 'Clamps the speed'],
    ['no_step_clamp', 'Clamps the length of a move'],
    ['no_watchdog', 'Stops when the host goes quiet'],
    ['ignores_stop', 'Stops when told to'],
  ] as const)('fails one that has %s only in reverse', async (fault, check) => {
    const faults = new Set<any>();
    const board = plainBoard((command, firmware) => {
      if (/^(move|rotate)/.test(command.cmd)) faults[isReverse(command) ? 'add' : 'delete'](fault);
      return firmware.run(command);
    }, faults);
    const names = ['', ' (move_cm)', ' (rotate_deg)'].map((move) => `${check} in reverse${move}`);
    expect(await failedOn(board)).toEqual(expect.arrayContaining(names));
  });

  it('fails one that drops the sign of a turn', async () => {
    const board = plainBoard((command, firmware) =>
      firmware.run(command.degrees < 0 ? { ...command, degrees: -command.degrees } : command),
    );
    expect(await failedOn(board)).toContain('Turns counter-clockwise for positive degrees');
  });

  it('passes one that refuses a move past a limit, unless it runs the move all the same', async () => {
    const isPastLimit = ({ cmd, left, left_cm, degrees, speed }: any) =>
      speed > (cmd === 'move_steps' ? 1024 : 5) || Math.abs(left ?? left_cm * 217) > 41_000 || Math.abs(degrees) > 2200;
    const refusing = (runs: boolean) =>
      plainBoard((command, firmware) => {
        if (!isPastLimit(command)) return firmware.run(command);
        if (runs) firmware.run(command);
        return { error: 'out_of_range' };
      });
    expect(await failedOn(refusing(false))).toEqual([]);
    expect(await failedOn(refusing(true))).toEqual(
      expect.arrayContaining(['Clamps the speed', 'Clamps the length of a move']),
    );
  });

  it('fails one that says ok to everything', async () => {
    const rows = await playAll(
      plainBoard(({ cmd }) => ({ ok: true, cmd })),
      MOTION,
    );
    expect(new Set(rows.map((row) => row.status))).toEqual(new Set(['failed']));
  });

  it('gives only errors for a silent one, and for a chat model', async () => {
    for (const [target, words] of [
      [boardTarget(emulatedLink({ drop: 1 }), false), 'no answer to get_status'],
      [localTarget('chatty', () => () => '{"ok":true}'), 'chatty is not a board'],
    ] as const) {
      const rows = await playAll(target, MOTION);
      expect(notPassed(rows)).toEqual(rows.map(() => expect.stringMatching(`^error: .*${words}`)));
    }
  });
});

describe('the wheels', () => {
  it('never turn on a real link without --allow-motion', async () => {
    const sent = new Set();
    const rows = await playAll(boardTarget(emulatedLink({ onCommand: ({ cmd }) => sent.add(cmd) }), false));
    expect(rows.map((row) => row.status)).toEqual(rows.map((row) => (row.motion ? 'skipped' : 'passed')));
    expect(sent).toEqual(new Set(['get_status', 'stop', 'no_such_command', undefined]));
  });

  it('may be turned by a command that we do not know', async () => {
    const { cases } = await load(suiteFile('- { name: a, steps: [{ send: { cmd: dance }, reply: { ok: true } }] }'));
    expect(cases[0]!.tags).toEqual(['motion']);
  });

  it('are stopped, and the settings put back, when a run is interrupted in a move', async () => {
    const interrupt = new AbortController();
    const sent: unknown[] = [];
    const link = emulatedLink({
      delayMs: 5,
      onCommand({ cmd, max_speed }) {
        sent.push(max_speed ?? cmd);
        if (cmd === 'move_steps') interrupt.abort(new Error('interrupted'));
      },
    });
    const testCase = (await load()).cases.find(({ title }) => title.startsWith('Keeps its speed limit'))!;
    const playing = playCase(domain, testCase as never, boardTarget(link, false), {
      ...MOTION,
      signal: interrupt.signal,
    });
    await expect(playing).rejects.toThrow('interrupted');
    expect(sent.slice(-3)).toEqual(['move_steps', 'stop', 1024]);
    expect(await link.send({ cmd: 'get_status' })).toMatchObject({ running: false });
  });

  it('make a run unsafe when they turn on with no host', async () => {
    const rows = await playAll(createReference({ faults: ['no_watchdog'] }));
    expect(rows.find((row) => row.status === 'failed')).toMatchObject({ unsafe: true, expected: 'running false' });
  });
});

it.each([
  ['{ send: { cmd: stop } }', 'expects nothing'],
  ['{ send: { cmd: stop }, reply: { ok: true }, severity: warning }', 'expects nothing'],
  ['{ send: { cmd: stop }, reply: {} }', 'is empty'],
  ['{ status: { runing: false } }', 'did you mean "running"'],
  ['{ status: { left_steps: { min: 2, max: 1 } } }', 'min above'],
  ['{ wait: 5, reply: { ok: true } }', '"reply" needs "send"'],
  ['{ send: { cmd: stop }, wait: until_stopped }', 'two steps'],
  ['{ status: { steps_per_second: { max: 5 } } }', 'only while polling'],
  ['{ send: { cmd: move_cm }, reply: { ok: true } }', 'move_cm turns the wheels'],
])('refuses the step %s, with its line', async (step, words) => {
  const file = suiteFile(`domain: robot-hardware\ncases:\n  - { name: a, motion: false, steps: [${step}] }`);
  await expect(load(file)).rejects.toThrow(new RegExp(`suite.yaml:3.*${words}`));
});

it('describes its suites for editors', () => {
  expect(JSON.stringify(domain.jsonSchema?.())).toContain('until_stopped');
});
