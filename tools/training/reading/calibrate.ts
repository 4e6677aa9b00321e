import type { Calibration } from '../../../packages/shared/reading/src/learned/model.js';
import { fit, type Row, scoreOf } from './fit.js';

export interface Sample extends Row {
  batch?: number;
  /** Written for this question, and so hard. The others are borrowed from other questions. */
  isOwn: boolean;
}

export interface Scored extends Sample {
  score: number;
  fold: number;
}

/** The shares of held-out examples that may be misread, from which the two thresholds follow. */
export interface Budget {
  /** Of the question's own `no` examples, read as yes. */
  falseYes: number;
  /** Of its own `yes` examples, read as no. */
  falseNo: number;
  /** Of borrowed `no` examples, read as yes, and as yes or unclear. These matter where every message is read. */
  borrowed?: { yes: number; doubt: number };
  /** No lower score is a yes, whatever the held-out examples allow. */
  lowestYes?: number;
}

export const FOLDS = 4;

/** Each blind example's score from a model that saw nothing of its batch. */
export function crossValidate(samples: readonly Sample[], spread: number, mostWeights?: number): Scored[] {
  return Array.from({ length: FOLDS }, (_, fold) => {
    const isHeldOut = ({ batch }: Sample): boolean => batch !== undefined && batch % FOLDS === fold;
    const model = fit(
      samples.filter((sample) => !isHeldOut(sample)),
      spread,
      mostWeights,
    );
    return samples.filter(isHeldOut).map((sample) => ({ ...sample, fold, score: scoreOf(model, sample.encoded) }));
  }).flat();
}

function quantile(scored: readonly Scored[], share: number): number {
  const scores = scored.map(({ score }) => score).sort((a, b) => a - b);
  return scores[Math.floor(share * (scores.length - 1))] ?? Number.NEGATIVE_INFINITY;
}

/** A score this close to the decision boundary is always unclear, however well the held-out examples separate. */
const NARROWEST_DOUBT = 0.4;

export function thresholdsOf(scored: readonly Scored[], budget: Budget): Pick<Calibration, 'yes' | 'no'> {
  const [ownYes, ownNo] = [true, false].map((isYes) => scored.filter((it) => it.isOwn && it.isYes === isYes));
  const borrowedNo = budget.borrowed ? scored.filter(({ isOwn, isYes }) => !isOwn && !isYes) : [];
  const leastYes = Math.max(quantile(borrowedNo, 1 - (budget.borrowed?.yes ?? 0)), budget.lowestYes ?? -Infinity);
  const leastNo = quantile(borrowedNo, 1 - (budget.borrowed?.doubt ?? 0));
  const yes = Math.max(quantile(ownNo ?? [], 1 - budget.falseYes), leastYes);
  const no = Math.max(quantile(ownYes ?? [], budget.falseNo), leastNo);
  if (yes - no >= NARROWEST_DOUBT) return { yes, no };
  const lower = Math.max((yes + no - NARROWEST_DOUBT) / 2, leastNo);
  return { yes: Math.max(lower + NARROWEST_DOUBT, leastYes), no: lower };
}

/** Each example's answer, by thresholds that were set without its batch. */
export function heldOutAnswers(scored: readonly Scored[], budget: Budget): (Scored & { answer?: boolean })[] {
  return Array.from({ length: FOLDS }, (_, fold) => {
    const others = scored.filter((sample) => sample.fold !== fold);
    if (!others.some(({ isOwn }) => isOwn)) return [];
    const { yes, no } = thresholdsOf(others, budget);
    return scored
      .filter((sample) => sample.fold === fold)
      .map((sample) => ({ ...sample, answer: sample.score >= yes ? true : sample.score < no ? false : undefined }));
  }).flat();
}

/** The chance that a `yes` example scores above a `no` one. */
export function areaUnderCurve(scored: readonly Scored[]): number {
  let [below, pairs] = [0, 0];
  for (const { isYes } of scored.toSorted((a, b) => a.score - b.score)) {
    if (isYes) pairs += below;
    else below++;
  }
  return pairs / (below * (scored.length - below));
}
