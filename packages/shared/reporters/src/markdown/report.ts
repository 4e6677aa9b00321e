import { type Comparison, countOf, type Report, type Row, type RunInfo, type Section } from '@rehearse/core';
import { changesOf, comparisonFacts, conclusionOf, describeChange } from '../content/comparison.js';
import { type Digest, digestOf, type Group, noticesOf, remainderOf, type Sample } from '../content/digest.js';
import { explain, explainBriefly, headingOf, trialsOf } from '../content/explain.js';
import { factsOf, verdictOf } from '../content/facts.js';
import { howToSettle, isUndecided } from '../content/readings.js';
import { formatSource } from '../content/values.js';
import { exhibitBlocks } from './exhibits.js';
import { bulletList, escapeMarkdown, factList } from './syntax.js';

export const MOST_EXPLAINED = 50;

export function renderMarkdown(report: Report, rows: Iterable<Row>): string[] {
  return markdownBlocks(report, digestOf(report, rows, MOST_EXPLAINED));
}

/** The most important first, so that the page can be cut after any block. */
export function markdownBlocks(report: Report, digest: Digest): string[] {
  const { run, comparison } = report;
  const flaky = digest.flaky.rows.map((row) => `${headingOf(row)}: ${trialsOf(row)}`);
  const ofWholeRun = report.sections.filter(({ domain }) => domain === undefined);
  const ofDomains = report.sections.filter(({ domain }) => domain !== undefined);
  return [
    `# ${verdictOf(report.verdict.exit_code).word}: ${escapeMarkdown(report.verdict.message)}`,
    factList(factsOf(report)),
    ...failureBlocks('Unsafe actions', digest.unsafe, run),
    ...(comparison === undefined ? [] : comparisonBlocks(comparison)),
    ...ofWholeRun.flatMap(sectionBlocks),
    ...failureBlocks('Failed', digest.failed, run),
    ...unclearBlocks(digest.unclear, run),
    ...noticesOf(digest).flatMap(({ title, groups, isCut }) => [
      `## ${title}`,
      [...groups.map(groupItem), ...(isCut ? ['- … and other messages'] : [])].join('\n'),
    ]),
    ...(flaky.length === 0
      ? []
      : [
          `## Flaky (${countOf(digest.flaky.count, 'case')})`,
          bulletList([...flaky, ...remainderOf(digest.flaky.count, flaky.length)]),
        ]),
    ...ofDomains.flatMap(sectionBlocks),
  ].map((block) => `${block}\n\n`);
}

function sectionBlocks({ title, exhibits }: Section): string[] {
  const body = exhibits.flatMap(exhibitBlocks);
  return body.length === 0 ? [] : [`## ${escapeMarkdown(title)}`, ...body];
}

function failureBlocks(title: string, { count, rows }: Sample, run: RunInfo): string[] {
  if (count === 0) return [];
  return [
    `## ${title} (${countOf(count, 'case')})`,
    ...rows.flatMap((row) => [
      `### ${escapeMarkdown(headingOf(row))}`,
      factList(explain(row, run)),
      ...(row.exhibits ?? []).filter((exhibit) => !exhibit.detail).flatMap(exhibitBlocks),
    ]),
    ...remainderOf(count, rows.length).map((line) => `${line}; the JSON and HTML reports hold them all.`),
  ];
}

function unclearBlocks({ count, rows }: Sample, run: RunInfo): string[] {
  if (count === 0) return [];
  return [
    `## Unclear readings (${countOf(count, 'case')})`,
    escapeMarkdown(`To settle them, ${howToSettle(run, rows.some(isUndecided))}.`),
    ...rows.flatMap((row) => [`### ${escapeMarkdown(headingOf(row))}`, factList(explainBriefly(row))]),
    ...remainderOf(count, rows.length).map((line) => `${line}; the JSON and HTML reports hold them all.`),
  ];
}

function groupItem({ message, count, rows }: Group): string {
  const examples = rows.map((row) => `${headingOf(row)} (${formatSource(row.source)})`);
  return `- ${count}× ${escapeMarkdown(message)}\n${bulletList([...examples, ...remainderOf(count, rows.length)], 1)}`;
}

function comparisonBlocks(comparison: Comparison): string[] {
  return [
    '## Against the baseline',
    escapeMarkdown(conclusionOf(comparison).text),
    factList(comparisonFacts(comparison)),
    ...changesOf(comparison).flatMap(({ title, cases }) => [
      `**${title} (${cases.length})**`,
      bulletList([...cases.slice(0, MOST_EXPLAINED).map(describeChange), ...remainderOf(cases.length, MOST_EXPLAINED)]),
    ]),
  ];
}
