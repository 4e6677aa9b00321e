// The same case as the baseline or another target played it.
import type { Row, Status } from '@rehearse/core';
import { actualOf } from '../../src/content/explain.js';
import type { Tone } from '../../src/content/facts.js';
import { keyOf, report } from '../data.js';
import { badge, type Child, html, replace } from '../dom.js';
import { isBroken, rowsById } from './query.js';
import { transcriptsView } from './transcript.js';

export const STATUS_TONES: Record<Status, Tone> = { passed: 'good', failed: 'bad', error: 'warning', skipped: 'faint' };

type CaseOutcome = Pick<Row, 'status' | 'actual' | 'text' | 'tool_calls' | 'transcripts'> &
  Partial<Pick<Row, 'checks' | 'unsafe'>>;

export function statusBadge({ status, unsafe }: CaseOutcome): HTMLElement {
  return badge(unsafe ? 'unsafe' : status, STATUS_TONES[status]);
}

/** The same case in the baseline, and then in each target that had a different outcome. */
function othersOf(row: Row): { name: string; play: CaseOutcome }[] {
  const { baseline, baseline_rows = [] } = report.comparison ?? {};
  const before = baseline_rows.filter((other) => keyOf(other) === keyOf(row));
  const others = (rowsById().get(row.id) ?? []).filter(({ target }) => target !== row.target);
  return [
    ...before.map((play) => ({ name: `Baseline (${baseline?.target})`, play })),
    ...others
      .toSorted((left, right) => Number(left.status === row.status) - Number(right.status === row.status))
      .map((play) => ({ name: play.target ?? '', play })),
  ];
}

function playView(play: CaseOutcome): Child {
  if (play.transcripts?.some((messages) => messages.length > 0)) return transcriptsView(play.transcripts, play.checks);
  return html('pre', {}, [actualOf(play), play.text].filter(Boolean).join('\n') || 'No transcript was kept.');
}

/** Undefined when there is nothing to compare the row with. */
export function sideBySideView(row: Row): HTMLElement | undefined {
  const others = othersOf(row);
  if (others.length === 0) return undefined;
  const choice = html(
    'select',
    { 'aria-label': 'Compare with' },
    others.map(({ name }) => html('option', {}, name)),
  );
  const [outcome, content] = [html('span'), html('div')];
  const show = (): void => {
    const other = others[choice.selectedIndex];
    replace(outcome, other && statusBadge(other.play));
    replace(content, other && playView(other.play));
  };
  choice.addEventListener('change', show);
  show();
  const title = (name: Child, status: Child): HTMLElement => html('div', { class: 'player' }, status, name);
  return html(
    'div',
    { class: 'pair beside' },
    html('div', { class: 'own' }, title(html('strong', {}, row.target ?? 'This run'), statusBadge(row)), playView(row)),
    html('div', {}, title(others.length > 1 ? choice : html('strong', {}, others[0]?.name), outcome), content),
  );
}

export function missingBaseline(row: Row): Child {
  const isKept = report.comparison?.baseline_rows?.some((other) => keyOf(other) === keyOf(row));
  return (
    isBroken(row) && !isKept && html('p', { class: 'aside' }, "The baseline's transcript is not in these results.")
  );
}
