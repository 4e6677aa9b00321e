// The cost of each report for many rows, beside the floor of turning the same rows into JSON.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Row } from '@rehearse/core';
import { readResults, run } from '@rehearse/platform';
import { createReporter, defaultFileName, REPORTER_NAMES } from '@rehearse/reporters';
import { ROOT, scratchFolder } from '../cli.js';
import { launchChromium } from '../live/html-report/browser.js';
import { canRun } from '../live/service.js';

const ROWS = Number(process.argv[2] ?? 100_000);
const PAGE_ROWS = 10_000;

const folder = scratchFolder();
const { file } = await run({ paths: [join(ROOT, 'corpora/voice-commands')], config: false, outDir: folder });
const { report, rows: stored } = readResults(file);
const sample = [...stored];

/** The shipped voice cases over and over, with every tenth failed. */
function rowsOf(count: number): Row[] {
  const failure = { status: 'failed', passed: false, checks: [{ name: 'tool', passed: false, message: 'wrong tool' }] };
  return Array.from({ length: count }, (_, index) => {
    return { ...sample[index % sample.length], index, id: `case-${index}-x`, ...(index % 10 === 0 && failure) } as Row;
  });
}

async function cpuSeconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

async function write(name: string, rows: readonly Row[]): Promise<string | undefined> {
  const fileName = defaultFileName(name);
  const path = fileName && join(folder, fileName);
  const reporter = await createReporter(name, { file: path, stream: { write: (): void => {} }, env: {} });
  reporter.onRunStart?.(report.run, rows.length);
  for (const row of rows) reporter.onCaseEnd?.(row);
  await reporter.onRunEnd?.(report, rows);
  return path;
}

const rows = rowsOf(ROWS);
const floor = await cpuSeconds(() => rows.reduce((length, row) => length + JSON.stringify(row).length, 0));
console.log(`${ROWS} rows, CPU seconds\n${'JSON.stringify'.padEnd(16)}${floor.toFixed(2)}`);
for (const name of REPORTER_NAMES) {
  const seconds = await cpuSeconds(() => write(name, rows));
  console.log(`${name.padEnd(16)}${seconds.toFixed(2)}  ${(seconds / floor).toFixed(1)} times the floor`);
}

if (canRun('opening the HTML report', 'chromium')) {
  const browser = await launchChromium();
  for (const count of [10, PAGE_ROWS]) {
    const path = (await write('html', rowsOf(count))) as string;
    const page = await browser.newPage();
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async (): Promise<number> =>
      (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')?.value ?? 0;
    await page.goto(pathToFileURL(path).href);
    const opened = await busy();
    await page.fill('input[type=search]', 'timer');
    const searched = (await busy()) - opened;
    const size = (statSync(path).size / 2 ** 20).toFixed(1);
    console.log(
      `A page of ${count} rows (${size} MiB): ` +
        `${opened.toFixed(2)} s of CPU to open, ${searched.toFixed(2)} s for a first search`,
    );
  }
  await browser.close();
}
