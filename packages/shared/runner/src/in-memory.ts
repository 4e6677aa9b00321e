import type { Comparison, Exhibit, Row, RunInfo } from '@rehearse/core';
import { type Redact, redactValue } from '@rehearse/core';
import { applyGate } from './gate/apply.js';
import type { TrialRecord } from './journal/journal.js';
import type { RunCasesOptions } from './run.js';
import { Schedule, type ScheduleOptions } from './schedule.js';

export type InMemoryOptions = Omit<ScheduleOptions, 'journal'> & Pick<RunCasesOptions, 'baseline'>;

export interface InMemoryRun {
  rows: Row[];
  comparison?: Comparison;
  stopped?: RunInfo['stopped'];
}

/** Plays cases as `runCases` does, but writes nothing: for a test framework, or a simulation of the gate. */
export async function runInMemory(options: InMemoryOptions): Promise<InMemoryRun> {
  const records = new Map<string, TrialRecord[]>();
  const journal: ScheduleOptions['journal'] = {
    append(given: TrialRecord, redact?: Redact): TrialRecord {
      const record = { ...given, outcome: redactValue(given.outcome, redact) };
      records.set(`${record.target}\n${record.case}`, [...journal.recordsOf(record.target, record.case), record]);
      return record;
    },
    recordsOf: (target, id) => [...(records.get(`${target}\n${id}`) ?? [])],
    store: ({ title }): Exhibit => ({
      kind: 'list',
      title,
      items: ['Pictures and sounds are kept only in a run with a journal.'],
    }),
  };
  const schedule = new Schedule({ ...options, journal });
  await schedule.playAll(() => {});
  const comparison = options.baseline && (await applyGate(schedule, options.baseline));
  return { rows: [...schedule.rows], comparison, stopped: schedule.stopped };
}
