import type { Report, Row, RunInfo, Status } from '@rehearse/core';
import { causeOf, explain, failedChecksOf } from './content/explain.js';
import { escapeMarkup, oneLine, printable } from './content/printable.js';
import { readingsOf } from './content/readings.js';

interface Totals extends Record<Status, number> {
  tests: number;
  milliseconds: number;
}

const LONGEST_LINE = 10_000;

function attributes(values: Record<string, string | number | undefined>): string {
  let text = '';
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) text += ` ${name}="${typeof value === 'number' ? value : escapeMarkup(oneLine(value))}"`;
  }
  return text;
}

function noTotals(): Totals {
  return { tests: 0, passed: 0, failed: 0, error: 0, skipped: 0, milliseconds: 0 };
}

function seconds(milliseconds: number): number {
  return Math.round(milliseconds) / 1000;
}

/** Without `skipped`, which Jenkins's xUnit schema allows only on a `testsuite`. */
function totalsAttributes(name: string, { tests, failed, error, milliseconds }: Totals): string {
  return attributes({ name, tests, failures: failed, errors: error, time: seconds(milliseconds) });
}

/** A suite for each file. Its counts come before its cases, so the rows are walked twice. */
export function* renderJunit(report: Report, rows: Iterable<Row>): Iterable<string> {
  const { all, suites } = countRows(rows);
  // An interrupted run, a failed gate or a run of skips must not look green.
  const needsVerdict = report.verdict.exit_code !== 0 && all.failed + all.error === 0;
  if (needsVerdict) Object.assign(all, { tests: all.tests + 1, error: 1 });

  yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites' +
    `${totalsAttributes(`rehearse ${report.run.target}`, all)}>\n`;
  let [next, left] = [0, 0];
  for (const row of rows) {
    if (left === 0) {
      const totals = suites[next++] ?? noTotals();
      left = totals.tests;
      yield suiteStart(row.source.file, totals, report);
    }
    yield testCase(row, report.run);
    if (--left === 0) yield '  </testsuite>\n';
  }
  if (needsVerdict) {
    yield suiteStart('run', { ...noTotals(), tests: 1, error: 1 }, report);
    const error = `<error${attributes({ message: report.verdict.message, type: 'verdict' })}/>`;
    yield `    <testcase name="verdict" classname="run" time="0">${error}</testcase>\n  </testsuite>\n`;
  }
  yield '</testsuites>\n';
}

function countRows(rows: Iterable<Row>): { all: Totals; suites: Totals[] } {
  const all = noTotals();
  const suites: Totals[] = [];
  let suite = noTotals();
  let file: string | undefined;
  for (const row of rows) {
    if (row.source.file !== file) {
      [file, suite] = [row.source.file, noTotals()];
      suites.push(suite);
    }
    for (const totals of [all, suite]) {
      totals.tests++;
      totals[row.status]++;
      totals.milliseconds += row.response_time_ms;
    }
  }
  return { all, suites };
}

function suiteStart(name: string, totals: Totals, report: Report): string {
  const { target, seed, started_at } = report.run;
  const properties = Object.entries({ target, seed, readings: readingsOf(report) }).map(([key, value]) =>
    value === undefined ? '' : `<property${attributes({ name: key, value })}/>`,
  );
  const more = attributes({ skipped: totals.skipped, timestamp: started_at.slice(0, 19) });
  return `  <testsuite${totalsAttributes(name, totals)}${more}>\n    <properties>${properties.join('')}</properties>\n`;
}

function testCase(row: Row, run: RunInfo): string {
  const start = `    <testcase${attributes({
    // CI servers follow a test by its name, and titles may repeat.
    name: row.id === row.title ? row.id : `${oneLine(row.title, 300)} (${row.id})`,
    classname: row.target === undefined ? row.domain : `${row.domain} [${row.target}]`,
    file: row.source.file,
    line: row.source.line,
    time: seconds(row.response_time_ms),
  })}`;
  const body = bodyOf(row, run);
  return body === undefined ? `${start}/>\n` : `${start}>\n      ${body}\n    </testcase>\n`;
}

function bodyOf(row: Row, run: RunInfo): string | undefined {
  if (row.status === 'passed') {
    const hasRemarks = row.flaky || row.warnings?.length || row.checks.some((check) => check.passed === null);
    return hasRemarks ? `<system-out>${detailsOf(row, run)}</system-out>` : undefined;
  }
  const message = causeOf(row);
  if (row.status === 'skipped') return `<skipped${attributes({ message })}/>`;
  const tag = row.status === 'failed' ? 'failure' : 'error';
  const type = row.unsafe ? 'unsafe' : (failedChecksOf(row)[0]?.name ?? row.error?.kind);
  return `<${tag}${attributes({ message, type })}>${detailsOf(row, run)}</${tag}>`;
}

function detailsOf(row: Row, run: RunInfo): string {
  const lines = explain(row, run).map(
    ({ label, text, isCommand }) => `${label}: ${isCommand ? printable(text) : oneLine(text, LONGEST_LINE)}`,
  );
  return escapeMarkup(lines.join('\n'));
}
