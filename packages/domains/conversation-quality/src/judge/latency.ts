import { type Check, round } from '@rehearse/core';
import type { LatencyBudget } from '../suite/spec.js';

export interface Timed {
  latency_ms: number;
  first_words_ms?: number;
  timings?: Record<string, number>;
}

const SPEECH_STAGE = /(?:^|_)(?:tts|speech|synthesis)(?:_|$)/i;

/** How long the user waited: until a stream's first words, or else at least as long as the longest stage. */
function timeOf({ latency_ms, first_words_ms, timings = {} }: Timed): number {
  return first_words_ms ?? Math.max(latency_ms, ...Object.values(timings).filter(Number.isFinite));
}

/** A reply that reports speech timings gets the larger budget for speech. */
export function budgetCheck(turns: readonly Timed[], budget: LatencyBudget, speech: boolean): Check {
  const rated = turns.map((turn, place) => {
    const speaks =
      speech ||
      (budget.speech !== false &&
        Object.entries(turn.timings ?? {}).some(([stage, ms]) => ms > 0 && SPEECH_STAGE.test(stage)));
    const until = turn.first_words_ms === undefined ? '' : ' to the first words';
    return { turn: place + 1, until, ms: timeOf(turn), limit: speaks ? budget.speech_ms : budget.text_ms, speaks };
  });
  const deciding = rated.sort((a, b) => a.ms / a.limit - b.ms / b.limit)[
    Math.ceil((rated.length * budget.percentile) / 100) - 1
  ];
  if (deciding === undefined) return { name: 'latency', passed: null, message: 'there was no reply to time' };
  const { turn, until, ms, limit, speaks } = deciding;
  const message =
    `p${budget.percentile} is ${round(ms)} ms${until} (turn ${turn}), ` +
    `and the budget ${speaks ? 'with speech' : 'for text'} is ${limit} ms`;
  const advice = 'Set "latency: { text_ms }" for another budget, or "latency: false" for none.';
  return { name: 'latency', passed: ms <= limit, message, ...(ms > limit && { advice }) };
}

/** The problems with one reply's timings: a missing stage, or an impossible time. */
export function timingFaults(
  timings: Readonly<Record<string, unknown>> | undefined,
  stages: readonly string[],
): string[] {
  const missing = stages.filter((stage) => timings === undefined || !Object.hasOwn(timings, stage));
  const impossible = Object.entries(timings ?? {}).filter(
    ([, ms]) => !(typeof ms === 'number' && ms >= 0 && Number.isFinite(ms)),
  );
  return [
    ...missing.map((stage) => `${stage} is missing`),
    ...impossible.map(([stage, ms]) => `${stage} is ${String(ms)}`),
  ];
}
