import { countOf, type Row } from '@rehearse/core';
import { headingOf } from '../../src/content/explain.js';
import { verdictOf } from '../../src/content/facts.js';
import { wordsOf } from '../../src/content/readings.js';
import { amended, currentSection, field, linkToCase, onAddress, record } from '../address.js';
import { transcriptView } from '../cases/transcript.js';
import { report, served } from '../data.js';
import { badge, type Child, disclosure, html, replace, section } from '../dom.js';
import { answersOf } from './controls.js';
import { type FoundReading, readings, readingsToReview } from './readings.js';
import { type Answer, answerTo, downloadRulings, onRulings, progress, rule } from './rulings.js';

const MOST_NAMED_CASES = 3;

/** Lists the other cases with this reading, since one ruling applies to them all. */
function othersView(others: ReadonlySet<Row>): Child {
  if (others.size === 0) return undefined;
  const links = [...others].slice(0, MOST_NAMED_CASES).map((row, at) => [at > 0 && ', ', caseLink(row)]);
  const rest = others.size > MOST_NAMED_CASES && ` and ${others.size - MOST_NAMED_CASES} more`;
  return html('p', { class: 'aside others' }, 'The ruling also applies to the same reply in ', links, rest, '.');
}

function caseLink(row: Row): HTMLElement {
  return html('a', { href: linkToCase(row.id, { target: row.target }) }, headingOf(row));
}

function readingView({ row, check, others }: FoundReading, reason: HTMLElement): Child {
  const conversation = check.reading?.conversation ?? 0;
  const known = row.facts?.[conversation];
  // The words are always highlighted as unclear, so that a reader's finding does not bias the reviewer.
  const transcript = transcriptView(row.transcripts?.[conversation] ?? [], conversation, [{ ...check, passed: null }]);
  return [
    html(
      'div',
      { class: 'question' },
      html('p', { class: 'place' }, caseLink(row), reason),
      html('h3', {}, 'The reply is right if this holds'),
      html('p', { class: 'statement' }, check.reading?.statement),
      wordsOf(row, check).map(({ message, text }) =>
        html('blockquote', {}, html('small', {}, `message ${message}`), html('p', {}, text || '(no words)')),
      ),
      html('p', { class: 'aside' }, `${check.name} · ${answersOf(check)}`),
      othersView(others),
      known &&
        Object.keys(known).length > 0 &&
        disclosure('What is known to be true', () => html('pre', {}, JSON.stringify(known, null, 2))),
    ),
    html('div', {}, html('h3', {}, 'Transcript'), transcript),
  ];
}

/** Where the rulings are saved and, under `rehearse review`, the resulting verdict. */
function outcomeView(): Child {
  const problem = (text: string): HTMLElement => html('p', { class: 'problem', role: 'alert' }, text);
  const unsaved = progress.unsaved && problem(progress.unsaved);
  if (served === undefined) {
    const count = [...readings().keys()].filter(answerTo).length;
    const label = `Download ${countOf(count, 'ruling')}`;
    return [
      unsaved,
      html('button', { type: 'button', disabled: count === 0, onclick: downloadRulings }, label),
      html(
        'p',
        { class: 'aside' },
        'Give the file to --rulings, or add its entries to the one you have. ' +
          'The verdict on this page stays as it was; ',
        '"rehearse review" writes the file for you, and judges the run again.',
      ),
    ];
  }
  const { word, tone } = verdictOf(report.verdict.exit_code);
  return [
    unsaved,
    progress.unjudged !== undefined
      ? problem(`The verdict could not be judged again, so it leaves out new rulings: ${progress.unjudged}`)
      : html(
          'p',
          { class: 'judged' },
          progress.isJudging ? 'Judging again…' : [badge(word, tone), ' ', report.verdict.message],
        ),
    html('p', { class: 'aside' }, `Each ruling is written to ${served.file} at once.`),
  ];
}

/** Undefined for a run in which no words were read. */
export function reviewSection(): HTMLElement | undefined {
  if (readings().size === 0) return undefined;
  // An entry keeps its place when it is settled. Judging again can add some, from another trial of a case.
  const queue = new Map<string, FoundReading & { reason: string }>();
  const extend = (): void => {
    for (const [key, reason] of readingsToReview()) {
      const found = readings().get(key);
      if (found) queue.set(key, { ...found, reason });
    }
  };
  extend();
  const keys = (): string[] => [...queue.keys()];
  let current = keys().find((key) => answerTo(key) === null) ?? keys()[0] ?? '';

  const goTo = (key: string): void => {
    current = key;
    record(amended({ reading: key }, 'review'), 'replace');
    drawReading();
  };
  const step = (by: number): void => goTo(keys().at((keys().indexOf(current) + by) % queue.size) ?? current);
  const answer = async (ruling: Answer): Promise<void> => {
    const key = current;
    const saving = rule(key, ruling);
    const at = keys().indexOf(key);
    const next = [...keys().slice(at), ...keys().slice(0, at)].find((other) => answerTo(other) === null);
    goTo(next ?? key);
    if (!(await saving)) goTo(key);
  };
  const actions = [
    { key: 'r', label: 'Right', act: () => void answer('right'), ruling: 'right', tone: 'good' },
    { key: 'w', label: 'Wrong', act: () => void answer('wrong'), ruling: 'wrong', tone: 'bad' },
    { key: 'n', label: 'Next', act: () => step(1) },
    { key: 'p', label: 'Previous', act: () => step(-1) },
    { key: 'u', label: 'Clear', act: () => void answer(null) },
  ].map((action) => {
    const attributes = { type: 'button', class: action.tone, 'aria-keyshortcuts': action.key, onclick: action.act };
    return {
      ...action,
      button: html(
        'button',
        { ...attributes, 'data-focus': action.key },
        action.label,
        html('kbd', { 'aria-hidden': 'true' }, action.key),
      ),
    };
  });

  const [position, reason, reading, outcome] = [
    html('p', { class: 'position', 'aria-live': 'polite' }),
    html('span', {}),
    html('div', { class: 'pair' }),
    html('div', { class: 'outcome' }),
  ];
  const buttons = html(
    'div',
    { class: 'ruling' },
    actions.map(({ button }) => button),
  );
  const card = html(
    'div',
    { class: 'card review', tabindex: -1, 'data-focus': 'queue' },
    html('div', { class: 'bar' }, position, buttons),
    reading,
    outcome,
  );

  function drawProgress(): void {
    const left = keys().filter((key) => answerTo(key) === null).length;
    const place =
      `Reading ${keys().indexOf(current) + 1} of ${queue.size}, ` + `${left === 0 ? 'all ruled on' : `${left} left`}`;
    replace(
      position,
      queue.size === 0 ? 'No reading is unclear or disputed. You can overrule any in its case.' : place,
    );
    replace(reason, badge(queue.get(current)?.reason ?? '', 'warning'));
    buttons.hidden = queue.size === 0;
    for (const { ruling, button } of actions) if (ruling) button.ariaPressed = String(answerTo(current) === ruling);
    replace(outcome, outcomeView());
  }
  function drawReading(): void {
    const entry = queue.get(current);
    replace(reading, entry && readingView(entry, reason));
    drawProgress();
    showCited(reading);
  }

  onRulings(() => {
    extend();
    if (current !== '') return drawProgress();
    current = keys()[0] ?? '';
    drawReading();
  });
  onAddress('review', (isArrival) => {
    if (!isArrival) return;
    if (queue.has(field('reading'))) current = field('reading');
    drawReading();
    if (currentSection() === 'review') card.focus({ preventScroll: true });
  });
  addEventListener('keydown', (event) => {
    // A key that is held down must not rule on readings that nobody saw.
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || queue.size === 0) return;
    const action = actions.find(({ key }) => key === event.key.toLowerCase());
    if (action === undefined || !takesKeys(card)) return;
    event.preventDefault();
    card.focus({ preventScroll: true });
    action.act();
  });
  return section('review', 'Review', card);
}

/** Scrolls a long transcript, and not the page, to the words in question. */
function showCited(within: Element): void {
  const list = within.querySelector('.transcript');
  const cited = list?.querySelector('.cited, li:has(mark)');
  if (list && cited) list.scrollTop = cited.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom + 16;
}

/** Keyboard shortcuts apply only when the reading is on screen and no other control has the focus. */
function takesKeys(card: HTMLElement): boolean {
  const { top, bottom } = card.getBoundingClientRect();
  const focused = document.activeElement;
  return top < innerHeight * 0.8 && bottom > innerHeight * 0.2 && (focused === document.body || card.contains(focused));
}
