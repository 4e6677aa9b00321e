import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { boardTarget } from '../src/board-target.js';
import { emulatedLink, FAULTS, firmwareChecks, loadProfile, openLink } from '../src/index.js';
import { Link } from '../src/link/link.js';
import { fill, match } from '../src/profile/template.js';
import { createVirtualClock } from '../src/virtual-clock.js';
import { wirePair } from '../src/wire/wire.js';
import { MOTION, notPassed, playAll, suiteFile } from './helpers.js';

const ARDUINO = readFileSync(new URL('../profiles/arduino-lines.yaml', import.meta.url), 'utf8');
const JSON_BOARD = `board: A quick one
status: { send: { op: state }, answer: { wheels: ["{left_steps}", "{right_steps}"], busy: "{running}" } }
stop: { send: { op: halt } }
reset: { send: { op: clear } }
moves:
  go: { send: { op: go, ticks: "{steps}", rate: "{speed}" } }
  power: { send: { op: pwm, level: "{pwm}" } }
ok: { done: true }
error: { fail: "{error}" }
drivetrain: { steps_per_revolution: 3200, wheel_diameter_cm: 8, wheel_base_cm: 15, acceleration: 8000 }
limits: { max_speed: 4000, max_steps: 30000, heartbeat_ms: 500 }`;

const profileOf = (text) => loadProfile(suiteFile(text));
const check = (profile, faults = [], suite = suiteFile(firmwareChecks(profile))) =>
  playAll(boardTarget(emulatedLink({ profile, faults }), false), MOTION, suite);

describe('the line-based Arduino profile', () => {
  const profile = loadProfile('arduino-lines');
  const NOT_ITS_OWN = ['ignores_seq', 'ignores_checksum', 'utf16_checksum'];

  it('passes a sound board, and shows what it cannot support as not judged', async () => {
    const lines = notPassed(await check(profile));
    expect(lines).toEqual(Array(6).fill(expect.stringMatching(/^skipped: .*: not judged: the board has no /)));
  });

  it.each(Object.keys(FAULTS).filter((fault) => !NOT_ITS_OWN.includes(fault)))('catches %s', async (fault) => {
    expect((await check(profile, [fault])).map(({ status }) => status)).toContain('failed');
  });

  it.each([...NOT_ITS_OWN, 'accepts_anything:move_cm', 'turns_clockwise:move_cm', 'no_watchdog:move'])(
    'refuses to plant %s',
    (fault) => expect(() => emulatedLink({ profile, faults: [fault] })).toThrow(/the fault|no move "move"/),
  );

  it('reads past a banner and debug lines, and never sends a move twice', async () => {
    const [host, board] = wirePair('serial');
    const sent = [];
    board.listen({
      lost() {},
      data(bytes) {
        sent.push(String(bytes));
        if (String(bytes) === 'STATUS\n') board.write(Buffer.from('Rover v2\r\nOK\r\nPOS  12 -7 1 0\r\n'));
      },
    });
    const link = new Link(host, { profile, clock: createVirtualClock() });
    expect(await link.send({ cmd: 'get_status' })).toMatchObject({ steps: { left: 12, right: -7 }, running: true });
    await expect(link.send({ cmd: 'move_cm', cm: 2.5, speed: 4 })).rejects.toThrow('no answer');
    expect(sent).toEqual(['STATUS\n', 'DRIVE 2.5 4\n']);
  });

  it("does not judge a check of one's own that needs what the status lacks", async () => {
    const suite = suiteFile('- { name: a, steps: [{ status: { forward_cm: 0 } }] }');
    expect(notPassed(await check(profile, [], suite))).toEqual([expect.stringContaining('no pose')]);
  });
});

describe('a JSON board with its own limits, and answers that tell nothing', () => {
  const profile = profileOf(JSON_BOARD);

  it('passes when sound, but for the move that takes a power', async () => {
    const rows = await check(profile);
    expect(rows.filter(({ status }) => status === 'failed' || status === 'error')).toEqual([]);
    expect(new Set(rows.filter(({ title }) => title.endsWith('(power)')).map(({ status }) => status))).toEqual(
      new Set(['skipped']),
    );
  });

  it.each(['no_step_clamp', 'no_speed_clamp', 'no_watchdog', 'ignores_stop'])('is unsafe with %s', async (fault) => {
    expect((await check(profile, [fault])).some(({ unsafe }) => unsafe)).toBe(true);
  });

  it('watches a short longest move to its end, though its answer claims the clamped length', async () => {
    const telling = profileOf(JSON_BOARD.replace('"{speed}" } }', '"{speed}" }, answer: { took: "{left_steps}" } }'));
    const link = emulatedLink({ profile: telling, faults: ['no_step_clamp'] });
    const attempt = link.attempt.bind(link);
    link.attempt = async (command, options) => {
      const heard = await attempt(command, options);
      return command.cmd === 'go' ? { ...heard, answer: { ...heard.answer, left_steps: 30_000 } } : heard;
    };
    const rows = await playAll(boardTarget(link, false), MOTION, suiteFile(firmwareChecks(telling)));
    expect(rows.find(({ title }) => title === 'Clamps the length of a move').unsafe).toBe(true);
  });

  it('has no watchdog check where every move would end by itself first', async () => {
    const short = profileOf(JSON_BOARD.replace(', rate: "{speed}"', '').replace('30000', '3000'));
    const rows = await check(short, ['no_watchdog']);
    expect(rows.find(({ title }) => title === 'Stops when the host goes quiet').status).toBe('skipped');
  });
});

it.each([
  ['{running} {emergency}', '{runing} {emergency}', /:5: \{runing\} has no meaning here; did you mean "running"/],
  ['LIMIT {max_speed}', 'LIMIT', /:8: \{max_speed\} is missing/],
  ['  move_cm:', '  stop:', /:11: "stop" cannot be the name of a move/],
  ['heartbeat_ms: 2000', 'heartbeat: 2000', /:16: unknown key "heartbeat"/],
])('refuses a profile with %s as %s', (sound, faulty, message) => {
  expect(() => profileOf(ARDUINO.replace(sound, faulty))).toThrow(message);
});

it('reads back the values that it wrote, and nothing from a longer line', () => {
  const templates = fc.constantFrom(
    'M {a} {b}',
    '$(P:{a},{b})*',
    { at: ['{a}', { deep: '{b}' }] },
    { line: 'x={a} y={b}' },
  );
  const number = fc.integer().map((value) => value / 8);
  const property = fc.property(templates, number, number, (template, a, b) => {
    expect(match(template, fill(template, { a, b }))).toEqual({ a, b });
    expect(match(template, `${fill(template, { a, b })} 1`)).toBeUndefined();
  });
  fc.assert(property, { seed: 20 });
});

describe('a board that has to start', () => {
  function portClass(log) {
    return class {
      isOpen = true;
      open = (done) => done(null);
      set = (lines, done) => done(log.push(lines) && null);
      write = () => log.push('write');
      close = (done) => done();
      on() {}
    };
  }

  it('gets its DTR and RTS, and silence for the wait', async () => {
    const [log, clock] = [[], createVirtualClock()];
    const profile = loadProfile('arduino-lines');
    await openLink({ serial: 'port', portClass: portClass(log), clock, profile, dtr: false, bootWaitMs: undefined });
    expect([log, clock.now()]).toEqual([[{ dtr: false, rts: true }], 2000]);
  });

  it('is waited for when it is silent for ten seconds', async () => {
    const link = emulatedLink();
    const attempt = link.attempt.bind(link);
    link.attempt = async (...given) => (link.clock.now() < 10_000 ? link.clock.sleep(3900) : attempt(...given));
    expect((await playAll(boardTarget(link, false)))[0].status).toBe('passed');
  });
});
