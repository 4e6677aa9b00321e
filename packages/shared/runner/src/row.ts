import {
  type Case,
  type Gate,
  groupBy,
  type Outcome,
  type Row,
  rateOf,
  type Status,
  type Totals,
  type Trial,
} from '@rehearse/core';
import type { TrialRecord } from './journal/journal.js';
import { causeOf } from './outcome.js';
import { isLetBy } from './reading/counts.js';
import { addUsage } from './session-recorder.js';

export type PlayedTrial = Pick<TrialRecord, 'variant' | 'trial' | 'extra' | 'outcome'>;

/** A case's `gate` sets its own number of trials, overriding `--repeat`. */
export function trialCount(testCase: Case, repeat: number): number {
  return testCase.skip === undefined ? (testCase.gate?.of ?? repeat) : 1;
}

export function passesNeeded(trials: number, gate: Gate | undefined): number {
  return gate === undefined ? trials : Math.ceil((gate.passes * trials) / gate.of);
}

export function countStatus(trials: readonly { status: Status }[], status: Status): number {
  return trials.filter((trial) => trial.status === status).length;
}

/** Whether so many of a variant's planned trials failed that it cannot pass, whatever the others did. */
export function hasFailed(trials: readonly Trial[], gate: Gate | undefined): boolean {
  const planned = trials.filter(({ extra }) => !extra);
  return planned.length - countStatus(planned, 'failed') < passesNeeded(planned.length, gate);
}

export function byVariant(trials: readonly Trial[]): Map<string, Trial[]> {
  return groupBy(trials, (trial) => trial.variant ?? '');
}

/** A row's trials, also when it was played only once. */
export function trialsOf(row: Row): Trial[] {
  return row.trials ?? [{ trial: 0, status: row.status, response_time_ms: row.response_time_ms }];
}

export function totalsOf(outcome: Outcome): Totals {
  const { requests, usage, repairs, retried } = outcome;
  return { requests, usage, repairs: repairs.length, retries: retried?.length ?? 0 };
}

export function addTotals(left: Totals, right: Totals): Totals {
  return {
    requests: left.requests + right.requests,
    usage: addUsage(left.usage, right.usage),
    repairs: left.repairs + right.repairs,
    retries: left.retries + right.retries,
  };
}

/** One case from all its trials, which come in planned order with the case as written first. */
export function rowOf(testCase: Case, played: readonly [PlayedTrial, ...PlayedTrial[]], target?: string): Row {
  const trials = played.length > 1 ? played.map(summariseTrial) : undefined;
  const { status, variant } = trials
    ? decide(trials, testCase.gate)
    : { status: played[0].outcome.status, variant: '' };
  const shown =
    played.find(({ outcome }) => outcome.unsafe) ??
    played.find((trial) => trial.variant === variant && trial.outcome.status === status) ??
    played[0];
  const row = buildRow(testCase, shown, status, target);
  if (trials === undefined) return row;

  const groups = byVariant(trials);
  const plain = (groups.get('') ?? []).filter((trial) => !trial.extra);
  const passes = countStatus(plain, 'passed');
  const judged = passes + countStatus(plain, 'failed');
  if (plain.length > 1 && judged > 0) row.pass_rate = rateOf(passes, judged);
  row.flaky = [...groups.values()].some(
    (group) => countStatus(group, 'passed') > 0 && countStatus(group, 'failed') > 0,
  );
  row.totals = played.map(({ outcome }) => totalsOf(outcome)).reduce(addTotals);
  row.trials = trials;
  return row;
}

function buildRow(testCase: Case, { variant, outcome }: PlayedTrial, status: Status, target?: string): Row {
  const head = {
    id: testCase.id,
    index: testCase.index,
    domain: testCase.domain,
    target,
    status,
    passed: status === 'passed',
    title: testCase.title,
    utterance: testCase.utterance,
    reason: testCase.reason ?? null,
    tags: testCase.tags,
    source: testCase.source,
    variant: variant || undefined,
    gate: testCase.gate,
  };
  // `head` comes first for readability, and last so that a domain cannot overwrite its keys. Starting the literal with
  // a spread would make V8 create a new hidden class for every row.
  return Object.assign({ id: head.id, ...(head as object), ...outcome }, head);
}

function summariseTrial({ variant, trial, extra, outcome }: PlayedTrial): Trial {
  return {
    variant: variant || undefined,
    trial,
    status: outcome.status,
    unsafe: outcome.unsafe || undefined,
    message: causeOf(outcome),
    response_time_ms: outcome.response_time_ms,
    extra,
    let_by: isLetBy(outcome) || undefined,
    word_error_rate: typeof outcome.word_error_rate === 'number' ? outcome.word_error_rate : undefined,
  };
}

/** The worst variant decides the status. An unsafe action fails the case regardless of its gate. */
function decide(trials: readonly Trial[], gate: Gate | undefined): { status: Status; variant: string } {
  if (trials.some((trial) => trial.unsafe)) return { status: 'failed', variant: '' };
  const verdicts = [...byVariant(trials.filter((trial) => !trial.extra))].map(([variant, group]) => ({
    variant,
    status: statusOver(group, gate),
  }));
  const worst = verdicts.find(({ status }) => status === 'failed') ?? verdicts.find(({ status }) => status === 'error');
  return worst ?? verdicts[0] ?? { status: 'error', variant: '' };
}

function statusOver(trials: readonly Trial[], gate: Gate | undefined): Status {
  if (countStatus(trials, 'passed') >= passesNeeded(trials.length, gate)) return 'passed';
  if (hasFailed(trials, gate)) return 'failed';
  return countStatus(trials, 'error') > 0 ? 'error' : 'skipped';
}
