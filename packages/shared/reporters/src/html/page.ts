import { createHash } from 'node:crypto';
import type { Report, Row } from '@rehearse/core';
import { SCRIPT, STYLES } from '#client';
import { factsOf, verdictOf } from '../content/facts.js';
import { escapeMarkup, oneLine } from '../content/printable.js';
import { attachmentPaths, embed } from './attachments.js';
import type { Served } from './served.js';

const BLOCK_LENGTH = 1 << 20;

/**
 * One file that needs no network. Its policy lets nothing run or load but the page's own script and styles. With
 * `served`, it may also send rulings to the server that it came from.
 */
export function* renderHtml(report: Report, rows: Iterable<Row>, served?: Served): Iterable<string> {
  const { format, run, verdict, summary, sections, comparison, trend } = report;
  const analysis = { targets: report.analysis.targets };
  yield headOf(report, served !== undefined);
  yield dataBlock('report', [JSON.stringify({ format, run, verdict, summary, analysis, sections, comparison, trend })]);
  if (served !== undefined) yield dataBlock('served', [JSON.stringify(served)]);

  const wanted = sections.flatMap(({ exhibits }) => attachmentPaths(exhibits));
  const ofPasses: string[] = [];
  function* noting(): Iterable<Row> {
    for (const row of rows) {
      (row.passed ? ofPasses : wanted).push(...attachmentPaths(row.exhibits));
      yield row;
    }
  }
  yield* dataBlocks('rows', noting());
  yield* dataBlocks('attachments', embed(new Set([...wanted, ...ofPasses]), run.out_dir));
  yield `<script>${SCRIPT}</script>\n</body>\n</html>\n`;
}

function headOf(report: Report, isServed: boolean): string {
  const text = (raw: string): string => escapeMarkup(oneLine(raw));
  const hash = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
  const policy = [
    `default-src 'none'; script-src ${hash(SCRIPT)}; style-src ${hash(STYLES)}`,
    `img-src data:; media-src data:; base-uri 'none'; form-action 'none'`,
    ...(isServed ? [`connect-src 'self'`] : []),
  ].join('; ');
  const headline = text(`${verdictOf(report.verdict.exit_code).word}: ${report.verdict.message}`);
  const facts = factsOf(report).map((fact) => `<dt>${text(fact.label)}</dt><dd>${text(fact.text)}</dd>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${headline} · Rehearse</title>
<link rel="icon" href="data:,">
<style>${STYLES}</style>
</head>
<body>
<main id="summary"><h1>${headline}</h1><dl class="facts">${facts.join('')}</dl>\
<p>The cases appear when scripts run.</p></main>
`;
}

/** In several blocks, because a browser's strings have a limit too. */
function* dataBlocks(name: string, items: Iterable<unknown>): Iterable<string> {
  let batch: string[] = [];
  let length = 0;
  for (const item of items) {
    const json = JSON.stringify(item);
    batch.push(json);
    length += json.length;
    if (length < BLOCK_LENGTH) continue;
    yield dataBlock(name, batch);
    [batch, length] = [[], 0];
  }
  yield dataBlock(name, batch);
}

/** With no "<" left, no text can close the element or open a comment. */
function dataBlock(name: string, items: readonly string[]): string {
  const json = items.join(',').replaceAll('<', '\\u003c');
  return `<script type="application/json" data-name="${name}">[${json}]</script>\n`;
}
