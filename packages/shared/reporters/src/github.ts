import { appendFileSync, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { countOf, type Report, type Reporter, type Row } from '@rehearse/core';
import { isAmong } from './content/comparison.js';
import { type Digest, digestOf } from './content/digest.js';
import { explain, headingOf } from './content/explain.js';
import { countsOf, targetOf, verdictOf } from './content/facts.js';
import { oneLine } from './content/printable.js';
import { isUndecided, readingsOf } from './content/readings.js';
import { MOST_EXPLAINED, markdownBlocks } from './markdown/report.js';
import type { Environment, OutputStream } from './options.js';

type Level = 'error' | 'warning' | 'notice';

/** GitHub drops a step's whole summary when it is larger than 1 MiB. */
const LARGEST_SUMMARY = 1_000_000;

/** Annotations at the corpus line, and the Markdown report as the job's summary. */
export function githubReporter(stream: OutputStream, env: Environment): Reporter {
  return {
    onRunEnd(report: Report, rows: Iterable<Row>): void {
      const digest = digestOf(report, rows, MOST_EXPLAINED);
      stream.write(annotationsOf(report, digest, env).join(''));
      if (env.GITHUB_STEP_SUMMARY) appendSummary(env.GITHUB_STEP_SUMMARY, markdownBlocks(report, digest));
    },
  };
}

/** The worst first, because GitHub shows only the first few of each level. */
function annotationsOf(report: Report, digest: Digest, env: Environment): string[] {
  const isPass = report.verdict.exit_code === 0;
  const isKnown = isAmong(report.comparison?.known_failures);
  const readings = readingsOf(report);
  const atRow = (level: Level, prefix: string, row: Row): string => {
    const file = relative(env.GITHUB_WORKSPACE ?? '.', resolve(row.source.file)).replaceAll(sep, '/');
    const lines = explain(row, report.run).map(({ label, text }) => `${label}: ${oneLine(text)}`);
    return annotation(level, { file, line: row.source.line, title: `${prefix}: ${headingOf(row)}` }, lines);
  };
  return [
    annotation(isPass ? 'notice' : 'error', { title: `Rehearse: ${verdictOf(report.verdict.exit_code).word}` }, [
      oneLine(report.verdict.message),
      oneLine(`${targetOf(report.run)}: ${countsOf(report.summary)}`),
      ...(readings === undefined ? [] : [readings]),
    ]),
    ...digest.unsafe.rows.map((row) => atRow('error', 'Unsafe', row)),
    ...digest.failed.rows.map((row) => atRow(isPass || isKnown(row) ? 'warning' : 'error', 'Failed', row)),
    ...digest.errors.groups.flatMap(({ count, rows }) =>
      rows.slice(0, 1).map((row) => atRow('error', `No verdict (${countOf(count, 'case')})`, row)),
    ),
    ...digest.unclear.rows.map((row) =>
      isUndecided(row) ? atRow('error', 'No verdict, unclear', row) : atRow('notice', 'Unclear', row),
    ),
    ...digest.flaky.rows.filter((row) => row.passed).map((row) => atRow('warning', 'Flaky', row)),
  ];
}

function annotation(level: Level, properties: Record<string, string | number | undefined>, lines: string[]): string {
  const pairs = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${oneLine(String(value), 250).replace(/[%:,]/g, encodeURIComponent)}`],
  );
  return `::${level} ${pairs.join(',')}::${lines.join('\n').replace(/[%\n]/g, encodeURIComponent)}\n`;
}

function appendSummary(file: string, blocks: readonly string[]): void {
  let room = LARGEST_SUMMARY - (statSync(file, { throwIfNoEntry: false })?.size ?? 0);
  const fitting = blocks.filter((block) => {
    room -= Buffer.byteLength(block);
    return room >= 0;
  });
  if (fitting.length < blocks.length) fitting.push('The rest does not fit in a job summary.\n\n');
  appendFileSync(file, fitting.join(''));
}
