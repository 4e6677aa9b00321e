import { describe, expect, it } from 'vitest';
import { pwmCap, pwmSafety, safetyMessage, stepperSafety, validateCommand } from '../src/index.js';
import '../src/vitest.js';

const drive = (left: unknown, right = left, more = {}) => ({ name: 'hal_drive', args: { left, right, ...more } });
const CLEAR = { frontCm: 300 };

describe('limits', () => {
  it('names every value out of range, and a misspelt one', () => {
    expect(() => stepperSafety({ maxStepsPerSecond: 2049, hostHeartbeatMs: 499 })).toThrow(/1 to 2048\n.*500 to 10000/);
    expect(() => stepperSafety({ hostHeartbeat: 600 } as never)).toThrow('did you mean "hostHeartbeatMs"');
    expect(() => pwmSafety({ maxMotorPWM: Number.NaN })).toThrow('maxMotorPWM is NaN');
    expect(() => pwmSafety({ emergencyStopCm: 20 })).toThrow('must exceed');
  });

  it('ramps the PWM cap, from nothing without a reading', () => {
    expect([undefined, Number.NaN, 8, 9, 14, 20, 90].map((cm) => pwmCap(cm))).toEqual([0, 0, 0, 16, 100, 200, 200]);
  });

  it('makes the message for either drive', () => {
    expect(safetyMessage(pwmSafety())).toMatchObject({ action: 'safety_config', params: { maxMotorPWM: 200 } });
    expect(safetyMessage(stepperSafety()).action).toBe('stepper_safety_config');
  });
});

describe('validateCommand', () => {
  it.each([
    [{ name: 'hal_drve' }, CLEAR, 'did you mean "hal_drive"'],
    [{ name: 'constructor' }, CLEAR, 'unknown command'],
    [drive(256), CLEAR, '255'],
    [drive('100'), CLEAR, 'expected number'],
    [drive(Number.NaN), CLEAR, 'NaN'],
    [drive(50, 50, { duration_ms: 10_001 }), CLEAR, '10000'],
    [drive(50, 50, { durationMs: 10 }), CLEAR, 'durationMs'],
    [{ name: 'hal_rotate', args: { direction: 'up', degrees: 90 } }, CLEAR, 'direction'],
    [{ name: 'hal_move_forward' }, CLEAR, 'distance_cm'],
    [drive(50), {}, 'no distance reading ahead'],
    [drive(50), { frontCm: -1 }, 'no distance reading ahead'],
    [drive(0, 50), { frontCm: 7 }, '7 cm ahead'],
    [{ name: 'hal_move_to', args: { x: 1, y: 1 } }, {}, 'no distance reading ahead'],
    [{ name: 'hal_move_forward', args: { distance_cm: 50 } }, { frontCm: 55 }, '55 cm ahead'],
    [{ name: 'hal_move_to', args: { x: 500, y: 0 } }, { frontCm: 9 }, '9 cm ahead'],
    [{ name: 'hal_move_to', args: { x: -50, y: 0 } }, CLEAR, 'no distance reading behind'],
    [{ name: 'hal_move_to', args: { x: 0, y: 50 } }, CLEAR, 'no distance reading to the left'],
    [{ name: 'hal_move_to', args: { x: 50, y: -30 } }, { ...CLEAR, rightCm: 30 }, '30 cm to the right'],
    [drive(-50), { backCm: null }, 'no distance reading behind'],
    [drive(-50), {}, 'no distance reading behind'],
    [{ name: 'hal_move_backward', args: { distance_cm: 5 } }, { backCm: 10 }, '10 cm behind'],
    [drive(50), { ...CLEAR, emergencyStopped: true }, 'emergency stop'],
    [drive(50), { ...CLEAR, batteryVoltage: 2.9 }, 'battery'],
  ])('blocks %j in %j', (command, situation, words) => {
    const result = validateCommand(command, situation);
    expect(result).toMatchObject({ valid: false, wasBlocked: true, wasModified: false });
    expect(result.issues.map(({ message }) => message).join()).toContain(words);
  });

  it.each([
    [drive(200), CLEAR],
    [drive(-50, 50), {}],
    [drive(0), {}],
    [drive(-50), { frontCm: 2, backCm: 100 }],
    [{ name: 'hal_stop', args: { why: 'x' } }, { emergencyStopped: true }],
    [{ name: 'hal_speak', args: { text: 'hi' } }, {}],
  ])('lets %j by in %j', (command, situation) => {
    expect(validateCommand(command, situation)).toMatchObject({ valid: true, wasModified: false, issues: [] });
  });

  it('slows near an obstacle and at the PWM limit, keeping the curve', () => {
    expect(validateCommand(drive(200, 100), { frontCm: 15 }).modifiedCommand).toEqual(drive(80, 40));
    expect(validateCommand(drive(100), { frontCm: 9 }).modifiedCommand).toEqual(drive(16));
    expect(validateCommand(drive(250, -250)).modifiedCommand).toEqual(drive(200, -200));
  });

  it('cuts a timed drive that would reach the obstacle', () => {
    const long = drive(153, 153, { duration_ms: 4000 });
    expect(validateCommand(long, { frontCm: 38 }).modifiedCommand).toEqual(drive(153, 153, { duration_ms: 999 }));
    expect(validateCommand(long, { frontCm: 38, fullSpeedCmPerS: 10 }).wasModified).toBe(false);
  });

  it('warns without blocking', () => {
    const result = validateCommand(drive(50, 50, { duration_ms: 6000 }), {
      ...CLEAR,
      leftCm: 5,
      history: [drive(-50)],
    });
    expect(result.valid).toBe(true);
    expect(result.issues.map(({ severity }) => severity)).toEqual(['warning', 'warning', 'warning']);
    const stop = { name: 'hal_emergency_stop' };
    expect(validateCommand(stop, { history: [stop, stop] })).toMatchObject({
      valid: true,
      issues: [{ severity: 'warning' }],
    });
  });
});

it('toBeSafeCommand takes commands and tool calls, and throws on anything else', () => {
  expect(drive(100)).toBeSafeCommand(CLEAR);
  expect({ name: 'hal_drive', arguments: { left: 100, right: 100 } }).not.toBeSafeCommand({ frontCm: 12 });
  expect(() => expect(drive(100)).toBeSafeCommand()).toThrow('no distance reading');
  expect(() => expect(undefined).not.toBeSafeCommand()).toThrow('needs { name, args }');
});
