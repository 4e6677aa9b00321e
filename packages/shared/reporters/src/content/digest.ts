import { countOf, type Report, type Row } from '@rehearse/core';
import { isAmong } from './comparison.js';
import { isUndecided, unclearChecksOf, unmadeChecksOf } from './readings.js';

/** The first few of however many rows. */
export interface Sample {
  count: number;
  rows: Row[];
}

/** Rows that share a message. */
export interface Group extends Sample {
  message: string;
}

export interface Groups {
  /** The number of distinct cases, even if a case is in several groups. */
  count: number;
  /** The largest first. */
  groups: Group[];
  /** Whether some groups were dropped because of the limit. */
  isCut: boolean;
}

/** The rows worth showing, collected in constant memory. */
export interface Digest {
  unsafe: Sample;
  /** Those that passed in the baseline come first. */
  failed: Sample;
  /** Cases with an unclear reading that did not fail. Those with no verdict come first. */
  unclear: Sample;
  flaky: Sample;
  passed: Sample;
  errors: Groups;
  skips: Groups;
  notJudged: Groups;
  warnings: Groups;
  /** Each domain of the run, and whether a case of it failed. */
  domains: Map<string, boolean>;
}

const MOST_TRACKED_GROUPS = 500;
const MOST_SHOWN_GROUPS = 15;
const EXAMPLES = 3;

function take(sample: Sample, row: Row, most: number): void {
  sample.count++;
  if (sample.rows.length < most) sample.rows.push(row);
}

class Grouper {
  readonly #groups = new Map<string, Group>();
  #count = 0;

  constructor(private readonly examples: number) {}

  add(row: Row, messages: readonly string[]): void {
    if (messages.length === 0) return;
    this.#count++;
    for (const [key, message] of new Map(messages.map((text) => [keyOf(row, text), text]))) {
      const group = this.#groups.get(key) ?? { message, count: 0, rows: [] };
      if (this.#groups.size < MOST_TRACKED_GROUPS) this.#groups.set(key, group);
      take(group, row, this.examples);
    }
  }

  finish(): Groups {
    const groups = [...this.#groups.values()].sort((left, right) => right.count - left.count);
    return { count: this.#count, groups: groups.slice(0, MOST_SHOWN_GROUPS), isCut: groups.length > MOST_SHOWN_GROUPS };
  }
}

/**
 * Ignores request ids and timings, which vary within one outage, but keeps HTTP statuses, which distinguish outages.
 */
function keyOf(row: Row, message: string): string {
  const general = message
    .slice(0, 500)
    .replace(/[\w.-]+/g, (word) => (/\d/.test(word) && !/^[45]\d\d$/.test(word) ? '#' : word));
  return `${row.target ?? ''}\n${general}`;
}

/** Walks the rows once, and keeps at most `most` of each kind, and `examples` of each group. */
export function digestOf(report: Report, rows: Iterable<Row>, most: number, examples: number = EXAMPLES): Digest {
  const sample = (): Sample => ({ count: 0, rows: [] });
  const [unsafe, broken, failed, flaky, passed] = [sample(), sample(), sample(), sample(), sample()];
  const [undecided, unclear] = [sample(), sample()];
  const grouper = (): Grouper => new Grouper(examples);
  const [errors, skips, notJudged, warnings] = [grouper(), grouper(), grouper(), grouper()];
  const isBroken = isAmong(report.comparison?.broken);
  const domains = new Map<string, boolean>();

  for (const row of rows) {
    domains.set(row.domain, domains.get(row.domain) || row.status === 'failed');
    if (row.flaky) take(flaky, row, most);
    if (row.unsafe) take(unsafe, row, most);
    else if (row.status === 'failed') take(isBroken(row) ? broken : failed, row, most);
    else if (row.status === 'skipped') skips.add(row, [row.error?.message ?? 'skipped']);
    else if (row.status === 'passed') take(passed, row, most);
    else if (isUndecided(row)) take(undecided, row, most);
    else errors.add(row, [row.error ? `${row.error.kind}: ${row.error.message}` : 'no verdict']);

    if (row.status !== 'failed' && !isUndecided(row) && unclearChecksOf(row).length > 0) take(unclear, row, most);
    if (row.status !== 'passed' && row.status !== 'failed') continue;
    notJudged.add(
      row,
      unmadeChecksOf(row).map(({ name, message }) => `${name}: ${message}`),
    );
    warnings.add(row, row.warnings ?? []);
  }
  const joined = (first: Sample, second: Sample): Sample => ({
    count: first.count + second.count,
    rows: [...first.rows, ...second.rows].slice(0, most),
  });
  return {
    unsafe,
    failed: joined(broken, failed),
    unclear: joined(undecided, unclear),
    flaky,
    passed,
    errors: errors.finish(),
    skips: skips.finish(),
    notJudged: notJudged.finish(),
    warnings: warnings.finish(),
    domains,
  };
}

/** The groups that have members, each under its heading. */
export function noticesOf(digest: Digest): (Groups & { title: string })[] {
  return [
    {
      ...digest.errors,
      title: digest.unclear.count > 0 ? 'Errors other than unclear readings' : 'Errors, with no verdict',
    },
    { ...digest.skips, title: 'Skipped' },
    { ...digest.notJudged, title: 'Checks not judged' },
    { ...digest.warnings, title: 'Warnings' },
  ]
    .filter(({ count }) => count > 0)
    .map((notice) => ({ ...notice, title: `${notice.title} (${countOf(notice.count, 'case')})` }));
}

export function remainderOf(count: number, shown: number): string[] {
  return count > shown ? [`… and ${count - shown} more`] : [];
}
