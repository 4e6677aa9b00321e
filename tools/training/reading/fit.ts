import { createRandom } from '@rehearse/core';
import {
  type Features,
  FIRST_HASH,
  type MessageFeatures,
} from '../../../packages/shared/reading/src/learned/features.js';
import { sharesOf } from '../../../packages/shared/reading/src/learned/model.js';

/** Features by their place in a list of all that were seen, which trains many times faster than a map. */
interface Sparse {
  places: Int32Array;
  values: Float32Array;
}

export interface Encoded {
  whole: Sparse;
  sentences: Sparse[];
}

export interface Row {
  encoded: Encoded;
  isYes: boolean;
  /** How much it counts in training. */
  weight: number;
}

export interface Model {
  weights: Float32Array;
  spread: number;
}

const EPOCHS = 6;
const LEARNING_RATE = 0.25;
const MEASURE_RATE = 0.8;
const MOST_WEIGHTS = 12_000;

const ids: number[] = Array.from({ length: FIRST_HASH }, (_, id) => id);
const placesById = new Map(ids.map((id) => [id, id]));

function sparseOf(features: Features): Sparse {
  for (const id of features.keys()) if (!placesById.has(id)) placesById.set(id, ids.push(id) - 1);
  return {
    places: new Int32Array([...features.keys()].map((id) => placesById.get(id) ?? 0)),
    values: new Float32Array([...features.values()]),
  };
}

export function encode({ whole, sentences }: MessageFeatures): Encoded {
  return { whole: sparseOf(whole), sentences: sentences.map(sparseOf) };
}

function sumOf(weights: Float32Array, { places, values }: Sparse): number {
  let sum = 0;
  for (let at = 0; at < places.length; at++) sum += (weights[places[at] ?? 0] ?? 0) * (values[at] ?? 0);
  return sum;
}

function forward({ weights, spread }: Model, { whole, sentences }: Encoded): { score: number; shares: number[] } {
  const sums = sentences.map((sentence) => sumOf(weights, sentence));
  const shares = sharesOf(sums, spread);
  return { score: shares.reduce((sum, share, at) => sum + share * (sums[at] ?? 0), sumOf(weights, whole)), shares };
}

export function scoreOf(model: Model, encoded: Encoded): number {
  return forward(model, encoded).score;
}

function usesOf(rows: readonly Row[]): Float32Array {
  const uses = new Float32Array(ids.length);
  for (const { encoded, weight } of rows) {
    for (const { places } of [encoded.whole, ...encoded.sentences]) {
      for (const place of places) uses[place] = (uses[place] ?? 0) + weight;
    }
  }
  return uses;
}

/**
 * Logistic regression by seeded gradient descent, with early stopping. Rare features learn fastest and absorb each
 * example's quirks, which did better on held-out batches than a penalty.
 */
export function fit(rows: readonly Row[], spread: number, mostWeights: number = MOST_WEIGHTS): Model {
  const model = { weights: new Float32Array(ids.length), spread };
  const { weights } = model;
  const uses = usesOf(rows);
  const total = rows.reduce((sum, { weight, encoded }) => sum + weight * encoded.sentences.length, 1);
  const rates = uses.map((count, place) => {
    if (place < FIRST_HASH) return MEASURE_RATE;
    return count === 0 ? 0 : ((1 + Math.log(total / (count + 1))) / (0.6 * Math.log(total))) ** 4;
  });
  const descend = ({ places, values }: Sparse, size: number): void => {
    for (let at = 0; size !== 0 && at < places.length; at++) {
      const place = places[at] ?? 0;
      weights[place] = (weights[place] ?? 0) - size * (values[at] ?? 0) * (rates[place] ?? 0);
    }
  };
  const random = createRandom('training');
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = (LEARNING_RATE * (1 - epoch / EPOCHS) * 4) / (1 + spread) ** 2;
    for (const { encoded, isYes, weight } of random.shuffle(rows)) {
      const { score, shares } = forward(model, encoded);
      const size = rate * weight * (1 / (1 + Math.exp(-score)) - Number(isYes));
      if (Math.abs(size) < 1e-3) continue;
      descend(encoded.whole, size);
      for (const [at, sentence] of encoded.sentences.entries()) descend(sentence, size * (shares[at] ?? 0));
    }
  }
  return { weights: pruned(weights, uses, mostWeights), spread };
}

/** Keeps the weights that matter most, which bounds the size of the package. */
function pruned(weights: Float32Array, uses: Float32Array, mostWeights: number): Float32Array {
  const worth = weights.map((weight, place) => weight && Math.abs(weight) * Math.sqrt(uses[place] ?? 0));
  const kept = worth.filter((value) => value > 0).sort();
  const least = kept.at(-mostWeights) ?? 0;
  return weights.map((weight, place) => ((worth[place] ?? 0) >= least ? weight : 0));
}

/** The model's file, as the reader loads it, and what one step of a weight in it is worth. */
export function serialise({ weights }: Model): { bytes: Buffer; step: number } {
  const step = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) / 127;
  const entries: [id: number, steps: number][] = [];
  for (const [place, weight] of weights.entries()) {
    if (Math.round(weight / step) !== 0) entries.push([ids[place] ?? 0, Math.round(weight / step)]);
  }
  const bytes = Buffer.alloc(entries.length * 4);
  for (const [at, [id, steps]] of entries.sort(([a], [b]) => a - b).entries()) {
    bytes.writeInt8(steps, at * 4);
    bytes.writeUIntLE(id, at * 4 + 1, 3);
  }
  return { bytes, step };
}
