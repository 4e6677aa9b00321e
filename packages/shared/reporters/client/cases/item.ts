import type { Row } from '@rehearse/core';
import { repeatCommand } from '../../src/content/command.js';
import { actualOf, causeOf, trialsOf, variantOf } from '../../src/content/explain.js';
import type { Tone } from '../../src/content/facts.js';
import { formatDuration, formatSource } from '../../src/content/values.js';
import { linkToCase } from '../address.js';
import { keyOf, report } from '../data.js';
import { badge, type Child, disclosure, html, replace } from '../dom.js';
import { exhibitGrid } from '../exhibits/exhibit.js';
import { tableView } from '../exhibits/table.js';
import { checkList } from './checks.js';
import { isBroken } from './query.js';
import { missingBaseline, STATUS_TONES, sideBySideView, statusBadge } from './side-by-side.js';
import { transcriptsView } from './transcript.js';

export function caseItem(row: Row, open: boolean): HTMLDetailsElement {
  const summary = [
    statusBadge(row),
    html(
      'span',
      { class: 'headline' },
      html('span', { class: 'title' }, row.title),
      row.variant !== undefined && html('span', { class: 'cause' }, variantOf(row)),
      html('span', { class: 'cause' }, row.passed ? actualOf(row) : causeOf(row)),
    ),
    html(
      'span',
      { class: 'meta' },
      isBroken(row) && badge('broken', 'bad'),
      row.flaky && badge('flaky', 'warning'),
      html('span', { class: 'origin' }, row.target ?? row.domain),
      html('span', { class: 'time' }, formatDuration(row.response_time_ms)),
    ),
  ];
  return disclosure(summary, () => caseBody(row), { class: row.unsafe ? 'case unsafe' : 'case', open });
}

function caseBody(row: Row): HTMLElement {
  const side = (label: string, text: string | undefined, tone: Tone): HTMLElement =>
    html('div', { class: `side ${tone}` }, html('h3', {}, label), html('pre', {}, text || '–'));
  const { transcripts = [] } = row;
  const checks = html('div', {}, html('h3', {}, 'Checks'), checkList(row));
  const beside = sideBySideView(row);
  const talk = (): Child =>
    transcripts.some((messages) => messages.length > 0)
      ? html('div', { class: 'own' }, html('h3', {}, 'Transcript'), transcriptsView(transcripts, row.checks))
      : row.text && side('Reply', row.text, 'faint');
  return html(
    'div',
    { class: 'case-body' },
    html(
      'p',
      { class: 'place' },
      html('a', { href: linkToCase(row.id, { target: row.target }) }, `#${row.index} ${row.id}`),
      [formatSource(row.source), row.model, ...row.tags].filter(Boolean).map((text) => html('span', {}, text)),
    ),
    row.reason && html('p', { class: 'reason' }, row.reason),
    (row.expected || actualOf(row)) &&
      html(
        'div',
        { class: 'pair' },
        side('Expected', row.expected, 'faint'),
        side('Actual', actualOf(row), STATUS_TONES[row.status]),
      ),
    beside ? [checks, beside] : html('div', { class: 'pair' }, checks, talk()),
    missingBaseline(row),
    row.exhibits && exhibitGrid(row.exhibits, { owner: keyOf(row) }),
    trialsView(row),
    disclosure('The row as JSON', () => html('pre', { class: 'raw', tabindex: 0 }, JSON.stringify(row, null, 2))),
    commandView(repeatCommand(report.run, row)),
  );
}

function trialsView(row: Row): Child {
  const { trials } = row;
  if (trials === undefined) return undefined;
  return disclosure(`Trials: ${trialsOf(row)}`, () =>
    tableView('Trials', {
      columns: ['Variant', 'Trial', 'Status', 'Time', 'Cause'],
      rows: trials.map(({ variant, trial, extra, status, response_time_ms, message }) => [
        variant ?? 'as written',
        `${trial + 1}${extra ? ' (further try)' : ''}`,
        status,
        formatDuration(response_time_ms),
        message ?? null,
      ]),
      alerts: trials.flatMap(({ status }, index) => (status === 'failed' ? [index] : [])),
    }),
  );
}

function commandView(command: string | undefined): Child {
  if (command === undefined) return undefined;
  const code = html('code', {}, command);
  const copy = async (): Promise<void> => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      replace(button, 'Copied');
    } catch {
      replace(button, 'Selected');
    }
  };
  const button = html('button', { type: 'button', onclick: copy }, 'Copy');
  return html('div', { class: 'command' }, code, button);
}
