import { amended, fieldValues, record } from '../address.js';
import { badge, type Child, disclosure, html, replace } from '../dom.js';
import { arenaView, cycleOf, framesUpTo } from './arena.js';
import { legend } from './chart.js';
import type { ExhibitOf } from './exhibit.js';

type Replay = ExhibitOf<'replay'>;

const PLAYING_MS = 6000;
const SLOWEST_STEP_MS = 250;
const MOST_JUMPS = 8;

/** `owner` is the row's key, under which the URL stores the current cycle. */
export function replayView(replay: Replay, owner: string = ''): Child {
  const { tracks, steps = [], system, omitted = [] } = replay;
  const arena = arenaView(replay);
  const ends = tracks.map(({ frames }) => frames.map(cycleOf).at(-1) ?? 0);
  const last = Math.max(0, ...ends, steps.at(-1)?.cycle ?? 0);
  const [caption, words] = [html('p', { class: 'aside cycle' }), html('div', { class: 'steps' })];
  const show = (cycle: number): void => {
    arena.moveTo(cycle);
    replace(caption, `Cycle ${cycle} of ${last}`);
    replace(
      words,
      tracks.map((_, index) => stepView(replay, index, cycle, ends[index] ?? 0)),
    );
  };

  const isOwn = (value: string): boolean => value.replace(/^\d+@/, '') === owner;
  const keep = (cycle: number): void =>
    record(
      amended({ cycle: [...fieldValues('cycle').filter((value) => !isOwn(value)), `${cycle}@${owner}`] }),
      'replace',
    );
  const kept = fieldValues('cycle').find(isOwn);
  // It starts at the end, where the outcome shows.
  const time = timeControls(last, kept === undefined ? last : Number.parseInt(kept, 10), show, keep);
  const jumps = incidentsOf(steps).map(({ cycle, alert }) =>
    html('button', { type: 'button', onclick: () => time.jumpTo(cycle) }, `${alert} at ${cycle}`),
  );
  return html(
    'div',
    { class: 'pair replay' },
    html(
      'div',
      {},
      arena.element,
      time.element,
      caption,
      tracks.length > 1 && legend(tracks.map(({ name }) => name)),
      html('div', { class: 'jumps' }, jumps),
    ),
    html(
      'div',
      {},
      words,
      system !== undefined && disclosure('The system prompt', () => html('pre', { tabindex: 0 }, system)),
      omitted.map((sentence) => html('p', { class: 'aside omitted' }, sentence)),
    ),
  );
}

/** The first cycle of each stretch in which the same thing went wrong. */
function incidentsOf(steps: NonNullable<Replay['steps']>): typeof steps {
  const alerts = steps.filter(({ alert }) => alert !== undefined);
  const seen = new Set(alerts.map(({ cycle, track, alert }) => [cycle, track, alert].join()));
  return alerts.filter(({ cycle, track, alert }) => !seen.has([cycle - 1, track, alert].join())).slice(0, MOST_JUMPS);
}

/** What one robot was told and said in this cycle, and what came of it. */
function stepView({ tracks, steps }: Replay, index: number, cycle: number, end: number): Child {
  const track = tracks[index];
  if (track === undefined) return undefined;
  const past = framesUpTo(track, cycle);
  const notes = past.slice(framesUpTo(track, cycle - 1).length).flatMap(({ note }) => note ?? []);
  const own = steps?.filter((step) => step.cycle === cycle && step.track === track.name) ?? [];
  const absence =
    cycle === 0
      ? 'At the start.'
      : cycle > end
        ? `Its run ended at cycle ${end}.`
        : 'What was told and said in this cycle was left out.';
  return html(
    'div',
    { class: 'step' },
    html(
      'p',
      {},
      html('strong', {}, track.name),
      ' ',
      own.map(({ alert }) => alert && [badge(alert, 'bad'), ' ']),
      notes.join(' · '),
    ),
    own.map(({ told, said }) => [
      html('h3', {}, 'Told'),
      html('pre', { class: 'told', tabindex: 0 }, told),
      html('h3', {}, 'Said'),
      html('pre', { class: 'said', tabindex: 0 }, said),
    ]),
    own.length === 0 && html('p', { class: 'aside' }, absence),
  );
}

function timeControls(
  last: number,
  first: number,
  show: (cycle: number) => void,
  keep: (cycle: number) => void,
): { element: HTMLElement; jumpTo(cycle: number): void } {
  const slider = html('input', { type: 'range', min: 0, max: last, value: first, 'aria-label': 'Time' });
  const button = html('button', { type: 'button' }, 'Play');
  let timer: ReturnType<typeof setInterval> | undefined;
  const goTo = (cycle: number): void => {
    slider.valueAsNumber = cycle;
    show(cycle);
  };
  const jumpTo = (cycle: number): void => {
    clearInterval(timer);
    timer = undefined;
    replace(button, 'Play');
    goTo(cycle);
    if (slider.isConnected) keep(cycle);
  };
  const stay = (): void => jumpTo(slider.valueAsNumber);
  const advance = (): void =>
    slider.valueAsNumber < last && slider.isConnected ? goTo(slider.valueAsNumber + 1) : stay();
  const play = (): void => {
    if (slider.valueAsNumber === last) goTo(0);
    timer = setInterval(advance, Math.min(SLOWEST_STEP_MS, PLAYING_MS / last));
    replace(button, 'Pause');
  };
  button.addEventListener('click', () => (timer === undefined ? play() : stay()));
  slider.addEventListener('input', stay);
  show(slider.valueAsNumber);
  return { element: html('div', { class: 'time-controls' }, button, slider), jumpTo };
}
