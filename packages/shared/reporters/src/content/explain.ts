import type { Check, Row, RunInfo } from '@rehearse/core';
import { repeatCommand } from './command.js';
import type { Fact, Tone } from './facts.js';
import { BASIS_NAMES, howToSettle, isUndecided, unclearChecksOf, unmadeChecksOf, wordsOf } from './readings.js';
import { formatCall, formatRate, formatSource } from './values.js';

export interface Explanation extends Fact {
  tone: Tone;
  /** To be shown whole and unwrapped, for copying. */
  isCommand?: boolean;
}

const MOST_CHECKS = 20;

export function headingOf(row: Row): string {
  return `#${row.index} ${row.title}${row.target === undefined ? '' : ` [${row.target}]`}`;
}

/** Unsafe ones first. */
export function failedChecksOf(row: Row): Check[] {
  const failed = row.checks.filter((check) => check.passed === false);
  return [...failed.filter((check) => check.unsafe), ...failed.filter((check) => !check.unsafe)];
}

export function actualOf(row: Pick<Row, 'actual' | 'tool_calls'>): string {
  return row.actual ?? row.tool_calls.map(formatCall).join(', ');
}

/** The title is the case as written, so the words that were really sent go beside the variant's name. */
export function variantOf({ variant, title, transcripts }: Row): string | undefined {
  const said = transcripts?.[0]?.find(({ role }) => role === 'user')?.content;
  return variant !== undefined && said && said !== title ? `${variant}: ${said}` : variant;
}

/** Why the row did not pass, in one phrase. */
export function causeOf(row: Row): string {
  const trial = row.trials?.find(({ status }) => status !== 'passed');
  return failedChecksOf(row)[0]?.message ?? row.error?.message ?? trial?.message ?? row.status;
}

export function trialsOf({ trials = [], gate, pass_rate, flaky }: Row): string | undefined {
  if (trials.length === 0) return undefined;
  const counted = trials.filter((trial) => !trial.extra);
  const extra = trials.filter((trial) => trial.extra);
  const passes = (some: typeof trials): string =>
    `${some.filter((trial) => trial.status === 'passed').length} of ${some.length}`;
  const errors = counted.filter((trial) => trial.status === 'error').length;
  return [
    `${passes(counted)} passed${errors > 0 ? `, ${errors} errored` : ''}`,
    pass_rate && pass_rate.n > 1 && formatRate(pass_rate),
    gate && `needs ${gate.passes} of ${gate.of}`,
    extra.length > 0 && `${passes(extra)} further tries passed`,
    flaky && 'flaky',
  ]
    .filter(Boolean)
    .join('; ');
}

function wordLines(row: Row, check: Check): Explanation[] {
  return wordsOf(row, check)
    .slice(0, MOST_CHECKS)
    .map(({ message, text }) => ({ label: 'words', text: `message ${message}: "${text}"`, tone: 'plain' }));
}

/** Each unclear reading, with what must hold and the words to rule on. */
function explainUnclear(row: Row): Explanation[] {
  const unclear = unclearChecksOf(row);
  const lines = unclear
    .slice(0, MOST_CHECKS)
    .flatMap((check): Explanation[] => [
      { label: 'unclear', text: `${check.name}: ${check.message}`, tone: 'warning' },
      ...(check.reading ? [{ label: 'must hold', text: check.reading.statement, tone: 'plain' } as const] : []),
      ...wordLines(row, check),
    ]);
  const more = unclear.length - MOST_CHECKS;
  return more > 0 ? [...lines, { label: 'unclear', text: `and ${more} more readings`, tone: 'warning' }] : lines;
}

/** A short explanation, for a list of unclear cases where the remedy is shown once. */
export function explainBriefly(row: Row): Explanation[] {
  const outcome = isUndecided(row) ? 'no verdict' : row.status;
  return [
    { label: 'at', text: `${formatSource(row.source)} (${row.id}), ${outcome}`, tone: 'faint' },
    ...explainUnclear(row),
  ];
}

/** All that a reader needs to understand a row and play it again. The texts are raw: each format escapes them. */
export function explain(row: Row, run: RunInfo): Explanation[] {
  const lines: Explanation[] = [];
  const add = (label: string, text: string | null | undefined, tone: Tone = 'plain'): void => {
    if (text) lines.push({ label, text, tone });
  };
  add('at', `${formatSource(row.source)} (${row.id})`, 'faint');
  add('utterance', row.utterance === row.title ? undefined : row.utterance);
  add('variant', variantOf(row));
  add('reason', row.reason);

  const failed = failedChecksOf(row);
  const advised = new Set<string | undefined>();
  for (const check of failed.slice(0, MOST_CHECKS)) {
    const { name, message, unsafe, advice, basis, reading } = check;
    add(unsafe ? 'unsafe' : 'failed', `${name}: ${message}`, 'bad');
    add('basis', basis && BASIS_NAMES[basis], 'faint');
    if (reading?.quotes.some(({ text }) => !message.includes(text))) lines.push(...wordLines(row, check));
    if (!advised.has(advice)) add('advice', advice, 'faint');
    advised.add(advice);
  }
  if (failed.length > MOST_CHECKS) add('failed', `and ${failed.length - MOST_CHECKS} more checks`, 'bad');
  if (row.status === 'skipped') add('skipped', row.error?.message, 'warning');
  else if (!isUndecided(row)) add('error', row.error && `${row.error.kind}: ${row.error.message}`, 'warning');

  add('expected', row.expected, 'good');
  add('actual', actualOf(row), row.status === 'failed' ? 'bad' : 'plain');
  const reply = row.text.trim();
  if (!row.actual?.includes(reply) && !row.actual?.includes(JSON.stringify(reply))) add('reply', reply);
  lines.push(...explainUnclear(row));
  add('settle', unclearChecksOf(row).length > 0 ? howToSettle(run, isUndecided(row)) : undefined, 'faint');
  for (const { name, message } of unmadeChecksOf(row).slice(0, MOST_CHECKS)) {
    add('not judged', `${name}: ${message}`, 'warning');
  }
  for (const warning of row.warnings?.slice(0, MOST_CHECKS) ?? []) add('warning', warning, 'warning');
  add('repaired', [...new Set(row.repairs.map((repair) => repair.message))].join('; '), 'faint');
  add('trials', trialsOf(row));
  for (const exhibit of row.exhibits?.slice(0, MOST_CHECKS) ?? []) {
    if ('path' in exhibit && run.out_dir !== undefined) add(exhibit.kind, `${run.out_dir}/${exhibit.path}`, 'faint');
  }

  const command = repeatCommand(run, row);
  return command === undefined ? lines : [...lines, { label: 'repeat', text: command, tone: 'faint', isCommand: true }];
}
