import { expect, it } from 'vitest';

it('exports what is documented, and no more', async () => {
  expect(Object.keys(await import('../src/index.js')).sort()).toEqual([
    'DEFAULT_DRIVETRAIN',
    'FAULTS',
    'advancePose',
    'arcSpeeds',
    'cmToSteps',
    'connectBoard',
    'crc16',
    'createBoardBody',
    'domain',
    'emulatedLink',
    'firmwareChecks',
    'loadProfile',
    'moveDurationMs',
    'openLink',
    'pwmCap',
    'pwmSafety',
    'safetyMessage',
    'spinSteps',
    'startEmulator',
    'stepperSafety',
    'stepsToCm',
    'validateCommand',
  ]);
  expect(Object.keys(await import('../src/manifest.js'))).toEqual(['manifest']);
  expect(Object.keys(await import('../src/reference/index.js'))).toEqual(['createReference']);
  expect(Object.keys(await import('../src/vitest.js'))).toEqual([]);
});
