import { type Check, type DetailedOutcome, type Exhibit, mean, round } from '@rehearse/core';
import type { HeardUtterance } from './channel.js';
import { countWordErrors, rateOfErrors, wordErrorRate } from './word-error-rate.js';

/** `unknown` when the text alone gave no verdict. */
export type Attribution = 'misheard' | 'misunderstood' | 'unknown';

/** Each is the mean over the case's spoken turns. */
export interface SpeechLatency {
  tts_ms: number;
  stt_ms: number;
  assistant_ms: number;
  total_ms: number;
  budget_ms: number;
}

/** The row's `speech` key. */
export interface SpeechDetails {
  condition: string;
  /** All of the run's conditions, so that a tally can tell them from rephrasings. */
  conditions: readonly string[];
  turns: { said: string; heard: string; word_error_rate: number }[];
  latency?: SpeechLatency;
}

export interface SpeechRun {
  condition: string;
  conditions: readonly string[];
  /** One for each time that something was said, so the same hearing may come twice. */
  hearings: HeardUtterance[];
  budgetMs: number;
}

const EXPLANATIONS: Record<Attribution, string> = {
  misheard: 'misheard: the text alone passes',
  misunderstood: 'misunderstood: the text alone fails too',
  unknown: 'not attributed: the text alone gave no verdict',
};

function latencyOf({ hearings, budgetMs }: SpeechRun, outcome: DetailedOutcome): SpeechLatency {
  const tts_ms = round(mean(hearings.map((hearing) => hearing.tts_ms)));
  const stt_ms = round(mean(hearings.map((hearing) => hearing.stt_ms)));
  const assistant_ms = round(outcome.response_time_ms / hearings.length);
  return { tts_ms, stt_ms, assistant_ms, total_ms: round(tts_ms + stt_ms + assistant_ms), budget_ms: budgetMs };
}

export function withWarning(outcome: DetailedOutcome, warning: string): DetailedOutcome {
  return { ...outcome, warnings: [...(outcome.warnings ?? []), warning] };
}

/** Adds what was heard, and how long it took. */
export function withSpeech(outcome: DetailedOutcome, spoken: SpeechRun, attribution?: Attribution): DetailedOutcome {
  const hearings = [...new Set(spoken.hearings)];
  if (hearings.length === 0) return outcome;
  const counts = hearings.map(({ said, heard }) => countWordErrors(said, heard));
  const total = counts.reduce((sum, count) => ({ errors: sum.errors + count.errors, words: sum.words + count.words }));
  const turns = hearings.map(({ said, heard }) => ({
    said,
    heard,
    word_error_rate: round(wordErrorRate(said, heard), 4),
  }));
  const latency = outcome.error === undefined ? latencyOf(spoken, outcome) : undefined;
  const speech: SpeechDetails = { condition: spoken.condition, conditions: spoken.conditions, turns, latency };
  const table: Exhibit = {
    kind: 'table',
    title: `Speech (${spoken.condition})${attribution === undefined ? '' : `, ${EXPLANATIONS[attribution]}`}`,
    columns: ['Said', 'Heard', 'Word error rate'],
    rows: turns.map((turn) => [turn.said, turn.heard, `${round(turn.word_error_rate * 100)}%`]),
  };
  const detailed = {
    ...outcome,
    exhibits: [...(outcome.exhibits ?? []), table],
    heard: hearings[0]?.heard,
    word_error_rate: round(rateOfErrors(total), 4),
    attribution,
    speech,
  };
  if (latency === undefined || latency.total_ms <= latency.budget_ms) return detailed;
  return withWarning(detailed, `a spoken turn went over the budget of ${latency.budget_ms} ms`);
}

/** Fails a case in which nothing reached the assistant, even one that expects no call. */
export function unheard(outcome: DetailedOutcome, said: string): DetailedOutcome {
  const check: Check = { name: 'heard', passed: false, message: `nothing was heard of ${JSON.stringify(said)}` };
  return { ...outcome, status: 'failed', error: undefined, checks: [...outcome.checks, check] };
}

/** Adds the text-only replay's token usage and unsafe actions, which both count. */
export function withTextReplay(outcome: DetailedOutcome, asText: DetailedOutcome): DetailedOutcome {
  const unsafe = asText.checks
    .filter((check) => check.unsafe && check.passed === false && !outcome.unsafe)
    .map((check) => ({ ...check, message: `given the text alone: ${check.message}` }));
  const [first, second] = [outcome.usage, asText.usage];
  const usage = first &&
    second && {
      input_tokens: first.input_tokens + second.input_tokens,
      output_tokens: first.output_tokens + second.output_tokens,
      cost: first.cost === undefined ? undefined : first.cost + (second.cost ?? 0),
    };
  return {
    ...outcome,
    checks: [...outcome.checks, ...unsafe],
    unsafe: outcome.unsafe || asText.unsafe,
    requests: outcome.requests + asText.requests,
    usage: usage ?? first ?? second,
  };
}
