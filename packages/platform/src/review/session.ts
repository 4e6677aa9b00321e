import { existsSync } from 'node:fs';
import { InputError, messageOf, type Row, type Ruling, rulingOn, type Verdict } from '@rehearse/core';
import type { ServedVerdict } from '@rehearse/reporters';
import { readRulings } from '../reading/rulings-file.js';
import type { Judged } from './judge-again.js';
import { writeRuling } from './write-ruling.js';

interface Parts {
  stored: Judged;
  /** The rulings file, which need not exist yet. */
  file: string;
  judge(): Promise<Judged>;
  onVerdict?(verdict: Verdict): void;
}

/** A run under review. It accepts rulings and returns the run's results with them applied. */
export class ReviewSession {
  private judged: Judged;
  private problem?: string;
  /** The rulings as last read. Kept while the file is unreadable, so that the page does not show them as lost. */
  private rulings: ServedVerdict['rulings'] = {};
  /** Identifies the rulings that `judged` was computed with. */
  private judgedBy?: string;
  private judging: Promise<unknown> = Promise.resolve();
  /** Every reading that a page may have shown. With repeats, a ruling can change which trial a row shows. */
  private readonly readings = new Map<string, Ruling>();
  /** The rows that a ruling has changed so far. */
  private readonly changed = new Set<string>();

  constructor(private readonly parts: Parts) {
    this.judged = parts.stored;
    this.note(parts.stored.rows);
  }

  /** The ruling is on the disk when this returns. */
  rule(key: string, ruling: Ruling['ruling']): void {
    const entry = this.readings.get(key);
    if (entry === undefined) throw new InputError('this run has no such reading; reload the page');
    writeRuling(this.parts.file, { ...entry, ruling });
  }

  /** Judges the run again if the file's rulings have changed, here or in an editor. One judging runs at a time. */
  current(rows: 'all' | 'changed'): Promise<ServedVerdict> {
    const next = this.judging.then(async (): Promise<ServedVerdict> => {
      await this.refresh();
      const { report, rows: all } = this.judged;
      const wanted = rows === 'all' ? all : all.filter((row) => this.changed.has(nameOf(row)));
      return { file: this.parts.file, rulings: this.rulings, problem: this.problem, report, rows: wanted };
    });
    this.judging = next;
    return next;
  }

  async idle(): Promise<void> {
    await this.judging;
  }

  private async refresh(): Promise<void> {
    const { file, judge, onVerdict } = this.parts;
    try {
      const ruled = (existsSync(file) ? readRulings(file) : []).filter(({ ruling }) => ruling !== null);
      this.rulings = Object.fromEntries(ruled.map(({ key, ruling }) => [key, ruling]));
      if (JSON.stringify(this.rulings) !== this.judgedBy) {
        const isFirst = this.judgedBy === undefined;
        this.take(await judge());
        this.judgedBy = JSON.stringify(this.rulings);
        if (!isFirst) onVerdict?.(this.judged.report.verdict);
      }
      this.problem = undefined;
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  private take(judged: Judged): void {
    const before = new Map(this.judged.rows.map((row) => [nameOf(row), outcomeOf(row)]));
    for (const row of judged.rows) if (before.get(nameOf(row)) !== outcomeOf(row)) this.changed.add(nameOf(row));
    this.note(judged.rows);
    this.judged = judged;
  }

  private note(rows: readonly Row[]): void {
    for (const row of rows) {
      for (const check of row.checks) {
        const entry = this.readings.has(check.reading?.key ?? '') ? undefined : rulingOn(row, check, null);
        if (entry !== undefined) this.readings.set(entry.key, entry);
      }
    }
  }
}

function nameOf({ id, target }: Row): string {
  return JSON.stringify([id, target]);
}

function outcomeOf({ index, status, error, checks, trials }: Row): string {
  return JSON.stringify([index, status, error, checks, trials]);
}
