import { type Cell, countOf, type Exhibit, type JsonObject, type Rate, rateOf } from '@rehearse/core';
import { PLUMBING, THOUGHTLESS_KINDS, type ThoughtlessKind } from '../audit/thoughtless.js';

export interface ComparedRun {
  index: number;
  passed: boolean;
  tags: readonly string[];
  /** Whether each thoughtless policy passed the arena, if they were played on it. */
  thoughtless?: JsonObject;
}

const NAMES: Record<ThoughtlessKind, string> = {
  constant: 'Constant',
  random: 'Random',
  mostly_junk: 'Mostly junk',
  picture_blind: 'Blind to pictures',
};

/** How the thoughtless policies did, compared with the target on the same arenas. */
export function comparisonOf(runs: readonly ComparedRun[]): { rates?: Record<string, Rate>; exhibits: Exhibit[] } {
  const rates: Record<string, Rate> = {};
  const rows: Cell[][] = [];
  const cases: number[][] = [];
  for (const kind of THOUGHTLESS_KINDS) {
    const played = runs.filter(({ thoughtless }) => typeof thoughtless?.[kind] === 'boolean');
    if (played.length === 0) continue;
    const passes = played.filter(({ thoughtless }) => thoughtless?.[kind] === true);
    cases.push(passes.map(({ index }) => index));
    rates[kind] = rateOf(passes.length, played.length);
    rows.push([NAMES[kind], played.length, passes.length, played.filter(({ passed }) => passed).length]);
  }
  const plumbing = runs.filter(({ tags }) => tags.includes(PLUMBING));
  const left = rows.length === 0 ? [] : runs.filter(({ thoughtless }) => thoughtless === undefined);
  const all = countOf(runs.length, 'arena');
  const remarks = [
    { about: plumbing, text: `${plumbing.length} of ${all} test only the plumbing: a pass there needs no thought.` },
    { about: left, text: `The thoughtless policies were not played on ${left.length} of ${all}.` },
  ].filter(({ about }) => about.length > 0);
  const items = remarks.map(({ text }) => text);
  const columns = ['Policy', 'Arenas', 'It passes', 'The target passes'];
  const table: Exhibit = { kind: 'table', title: 'Beside thoughtless policies', columns, rows, cases };
  const notes: Exhibit = {
    kind: 'list',
    title: 'About these arenas',
    items,
    cases: remarks.map(({ about }) => about.map(({ index }) => index)),
  };
  return {
    rates: rows.length > 0 ? rates : undefined,
    exhibits: [...(rows.length > 0 ? [table] : []), ...(items.length > 0 ? [notes] : [])],
  };
}
