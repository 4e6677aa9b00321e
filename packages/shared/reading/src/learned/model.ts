import { type Features, FIRST_HASH, type MessageFeatures } from './features.js';
import { readWeightsFile } from './files.js';

/** A model's entry in `models.json`. */
export interface Calibration {
  /** The scale of the stored 8-bit weights. */
  step: number;
  /** The weight of all sentences together, relative to the highest-scoring one. */
  spread: number;
  /** A score from `yes` up is a yes, one below `no` is a no, and between them it is unclear. */
  yes: number;
  no: number;
  /** Its score is averaged with that of the model `NAME_opening`, which reads only the first sentences. */
  hasOpeningModel?: boolean;
}

export interface Prediction {
  /** The log of the odds of yes. */
  score: number;
  answer: 'yes' | 'no' | 'unclear';
  /** The index of the highest-scoring sentence. */
  sentence: number;
}

interface Weights {
  /** Most of a text's features are measures, and a list finds those faster than a map. */
  measures: Int8Array;
  hashed: Map<number, number>;
}

let calibrations: Record<string, Calibration> | undefined;
const tables = new Map<string, Weights>();

/** A model's file is a list of 32-bit numbers: a feature's id in the upper 24 bits, and its weight in the lower 8. */
function weightsOf(name: string): Weights {
  let weights = tables.get(name);
  if (weights) return weights;
  const bytes = readWeightsFile(`${name}.bin`);
  weights = { measures: new Int8Array(FIRST_HASH), hashed: new Map() };
  for (let at = 0; at < bytes.length; at += 4) {
    const id = bytes.readUIntLE(at + 1, 3);
    if (id < FIRST_HASH) weights.measures[id] = bytes.readInt8(at);
    else weights.hashed.set(id, bytes.readInt8(at));
  }
  tables.set(name, weights);
  return weights;
}

/** How much each sentence's sum counts towards the score. Training uses it too. */
export function sharesOf(sums: readonly number[], spread: number): number[] {
  const strongest = sums.indexOf(Math.max(...sums));
  return sums.map((_, place) => Number(place === strongest) + spread / Math.sqrt(sums.length));
}

const OPENING_SENTENCES = 2;

/** What an opening model sees of a message. Training uses it too. */
export function openingOf<Message extends { sentences: unknown[] }>(message: Message): Message {
  return { ...message, sentences: message.sentences.slice(0, OPENING_SENTENCES) };
}

function calibrationOf(name: string): Calibration {
  calibrations ??= JSON.parse(readWeightsFile('models.json').toString()) as Record<string, Calibration>;
  const calibration = calibrations[name];
  if (calibration === undefined) throw new Error(`the reader has no model "${name}"`);
  return calibration;
}

function scoreOf(name: string, { whole, sentences }: MessageFeatures): Omit<Prediction, 'answer'> {
  const { step, spread } = calibrationOf(name);
  const { measures, hashed } = weightsOf(name);
  const sumOf = (features: Features): number => {
    let sum = 0;
    for (const [id, value] of features) sum += value * ((id < FIRST_HASH ? measures[id] : hashed.get(id)) ?? 0);
    return sum * step;
  };
  const sums = sentences.map(sumOf);
  const score = sharesOf(sums, spread).reduce((sum, share, at) => sum + share * (sums[at] ?? 0), sumOf(whole));
  return { score, sentence: sums.indexOf(Math.max(...sums)) };
}

export function predict(name: string, described: MessageFeatures): Prediction {
  const { yes, no, hasOpeningModel } = calibrationOf(name);
  const own = scoreOf(name, described);
  const score = hasOpeningModel ? (own.score + scoreOf(`${name}_opening`, openingOf(described)).score) / 2 : own.score;
  return { score, answer: score >= yes ? 'yes' : score < no ? 'no' : 'unclear', sentence: own.sentence };
}
