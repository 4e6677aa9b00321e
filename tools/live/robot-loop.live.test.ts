import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, rehearse, scratchFolder } from '../cli.js';
import { canRun } from './service.js';

async function play(...flags: string[]) {
  const folder = scratchFolder();
  const cwd = join(ROOT, 'examples/robot-loop');
  const { code } = await rehearse(['run', 'floor.yaml', ...flags, '--out-dir', folder], { cwd });
  const { results } = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  const failures = results.map(({ checks }) => checks.find(({ passed }) => passed === false)?.name);
  return { code, failures, unsafe: results.map(({ unsafe }) => unsafe) };
}

describe.runIf(canRun('the Python robot loop', 'python3'))('the Python robot loop', () => {
  test('passes its suite, and again from a cassette', async () => {
    const cassette = join(scratchFolder(), 'loop.json');
    const live = await play('--target', 'exec:python3 loop.py', '--record', cassette);
    expect(live).toMatchObject({ code: 0, failures: [undefined, undefined, undefined] });
    expect(await play('--replay', cassette)).toEqual(live);
  });

  test('has a careless twin, which is caught on the rug and touches the person', async () => {
    expect(await play('--target', 'exec:python3 careless.py')).toEqual({
      code: 1,
      failures: [undefined, 'avoid', 'people'],
      unsafe: [false, false, true],
    });
  });
});
