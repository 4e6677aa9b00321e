// The cases behind each row, figure and cell of a section, under a name that can stand in an address.
import type { Exhibit, Row, Section } from '@rehearse/core';
import { changesOf, isAmong } from '../../src/content/comparison.js';
import { formatCell } from '../../src/content/values.js';
import { linkToCases } from '../address.js';
import { derived, report, rows, targets } from '../data.js';
import { isInNotice } from './notices.js';

interface Scope extends Record<string, string | undefined> {
  domain?: string;
  target?: string;
}

/** The address of the cases behind an exhibit's entry, or behind one cell of a table's row. */
export type Links = (entry: number, column?: string) => string | undefined;

const KINDS_BY_COLUMN = new Map(
  ['Passed', 'Failed', 'Errors', 'Skipped', 'Unsafe'].map((column) => [column, column.toLowerCase()]),
);

const domains = derived(() => new Set(rows.map(({ domain }) => domain)));

/** The runner puts a target's name after the title of each of its sections. */
function scopeOf({ title, domain }: Section): Scope {
  return { domain, target: targets().find((name) => title.endsWith(` (${name})`)) };
}

/** The words that name each entry. A table's row is named by the text cells with which it starts. */
function entriesOf(exhibit: Exhibit): string[][] {
  switch (exhibit.kind) {
    case 'figures':
      return exhibit.figures.map(({ label }) => [label]);
    case 'list':
      return exhibit.items.map((item) => [item]);
    case 'heatmap':
      return exhibit.cells.map(([row, column]) => [row, column]);
    case 'table':
      return exhibit.rows.map(([first, second]) => [
        formatCell(first),
        ...(typeof second === 'string' ? [second] : []),
      ]);
    default:
      return [];
  }
}

function groupName(exhibit: Exhibit, words: readonly string[]): string {
  return `${exhibit.title}: ${words.join(' → ')}`;
}

export function sectionLinks(section: Section, exhibit: Exhibit): Links {
  const scope = scopeOf(section);
  const entries = entriesOf(exhibit);
  return (entry, column) => {
    const words = entries[entry] ?? [];
    const [name = ''] = words;
    const own = targets().includes(name) ? { target: name } : domains().has(name) && { domain: name };
    if (section.domain === undefined && own) {
      const status = KINDS_BY_COLUMN.get(column ?? '');
      return column === undefined || status ? linkToCases({ ...scope, ...own, status }) : undefined;
    }
    if (column !== undefined) return undefined;
    const cases = exhibit.cases?.[entry];
    if (cases) return cases.length > 0 ? linkToCases({ ...scope, group: groupName(exhibit, words) }) : undefined;
    if (cases === null || exhibit.kind === 'figures') return linkToCases(scope);
    // Older results and other people's domains do not say which cases they counted.
    if (exhibit.kind === 'list') return undefined;
    return linkToCases({ ...scope, q: (exhibit.kind === 'heatmap' ? words : [name]).join(' ') });
  };
}

/** Undefined when the run has no such group. */
export function groupNamed(name: string): ((row: Row) => boolean) | undefined {
  const change = report.comparison && changesOf(report.comparison).find(({ title }) => title === name);
  if (change) return isAmong(change.cases);
  const parts = report.sections.flatMap((section) =>
    section.exhibits.flatMap((exhibit) =>
      entriesOf(exhibit).flatMap((words, entry) =>
        groupName(exhibit, words) === name ? { ...scopeOf(section), cases: new Set(exhibit.cases?.[entry]) } : [],
      ),
    ),
  );
  if (parts.length === 0) return isInNotice(name);
  return (row) => parts.some(({ target, cases }) => cases.has(row.index) && (target ?? row.target) === row.target);
}
