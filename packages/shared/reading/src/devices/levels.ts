import { agrees, type Value, valuesIn } from '../actions/values.js';
import { normalised, tokensOf } from '../text/words.js';
import type { DeviceState, Layout, Level } from './house.js';
import { mentionsIn } from './mentions.js';

const MEASURES: readonly Value['kind'][] = ['number', 'percent', 'degrees'];

/** The levels and colours in some words, without the numbers that are part of a name, as in "Bedroom 2". */
export function levelsIn(text: string, layout: Layout): Value[] {
  const tokens = tokensOf(normalised(text));
  const inNames = mentionsIn(tokens, layout).flatMap(({ start, end }) => tokens.slice(start, end));
  return valuesIn(text.replace(/(?:out of|\/) ?(?:255|100)\b/g, '').replace(/(?<=\d),(?=\d{1,2}\b)/g, '.')).filter(
    ({ kind, shown }) => {
      const at = kind === 'number' || kind === 'colour' ? inNames.indexOf(shown) : -1;
      if (at !== -1) inNames.splice(at, 1);
      return at === -1 && (MEASURES.includes(kind) || kind === 'colour');
    },
  );
}

/** A unit counts: a lamp at 64 of 255 is at "64" or "25%", and not at "64%". */
export function isLevel(said: Value, { amount, unit, raw }: Level): boolean {
  const fact = (kind: Value['kind'], own: number, scale?: string): Value => ({
    kind,
    amount: own,
    unit: scale,
    shown: '',
  });
  if (unit === undefined) return said.kind !== 'colour' && agrees({ ...said, kind: 'number' }, fact('number', amount));
  if (unit === '%')
    return (
      agrees(said, fact('percent', amount)) ||
      (said.kind === 'number' && raw !== undefined && agrees(said, fact('number', raw)))
    );
  const scales = said.unit === undefined ? ['c', 'f'] : [said.unit];
  return (
    said.kind !== 'percent' &&
    scales.some((scale) => agrees({ ...said, kind: 'degrees', unit: scale }, fact('degrees', amount, unit)))
  );
}

/** Whether the value is one of these states'. Nothing where they have none of its kind. */
export function isAmong(said: Value, states: readonly DeviceState[]): boolean | undefined {
  if (said.kind === 'colour') {
    const colours = states.flatMap((state) => state.colours ?? []);
    return colours.length === 0 ? undefined : colours.includes(String(said.amount));
  }
  const levels = states.flatMap((state) => state.levels);
  if (levels.some((level) => isLevel(said, level))) return true;
  const isRival = ({ unit }: Level): boolean =>
    said.kind === 'number' || unit === undefined || (unit === '%') === (said.kind === 'percent');
  return levels.some(isRival) ? false : undefined;
}

const TARGET = /\b(?:set (?:to|at|for)|target\w*|set ?point|aiming for)\b/;

/** "Set to 19" is not borne out by a room that happens to be at 19. */
export function withLevelsMeant(text: string, state: DeviceState): DeviceState {
  const plain = normalised(text);
  const isOfTarget =
    TARGET.test(plain) && !/\b(?:current\w*|room|from|now at|reads?|with)\b/.test(plain.slice(plain.search(TARGET)));
  const levels = state.levels.filter(({ name }) => name !== 'current_temperature');
  return isOfTarget && levels.length > 0 && valuesIn(text).length === 1 ? { ...state, levels } : state;
}
