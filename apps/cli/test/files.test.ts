import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { timerProject } from './project.js';

it('leaves no old report after a bad flag, and spares the results that a command reads', async () => {
  const { run, folder, read } = timerProject(1);
  const left = () =>
    ['base.json', 'out/results.json', 'out/junit.xml'].filter((name) => existsSync(join(folder, name)));
  expect((await run('run --out-dir out --reporter junit -o base.json')).code).toBe(0);
  const base = read('base.json');
  for (const command of ['compare base.json out/results.json -o ./base.json', 'report base.json -o ./base.json'])
    expect(await run(command)).toMatchObject({ code: 2, stderr: expect.stringContaining('would overwrite it') });
  expect((await run('run --timeout soon --basline base.json -o base.json --out-dir out')).code).toBe(2);
  expect([left(), read('base.json')]).toEqual([['base.json'], base]);
});

it("is not green when a domain's own code ends the process", async () => {
  const { launch } = timerProject(1, {
    'quits.mjs': 'process.exit(0);',
    'rehearse.config.yaml': 'domains: [./quits.mjs]',
  });
  expect(await launch('run timers.yaml').ended).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('no verdict'),
  });
});
