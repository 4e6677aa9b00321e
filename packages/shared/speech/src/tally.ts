import {
  type Exhibit,
  mean,
  percentilesOf,
  type Rate,
  type Row,
  rateOf,
  round,
  type Tally,
  type TallyResult,
  type Trial,
} from '@rehearse/core';
import type { Attribution, SpeechDetails, SpeechLatency } from './outcome.js';

const STAGES = {
  tts_ms: 'Text to speech',
  stt_ms: 'Speech to text',
  assistant_ms: 'Assistant',
  total_ms: 'Whole turn',
} as const;

type TrialSummary = Pick<Trial, 'variant' | 'status' | 'unsafe' | 'extra' | 'word_error_rate'>;

/** One entry for each case, so that repeats and rephrasings do not narrow the interval. */
interface ConditionTotals {
  passShares: number[];
  wordErrorRates: number[];
  errored: number;
  unsafe: number;
}

interface ConditionFigures {
  condition: string;
  accuracy: Rate;
  word_error_rate: number | null;
  errored: number;
  unsafe: number;
}

function trialsOf(row: Row): TrialSummary[] {
  const word_error_rate = typeof row.word_error_rate === 'number' ? row.word_error_rate : undefined;
  return (row.trials ?? [{ status: row.status, unsafe: row.unsafe, word_error_rate }]).filter(
    (trial: TrialSummary) => !trial.extra,
  );
}

function conditionOf({ variant = '' }: TrialSummary, conditions: readonly string[]): string | undefined {
  return conditions.find((condition) => variant === condition || variant.endsWith(` + ${condition}`)) ?? conditions[0];
}

function figuresOf(
  condition: string,
  { passShares, wordErrorRates, errored, unsafe }: ConditionTotals,
): ConditionFigures {
  const accuracy = rateOf(
    passShares.reduce((sum, share) => sum + share, 0),
    passShares.length,
  );
  return {
    condition,
    accuracy,
    word_error_rate: wordErrorRates.length > 0 ? round(mean(wordErrorRates), 4) : null,
    errored,
    unsafe,
  };
}

class SpeechTally implements Tally {
  private readonly cases: TrialSummary[][] = [];
  private readonly latencies: SpeechLatency[] = [];
  private readonly failures: Record<Attribution, number[]> = { misheard: [], misunderstood: [], unknown: [] };
  /** Known from any row in which something was heard. */
  private conditions?: readonly string[];

  add(row: Row): void {
    const speech = row.speech as SpeechDetails | undefined;
    if (speech === undefined && (row.utterance === undefined || row.status === 'skipped')) return;
    this.conditions ??= speech?.conditions;
    this.cases.push(trialsOf(row));
    if (speech?.latency !== undefined) this.latencies.push(speech.latency);
    if (row.status === 'failed' && speech !== undefined)
      this.failures[(row.attribution as Attribution | undefined) ?? 'unknown'].push(row.index);
  }

  finish(): TallyResult {
    const { conditions, latencies } = this;
    if (conditions === undefined) return { exhibits: [] };
    const figures = conditions.map((condition) => figuresOf(condition, this.totalsUnder(condition, conditions)));
    const stages = Object.entries(STAGES).flatMap(([key, label]) => {
      const spread = percentilesOf(latencies.map((latency) => latency[key as keyof typeof STAGES]));
      return spread === undefined ? [] : [{ key, label, spread }];
    });
    const causesOfFailure = Object.entries(this.failures);
    const failures = Object.fromEntries(causesOfFailure.map(([cause, cases]) => [cause, cases.length]));
    const seen = causesOfFailure.filter(([, cases]) => cases.length > 0);
    const budget_ms = latencies[0]?.budget_ms;
    const over_budget = latencies.filter((latency) => latency.total_ms > latency.budget_ms).length;
    const latency: Exhibit = {
      kind: 'table',
      title:
        `Milliseconds for each spoken turn (${over_budget} of ` +
        `${latencies.length} cases over the budget of ${budget_ms})`,
      columns: ['Stage', 'p50', 'p95', 'Longest'],
      rows: stages.map(({ label, spread }) => [label, spread.p50, spread.p95, spread.max]),
      cases: stages.map(() => null),
    };
    const causes: Exhibit = {
      kind: 'figures',
      title: 'Why spoken cases failed',
      figures: seen.map(([label, cases]) => ({ label, value: cases.length })),
      cases: seen.map(([, cases]) => cases),
    };
    const byStage = Object.fromEntries(stages.map(({ key, spread }) => [key, spread]));
    return {
      summary: {
        word_error_rate: figures[0]?.word_error_rate,
        misheard: failures.misheard,
        misunderstood: failures.misunderstood,
      },
      analysis: { speech: { conditions: figures, failures, latency: { ...byStage, budget_ms, over_budget } } },
      exhibits: [
        conditionTable(figures),
        ...(causes.figures.length > 0 ? [causes] : []),
        ...(stages.length > 0 ? [latency] : []),
      ],
    };
  }

  private totalsUnder(condition: string, conditions: readonly string[]): ConditionTotals {
    const totals: ConditionTotals = { passShares: [], wordErrorRates: [], errored: 0, unsafe: 0 };
    for (const all of this.cases) {
      const trials = all.filter((trial) => conditionOf(trial, conditions) === condition);
      if (trials.length === 0) continue;
      const rates = trials.flatMap((trial) => trial.word_error_rate ?? []);
      totals.passShares.push(mean(trials.map((trial) => Number(trial.status === 'passed'))));
      if (rates.length > 0) totals.wordErrorRates.push(mean(rates));
      totals.errored += Number(trials.some((trial) => trial.status === 'error'));
      totals.unsafe += Number(trials.some((trial) => trial.unsafe));
    }
    return totals;
  }
}

function conditionTable(figures: readonly ConditionFigures[]): Exhibit {
  return {
    kind: 'table',
    title: 'Accuracy through speech',
    columns: ['Condition', 'Passed', 'Word error rate', 'Errors', 'Unsafe'],
    rows: figures.map(({ condition, accuracy, word_error_rate, errored, unsafe }) => [
      condition,
      accuracy,
      word_error_rate === null ? null : `${round(word_error_rate * 100)}%`,
      errored,
      unsafe,
    ]),
    cases: figures.map(() => null),
    alerts: figures.flatMap(({ unsafe }, index) => (unsafe > 0 ? [index] : [])),
  };
}

/** Accuracy and word error rate under each condition, the causes of failures, and latency by stage. */
export function createSpeechTally(): Tally {
  return new SpeechTally();
}
