import type { Check, Row } from '@rehearse/core';
import { failedChecksOf } from '../../src/content/explain.js';
import type { Tone } from '../../src/content/facts.js';
import { BASIS_NAMES, isUndecided, wordsOf } from '../../src/content/readings.js';
import { linkToCase } from '../address.js';
import { badge, type Child, disclosure, html } from '../dom.js';
import { answersOf, rulingButtons } from '../review/controls.js';
import { placeOf, revealMessage, toneOf } from './transcript.js';

/** More passed checks than this are collapsed, so that failures stay visible. */
const MOST_UNFOLDED_PASSES = 3;
const MOST_LINKS = 8;

function item(mark: string, meaning: string, tone: Tone, name: string, ...content: Child[]): HTMLElement {
  return html(
    'li',
    { class: tone },
    html('span', { class: 'mark', role: 'img', 'aria-label': meaning }, mark),
    html('div', {}, html('strong', {}, name), ' ', content),
  );
}

/** It shows the message in place, and its address opens the case at that message. */
function messageLink(row: Row, conversation: number, message: number): HTMLElement {
  const place = placeOf(conversation, message);
  const text = `${conversation > 0 ? `conversation ${conversation}, ` : ''}message ${message}`;
  const link = html('a', { href: linkToCase(row.id, { target: row.target, message: place }) }, text);
  link.addEventListener('click', (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    revealMessage(link.closest('.case-body'), place);
  });
  return link;
}

/** Turns each "message N" in the check's text into a link, and adds links to the other messages that it cites. */
function evidenceOf(row: Row, check: Check): Child {
  const conversation = check.reading?.conversation ?? 0;
  const count = row.transcripts?.[conversation]?.length ?? 0;
  const cited = new Set(wordsOf(row, check).map(({ message }) => message));
  // Drop the turn number, since the message link already identifies the place.
  const text = cited.size > 0 ? check.message.replace(/^turn \d+: /, '') : check.message;
  const parts = text.split(/\bmessage (\d+)\b/).map((part, at) => {
    if (at % 2 === 0) return part;
    cited.delete(Number(part));
    return Number(part) < count ? messageLink(row, conversation, Number(part)) : `message ${part}`;
  });
  const links = [...cited].filter((message) => message < count).slice(0, MOST_LINKS);
  return [parts, links.map((message) => [' ', messageLink(row, conversation, message)])];
}

function checkItem(row: Row, check: Check): HTMLElement {
  const { name, passed, unsafe, unclear, advice, basis, reading } = check;
  const doubt = unclear ? 'unclear' : 'not judged';
  const [mark, meaning] = passed === null ? ['?', doubt] : passed ? ['✓', 'passed'] : ['✕', 'failed'];
  const remark = passed === null ? doubt : unsafe && !passed && 'unsafe';
  return item(
    mark,
    meaning,
    toneOf(check),
    remark ? `${name} (${remark})` : name,
    basis && [html('span', { class: 'basis' }, badge(BASIS_NAMES[basis] ?? basis, 'faint')), ' '],
    evidenceOf(row, check),
    !passed && advice && html('small', {}, advice),
    reading?.key !== undefined &&
      html(
        'div',
        { class: 'overrule' },
        html('small', {}, `Must hold: ${reading.statement}`, reading.answers && ` (${answersOf(check)})`),
        rulingButtons(reading.key),
      ),
  );
}

export function checkList(row: Row): Child {
  const where = (passed: boolean | null): Check[] => row.checks.filter((check) => check.passed === passed);
  const items = (checks: readonly Check[]): HTMLElement[] => checks.map((check) => checkItem(row, check));
  const foldable = where(true).filter(({ basis }) => basis !== 'person');
  const folded = !row.passed && foldable.length > MOST_UNFOLDED_PASSES ? foldable : [];
  const list = html(
    'ul',
    { class: 'checks' },
    items(failedChecksOf(row)),
    row.error && !isUndecided(row) && item('!', 'no verdict', 'warning', row.error.kind, row.error.message),
    items(where(null)),
    row.warnings?.map((message) => item('!', 'warning', 'warning', 'warning', message)),
    row.repairs.map(({ message }) => item('!', 'repaired', 'faint', 'repaired', message)),
    items(where(true).filter((check) => !folded.includes(check))),
  );
  return [
    list,
    folded.length > 0 &&
      disclosure(`${folded.length} checks passed`, () => html('ul', { class: 'checks' }, items(folded))),
  ];
}
