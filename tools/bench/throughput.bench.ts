// `pnpm bench throughput [CASES]`: a large run, beside a bare HTTP loop and the released commit.
import { REHEARSE } from '../cli.js';
import { compare, grouped, printHead, printRow, script, sizeOr, withServer } from './support/measure.js';
import { RELEASED, releasedCommand } from './support/released.js';
import { modelAt, writeTimers } from './support/suites.js';

const ROUNDS = 3;
const size = sizeOr(10_000);
const released = releasedCommand();

await withServer(({ folder, url }) => {
  const suite = writeTimers(folder, size);
  const costs = compare(folder, ROUNDS, {
    'Bare loop': { args: [script('bare-loop'), url, String(size), '16'] },
    [RELEASED]: { args: released === undefined ? undefined : [released, 'run', ...suite, ...modelAt(url)] },
    Rehearse: { args: [REHEARSE, 'run', ...suite, ...modelAt(url)] },
    'Rehearse, with two sentences in each reply': { args: [REHEARSE, 'run', ...suite, ...modelAt(url, 'talker')] },
  });
  console.log(`${grouped(size)} cases, median of ${ROUNDS}\n`);
  printHead('', 'CPU s', 'Times the bare loop', 'Wall s', 'Peak MiB');
  for (const [name, { cpuSeconds, wallSeconds, peakMiB }] of Object.entries(costs))
    printRow(name, cpuSeconds, cpuSeconds / costs['Bare loop'].cpuSeconds, wallSeconds, peakMiB);
});
