// `pnpm bench start`: a run of one case, which is nearly all start-up, beside the released commit.
import { REHEARSE } from '../cli.js';
import { compare, printHead, printRow, withServer } from './support/measure.js';
import { RELEASED, releasedCommand } from './support/released.js';
import { modelAt, writeHome, writeTimers } from './support/suites.js';

const ROUNDS = 9;
const released = releasedCommand();

await withServer(({ folder, url }) => {
  const [timer, home] = [writeTimers(folder, 1), writeHome(folder, 20, 1)];
  const runs = {
    'A voice command, through `openai:`': [...timer, ...modelAt(url)],
    'A home command, through `openai:`': [home, ...modelAt(url)],
    'A home command, built-in assistant': [home],
  };
  console.log(`One case, median of ${ROUNDS}\n`);
  printHead('', `${RELEASED}, CPU s`, 'Rehearse, CPU s', 'Ratio');
  for (const [name, args] of Object.entries(runs)) {
    const { before, now } = compare(folder, ROUNDS, {
      before: { args: released === undefined ? undefined : [released, 'run', ...args] },
      now: { args: [REHEARSE, 'run', ...args] },
    });
    printRow(name, before.cpuSeconds, now.cpuSeconds, now.cpuSeconds / before.cpuSeconds);
  }
  const { bare, ours } = compare(folder, ROUNDS, {
    bare: { args: ['-e', ''] },
    ours: { args: [REHEARSE, '--version'] },
  });
  console.log(`\n--version takes ${(ours.cpuSeconds / bare.cpuSeconds).toFixed(2)} times the CPU of bare Node.`);
});
