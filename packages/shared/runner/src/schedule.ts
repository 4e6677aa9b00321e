import { setMaxListeners } from 'node:events';
import {
  type Case,
  type DetailedOutcome,
  InputError,
  type Redact,
  type Row,
  type RunInfo,
  redactValue,
  TargetError,
} from '@rehearse/core';
import type { TargetBaseline } from './gate/baseline.js';
import { isNewFailure, nextRerun } from './gate/reruns.js';
import type { Journal, TrialKey, TrialRecord } from './journal/journal.js';
import { type Fault, faultOf, unplayed } from './outcome.js';
import type { Played } from './play.js';
import { inPool } from './pool.js';
import { type PlayedTrial, rowOf, trialCount } from './row.js';
import type { TrialRunner } from './trial-runner.js';

/** A target as the scheduler sees it: a name, and a function that plays one trial locally or remotely. */
export interface ScheduledTarget {
  name: string;
  concurrency: number;
  /** A `TargetError` makes the trial an error. Any other rejection ends the run. */
  play(testCase: Case, key: TrialKey, signal: AbortSignal): Promise<Played>;
}

export interface ScheduleOptions {
  cases: readonly Case[];
  /** The targets under test. */
  contestants: readonly ScheduledTarget[];
  /** Lists the variants of each case. */
  player: TrialRunner;
  journal: Pick<Journal, 'append' | 'recordsOf' | 'store'>;
  repeat: number;
  redact?: Redact;
  signal?: AbortSignal;
}

type Slot = Pick<TrialKey, 'variant' | 'trial'>;

/** Faults that would recur in every later case. Their trials are not journalled, so `--resume` plays them again. */
const STOPPING_FAULTS: Readonly<Record<string, 'fatal' | 'budget'>> = {
  auth: 'fatal',
  missing_model: 'fatal',
  input: 'fatal',
  budget: 'budget',
};
const NOT_PLAYED = { kind: 'not_played', message: 'the run ended before this case was played' };
const INTERRUPTED = { kind: 'interrupted', message: 'Interrupted; run again with --resume to finish' } as const;

/** Plays the trials that the journal lacks, and reads rows back from it. */
export class Schedule {
  stopped: RunInfo['stopped'];
  private readonly controller = new AbortController();

  constructor(private readonly options: ScheduleOptions) {
    setMaxListeners(0, this.controller.signal);
    if (options.signal?.aborted) this.stop(INTERRUPTED);
    options.signal?.addEventListener('abort', () => this.stop(INTERRUPTED), {
      once: true,
      signal: this.controller.signal,
    });
  }

  async playAll(onCaseEnd: (row: Row) => void): Promise<void> {
    for (const scheduled of this.options.contestants) {
      await this.inPool(this.trialsToPlay(scheduled, onCaseEnd), scheduled, (play) => play());
    }
  }

  /** Reruns each newly failing case until it passes or has failed `limit` times. */
  async confirm(scheduled: ScheduledTarget, baseline: TargetBaseline, limit: number): Promise<void> {
    await this.inPool(this.options.cases, scheduled, async (testCase) => {
      let row = this.rowOf(testCase, scheduled.name);
      const before = baseline.cases.get(row.id);
      if (before === undefined || !isNewFailure(before, row)) return;
      for (let slot = nextRerun(before, row, limit); slot && !this.stopped; slot = nextRerun(before, row, limit)) {
        if (!(await this.playOne(scheduled, testCase, slot, true))) return;
        row = this.rowOf(testCase, scheduled.name);
      }
    });
  }

  get contestants(): readonly ScheduledTarget[] {
    return this.options.contestants;
  }

  /** In corpus order, read from the journal on each iteration. */
  get rows(): Iterable<Row> {
    return { [Symbol.iterator]: (): Iterator<Row> => this.readRows() };
  }

  private *readRows(): Generator<Row> {
    for (const testCase of this.options.cases) {
      for (const { name } of this.options.contestants) yield this.rowOf(testCase, name);
    }
  }

  private *trialsToPlay(scheduled: ScheduledTarget, onCaseEnd: (row: Row) => void): Generator<() => Promise<void>> {
    for (const testCase of this.options.cases) {
      const records = this.options.journal.recordsOf(scheduled.name, testCase.id);
      const slots = this.slotsOf(testCase);
      const done = records.length > 0 ? new Set(records.map(slotName)) : undefined;
      const missing = done ? slots.filter((slot) => !done.has(slotName(slot))) : slots;
      let left = missing.length;
      if (left === 0) onCaseEnd(this.rowOf(testCase, scheduled.name, records));
      for (const slot of missing) {
        yield async (): Promise<void> => {
          const record = await this.playOne(scheduled, testCase, slot);
          if (record === undefined) return;
          records.push(record);
          if (--left === 0) onCaseEnd(this.rowOf(testCase, scheduled.name, records));
        };
      }
    }
  }

  private async playOne(
    scheduled: ScheduledTarget,
    testCase: Case,
    slot: Slot,
    extra?: true,
  ): Promise<TrialRecord | undefined> {
    const { journal, redact } = this.options;
    const { signal } = this.controller;
    const key = { target: scheduled.name, case: testCase.id, variant: slot.variant, trial: slot.trial };
    try {
      const { outcome, attachments } = await scheduled.play(testCase, key, signal).catch((error: unknown): Played => {
        if (signal.aborted || !(error instanceof TargetError)) throw error;
        return { outcome: this.unplayed(testCase, faultOf(error)), attachments: [] };
      });
      if (!this.isWorthKeeping(outcome, extra)) return undefined;
      if (attachments.length > 0)
        outcome.exhibits = [...(outcome.exhibits ?? []), ...attachments.map((file) => journal.store(file))];
      return journal.append(Object.assign({}, key, { extra, outcome }), redact);
    } catch (error) {
      if (error instanceof InputError) this.stop({ kind: 'fatal', message: error.message });
      else if (!signal.aborted) throw error;
      return undefined;
    }
  }

  private isWorthKeeping({ error, unsafe }: DetailedOutcome, extra?: true): boolean {
    if (error === undefined) return true;
    const kind = STOPPING_FAULTS[error.kind];
    if (kind !== undefined) this.stop({ kind, message: error.message });
    // A cassette or a stored run holds only the trials that were played, and cannot give a rerun.
    return unsafe || !(kind !== undefined || (extra && ['cassette_miss', 'not_stored'].includes(error.kind)));
  }

  private stop(cause: NonNullable<RunInfo['stopped']>): void {
    if (this.stopped === undefined || this.stopped.kind === 'budget')
      this.stopped = redactValue(cause, this.options.redact);
    // When a spending cap is reached, requests in flight are already paid for, so let them finish.
    if (cause.kind !== 'budget') this.controller.abort(new Error(cause.message));
  }

  private inPool<Item>(
    items: Iterable<Item>,
    scheduled: ScheduledTarget,
    work: (item: Item) => Promise<void>,
  ): Promise<void> {
    return inPool(items, scheduled.concurrency, work, () => this.stopped !== undefined);
  }

  private unplayed(testCase: Case, fault: Fault): DetailedOutcome {
    return unplayed(fault, this.options.player.domainOf(testCase).describe?.(testCase));
  }

  private slotsOf(testCase: Case): Slot[] {
    const count = trialCount(testCase, this.options.repeat);
    const slots: Slot[] = [];
    for (const variant of this.options.player.variantNames(testCase)) {
      for (let trial = 0; trial < count; trial++) slots.push({ variant, trial });
    }
    return slots;
  }

  private rowOf(testCase: Case, target: string, known?: readonly TrialRecord[]): Row {
    const { journal, contestants } = this.options;
    const records = known ?? journal.recordsOf(target, testCase.id);
    const slots = this.slotsOf(testCase);
    const isWhole = records.length === slots.length && records.every((record, at) => isRecordOf(record, slots[at]));
    const played = isWhole ? records : this.inPlannedOrder(testCase, slots, records);
    return rowOf(testCase, played as [PlayedTrial, ...PlayedTrial[]], contestants.length > 1 ? target : undefined);
  }

  private inPlannedOrder(testCase: Case, slots: readonly Slot[], records: readonly TrialRecord[]): PlayedTrial[] {
    const bySlot = new Map(records.map((record) => [slotName(record), record]));
    const notPlayed = (slot: Slot): PlayedTrial => ({ outcome: this.unplayed(testCase, NOT_PLAYED), ...slot });
    const planned = slots.map((slot) => bySlot.get(slotName(slot)) ?? notPlayed(slot));
    // An older journal may hold more trials of a gated case than are planned now. What was played still counts.
    const names = new Set(slots.map(slotName));
    return [...planned, ...records.filter((record) => record.extra || !names.has(slotName(record)))];
  }
}

function isRecordOf(record: TrialRecord, slot: Slot | undefined): boolean {
  return !record.extra && record.trial === slot?.trial && record.variant === slot.variant;
}

function slotName({ variant, trial }: Slot): string {
  return `${trial} ${variant}`;
}
