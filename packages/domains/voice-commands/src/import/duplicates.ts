import { groupBy } from '@rehearse/core';
import { Partitions } from '@rehearse/corpus/logs';
import type { Candidate } from './candidates.js';

/** Merges near duplicates and marks contradictions. It works through the disk, and gives them in no set order. */
export function* distinctOf(candidates: Iterable<Candidate>): Generator<Candidate> {
  const [byKey, bySituation] = [new Partitions<Candidate>(), new Partitions<Candidate>()];
  try {
    for (const candidate of candidates) byKey.add(candidate.key, candidate);
    for (const part of byKey.drain()) for (const own of merged(part)) bySituation.add(own.situation, own);
    for (const part of bySituation.drain())
      for (const alike of groupBy(part, ({ situation }) => situation).values()) yield* withContradictions(alike);
  } finally {
    byKey.close();
    bySituation.close();
  }
}

/** The one with the least history stands for its duplicates. */
function merged(candidates: Iterable<Candidate>): Iterable<Candidate> {
  const byKey = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const known = byKey.get(candidate.key);
    if (known === undefined) byKey.set(candidate.key, candidate);
    else {
      const shared = {
        count: known.count + 1,
        reviewReason: known.reviewReason ?? candidate.reviewReason,
        order: known.order,
      };
      byKey.set(candidate.key, Object.assign(candidate.exchange < known.exchange ? candidate : known, shared));
    }
  }
  return byKey.values();
}

/**
 * If the assistant did different things in the same situation, only its majority behaviour is assumed correct. Once a
 * call has had another outcome, the situation is no longer the same.
 */
function withContradictions(alike: Candidate[]): Candidate[] {
  const trusted = alike.filter(({ reviewReason }) => reviewReason === undefined);
  const counts = new Map<string, number>();
  const countOf = (key: string): number => counts.get(key) ?? 0;
  for (const { choices, count } of trusted)
    for (const [before, call] of choices)
      for (const key of [before, `${before} ${call}`]) counts.set(key, countOf(key) + count);
  for (const candidate of trusted)
    if (candidate.choices.some(([before, call]) => countOf(`${before} ${call}`) * 2 <= countOf(before)))
      candidate.reviewReason = 'the log also shows other calls for the same words';
  return alike;
}
