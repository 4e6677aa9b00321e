import { countOf, type Report, type Row, type RunInfo, type Section } from '@rehearse/core';
import { repeatCommand } from '../content/command.js';
import { digestOf, type Group, noticesOf, remainderOf, type Sample } from '../content/digest.js';
import { causeOf, type Explanation, explain, explainBriefly, headingOf, trialsOf } from '../content/explain.js';
import { factsOf, verdictOf } from '../content/facts.js';
import { oneLine } from '../content/printable.js';
import { howToSettle, isUndecided } from '../content/readings.js';
import { formatSource } from '../content/values.js';
import { comparisonLines } from './comparison.js';
import { exhibitLines } from './exhibits.js';
import { heading, indent, labelled, type Style } from './style.js';

const MOST_EXPLAINED = 100;
/** In a run this small, the reader wants to see the passes too. */
const MOST_LISTED = 30;

/** Unsafe actions come first, and the verdict last, where it is most visible. */
export function reportLines(report: Report, rows: Iterable<Row>, style: Style, verbose: boolean): string[] {
  const { run, comparison, summary } = report;
  const digest = digestOf(report, rows, MOST_EXPLAINED);
  const { word, tone } = verdictOf(report.verdict.exit_code);
  const verdict = `${style.paint('bold', style.paint(tone, word))}  ${oneLine(report.verdict.message)}`;
  // After a bad key or a missing model, only the error is worth printing.
  if (report.verdict.exit_code === 2 && summary.passed + summary.failed + summary.unsafe === 0) return ['', verdict];
  // The tables of several domains that passed would bury the verdict.
  const sections = report.sections.filter(
    ({ domain }) => verbose || domain === undefined || digest.domains.size === 1 || digest.domains.get(domain),
  );
  const hint = style.paint('faint', 'Add --verbose for the tables of each domain.');
  // A check that was not judged in several cases is reported once, in its group.
  const grouped = new Set(digest.notJudged.groups.flatMap(({ count, message }) => (count > 1 ? message : [])));
  const explainRow = (row: Row): Explanation[] => explain(row, run).filter(({ text }) => !grouped.has(text));
  return [
    ...failureLines('UNSAFE ACTIONS', digest.unsafe, explainRow, style),
    ...failureLines('Failed', digest.failed, explainRow, style),
    ...unclearLines(digest.unclear, run, style),
    ...noticesOf(digest).flatMap(({ title, groups, isCut }) => [
      ...heading(title, style, 'warning'),
      ...indent(groups.flatMap((group) => groupLines(group, run, style))),
      ...(isCut ? ['  … and other messages'] : []),
    ]),
    ...briefLines('Flaky', digest.flaky, style, (row) => `~ ${headingOf(row)}: ${trialsOf(row)} (${causeOf(row)})`),
    ...(summary.total > MOST_LISTED ? [] : briefLines('Passed', digest.passed, style, passedLine)),
    ...sections.flatMap((section) => sectionLines(section, style)),
    ...(sections.length < report.sections.length ? indent([hint]) : []),
    ...(comparison === undefined
      ? []
      : [...heading('Against the baseline', style), ...indent(comparisonLines(comparison, style, MOST_LISTED))]),
    ...heading('Summary', style),
    ...indent(labelled(factsOf(report), style)),
    '',
    verdict,
  ];
}

function failureLines(
  title: string,
  { count, rows }: Sample,
  explainRow: (row: Row) => Explanation[],
  style: Style,
): string[] {
  if (count === 0) return [];
  return [
    ...heading(`${title} (${countOf(count, 'case')})`, style, 'bad'),
    ...rows.flatMap((row) => [
      '',
      `  ${style.paint('bad', '✗')} ${style.paint('bold', oneLine(headingOf(row)))}`,
      ...indent(labelled(explainRow(row), style), 4),
      ...indent(row.exhibits?.flatMap((exhibit) => exhibitLines(exhibit, style)) ?? [], 4),
    ]),
    ...remainderOf(count, rows.length).map((line) => `\n  ${line}; the JSON and HTML reports hold them all`),
  ];
}

function unclearLines({ count, rows }: Sample, run: RunInfo, style: Style): string[] {
  if (count === 0) return [];
  return [
    ...heading(`Unclear readings (${countOf(count, 'case')})`, style, 'warning'),
    ...rows.flatMap((row) => [
      '',
      `  ${style.paint('warning', '?')} ${style.paint('bold', oneLine(headingOf(row)))}`,
      ...indent(labelled(explainBriefly(row), style), 4),
    ]),
    '',
    ...indent([
      ...remainderOf(count, rows.length),
      oneLine(`To settle them, ${howToSettle(run, rows.some(isUndecided))}.`),
    ]),
  ];
}

function groupLines({ message, count, rows }: Group, run: RunInfo, style: Style): string[] {
  const command = rows[0]?.status === 'error' ? repeatCommand(run, rows[0]) : undefined;
  const details = [
    ...rows.map((row) => oneLine(`${headingOf(row)} (${formatSource(row.source)})`)),
    ...remainderOf(count, rows.length),
    ...(command === undefined ? [] : [`repeat  ${command}`]),
  ];
  return [
    `${count}× ${oneLine(message)}`,
    ...indent(
      details.map((line) => style.paint('faint', line)),
      4,
    ),
  ];
}

function passedLine(row: Row): string {
  return `✓ ${headingOf(row)}${row.actual ? ` → ${row.actual}` : ''}`;
}

function briefLines(title: string, { count, rows }: Sample, style: Style, describe: (row: Row) => string): string[] {
  if (count === 0) return [];
  return [
    ...heading(`${title} (${countOf(count, 'case')})`, style),
    ...indent(rows.slice(0, MOST_LISTED).map((row) => oneLine(describe(row), 240))),
    ...indent(remainderOf(count, MOST_LISTED)),
  ];
}

function sectionLines({ title, exhibits }: Section, style: Style): string[] {
  const body = exhibits.flatMap((exhibit) => exhibitLines(exhibit, style));
  return body.length === 0 ? [] : [...heading(title, style), ...indent(body)];
}
