import {
  type Case,
  InputError,
  type JsonObject,
  messageOf,
  type Problem,
  type Report,
  type Reporter,
  type RunInfo,
  redactValue,
} from '@rehearse/core';
import { fingerprint } from './fingerprint.js';
import { applyGate } from './gate/apply.js';
import type { Baseline } from './gate/baseline.js';
import { Journal } from './journal/journal.js';
import { buildReport, type ReportOptions } from './report.js';
import { Schedule, type ScheduleOptions } from './schedule.js';
import { TranscriptWriter } from './stored/file.js';

export interface RunCasesOptions
  extends Omit<ScheduleOptions, 'journal' | 'repeat'>,
    Omit<ReportOptions, 'comparison' | 'doubts'> {
  run: RunInfo & { out_dir: string };
  /** Besides the corpus: what must stay the same for the run to be resumed, by name. */
  identity: Readonly<Record<string, unknown>>;
  resume?: boolean;
  /** Stores each trial's transcript beside the journal, with these options of the run. */
  storeWith?: JsonObject;
  baseline?: Baseline;
  /** Whether a case of the baseline still exists, although it may not be selected. */
  isInCorpus?(id: string): boolean;
  reporters: readonly Reporter[];
  onWarning?(problem: Problem): void;
  /** Closes the targets after the last trial and before the verdict. If it rejects, the run does not pass. */
  close?(): Promise<void>;
}

/** Changes when what is played or expected changes, and not when a case moves or its reason is reworded. */
export function caseHash(testCase: Case): string {
  return fingerprint([testCase.id, testCase.spec, testCase.gate, testCase.skip]);
}

/** Plays the cases into the journal in `run.out_dir`, applies the gate, and hands the report to the reporters. */
export async function runCases(options: RunCasesOptions): Promise<Report> {
  const { reporters, baseline, cases, contestants } = options;
  const hashes = Object.entries(options.identity).map(([name, value]) => [name, fingerprint(value)]);
  const identity = { corpus: options.run.corpus_hash, ...Object.fromEntries(hashes) };
  const journal = await Journal.open(
    options.run.out_dir,
    { started_at: options.run.started_at, identity },
    options.resume === true,
  );
  let transcripts: TranscriptWriter | undefined;
  try {
    for (const warning of journal.warnings) options.onWarning?.(warning);
    const run = { ...options.run, started_at: journal.header.started_at, resumed_trials: journal.resumedTrials };
    const targets = contestants.map(({ name }) => name);
    const header = options.storeWith && { started_at: run.started_at, targets, options: options.storeWith };
    transcripts = header && new TranscriptWriter(run.out_dir, header, options.resume === true, options.redact);
    const storing = contestants.map((scheduled) => transcripts?.wrap(scheduled) ?? scheduled);
    const schedule = new Schedule({ ...options, contestants: storing, journal, repeat: run.repeat });
    for (const reporter of reporters) reporter.onRunStart?.(run, cases.length * contestants.length);
    await schedule.playAll((row) => {
      for (const reporter of reporters) reporter.onCaseEnd?.(row);
    });
    const gate = { isInCorpus: options.isInCorpus, isShard: (run.shard?.count ?? 1) > 1 };
    const comparison = baseline && (await applyGate(schedule, baseline, gate));

    let { stopped } = schedule;
    await options.close?.().catch((error: unknown) => {
      const message = redactValue(messageOf(error), options.redact);
      if (error instanceof InputError) stopped ??= { kind: 'fatal', message };
      else journal.appendLateFault(message);
    });

    const late_faults = journal.lateFaults.length > 0 ? journal.lateFaults : undefined;
    for (const fault of late_faults ?? []) transcripts?.appendLateFault(fault);
    const finished = { ...run, finished_at: new Date().toISOString(), stopped, late_faults };
    const report = buildReport(finished, schedule.rows, { ...options, comparison });
    // If one reporter fails, the others must still run.
    const failures: unknown[] = [];
    for (const reporter of reporters) {
      try {
        await reporter.onRunEnd?.(report, schedule.rows);
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
    return report;
  } finally {
    transcripts?.close();
    journal.close();
  }
}
