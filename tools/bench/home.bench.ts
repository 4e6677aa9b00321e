// `pnpm bench home [ENTITIES]`: 100 cases in a large home, beside the released commit.
import { REHEARSE } from '../cli.js';
import { compare, grouped, printHead, printRow, sizeOr, withServer } from './support/measure.js';
import { RELEASED, releasedCommand } from './support/released.js';
import { modelAt, writeHome } from './support/suites.js';

const CASES = 100;
const size = sizeOr(3000);
const released = releasedCommand();

await withServer(({ folder, url }) => {
  const suite = writeHome(folder, size, CASES);
  console.log(`${CASES} cases in a home of ${grouped(size)} entities, one run each\n`);
  printHead('', `${RELEASED}, CPU s`, 'Rehearse, CPU s', 'Ratio', 'Peak MiB');
  for (const [name, target] of Object.entries({ 'Built-in assistant': [], 'Through `openai:`': modelAt(url) })) {
    const { before, now } = compare(folder, 1, {
      before: { args: released === undefined ? undefined : [released, 'run', suite, ...target] },
      now: { args: [REHEARSE, 'run', suite, ...target] },
    });
    printRow(name, before.cpuSeconds, now.cpuSeconds, now.cpuSeconds / before.cpuSeconds, now.peakMiB);
  }
});
