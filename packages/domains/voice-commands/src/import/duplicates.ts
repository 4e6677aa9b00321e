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

/** If the assistant did different things in the same situation, only its majority behaviour is assumed correct. */
function withContradictions(alike: Candidate[]): Candidate[] {
  const trusted = alike.filter(({ reviewReason }) => reviewReason === undefined);
  const total = trusted.reduce((sum, { count }) => sum + count, 0);
  for (const candidate of trusted)
    if (candidate.count * 2 <= total) candidate.reviewReason = 'the log also shows other calls for the same words';
  return alike;
}
