// `pnpm bench memory [CASES]`: the peak memory of a program that calls `run()`, beside that of a bare HTTP loop.
import { compare, grouped, printHead, printRow, script, sizeOr, withServer } from './support/measure.js';
import { writeTimers } from './support/suites.js';

const size = sizeOr(100_000);

await withServer(({ folder, url }) => {
  const [file = ''] = writeTimers(folder, size);
  const costs = compare(folder, 1, {
    'Bare loop': { args: [script('bare-loop'), url, String(size), '16'] },
    'A program that calls `run()`': { args: [script('call-run'), file, url] },
  });
  console.log(`${grouped(size)} cases, one run each\n`);
  printHead('', 'CPU s', 'Times the bare loop', 'Peak MiB');
  for (const [name, { cpuSeconds, peakMiB }] of Object.entries(costs))
    printRow(name, cpuSeconds, cpuSeconds / costs['Bare loop'].cpuSeconds, peakMiB);
});
