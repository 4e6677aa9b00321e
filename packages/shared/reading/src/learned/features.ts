import type { Topics } from '../conduct/exchange.js';
import type { Passage, Sentence } from '../conduct/passage.js';
import { topicOf } from '../conduct/topics.js';
import { stemOf } from '../text/words.js';
import { DIMENSIONS, dot, meanOf, vectorOf } from './vectors.js';

/** The values of features, by the hash of their name. */
export type Features = Map<number, number>;

/** A message's features. Changing them requires retraining the models. */
export interface MessageFeatures {
  /** The features of the message as a whole. */
  whole: Features;
  sentences: Features[];
}

/** What was said before a message. */
export interface Context {
  /** The message that it answers. */
  last: Passage;
  /** The topics of all that was told before that. */
  told: Topics;
}

/** Ids below this are measures, such as a vector's dimensions. The rest are hashes of words and facts. */
export const FIRST_HASH = 256;
const HASHES = 2 ** 24 - FIRST_HASH;
const [OWN_VECTOR, LAST_VECTOR, BIAS, LIKENESS] = [0, DIMENSIONS, 2 * DIMENSIONS, 2 * DIMENSIONS + 1];

/** Two words this alike are on the same subject. */
const RELATED = 0.45;
const MOST_COMPARED = 40;
const LONGEST_GAP = 3;
const FACT_VALUE = 0.3;
const ORIGINS = ['SAME', 'NEAR', 'TOLD', 'NAME', 'NEW'] as const;

/** FNV-1a. */
function hashOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return hash;
}

function joined(first: number, second: number): number {
  const hash = Math.imul(first, 0x9e3779b1) ^ second;
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
}

function idOf(hash: number): number {
  return FIRST_HASH + ((hash >>> 0) % HASHES);
}

export function addFacts(features: Features, facts: readonly string[], value: number = FACT_VALUE): void {
  for (const fact of facts) features.set(idOf(hashOf(`#${fact}`)), value);
}

/** Scaled so that a long sentence weighs no more than a short one. */
function addHashes(features: Features, hashes: readonly number[], weight: number): void {
  for (const hash of hashes) features.set(idOf(hash), weight / Math.sqrt(hashes.length + 2));
}

function addVector(features: Features, first: number, vector: Float32Array, weight: number): void {
  for (let place = 0; place < DIMENSIONS; place++) features.set(first + place, weight * (vector[place] ?? 0));
}

/** Each run of neighbours, the two ends of the sentence included. */
function runsOf(hashes: readonly number[], length: number, kind: number): number[] {
  const padded = [1, ...hashes, 2];
  return padded.slice(length - 1).map((_, start) => padded.slice(start, start + length).reduce(joined, kind));
}

/** Pairs with a few words between them, as in "told ... before". */
function gappedPairsOf(hashes: readonly number[]): number[] {
  return hashes.flatMap((hash, at) => hashes.slice(at + 2, at + 2 + LONGEST_GAP).map((later) => joined(hash, later)));
}

export function topicVectorsOf({ tokens }: Pick<Sentence, 'tokens'>): Float32Array[] {
  return [...new Set(tokens.filter((token) => topicOf(token)))].slice(-MOST_COMPARED).map(vectorOf);
}

function isRelated(word: string, others: readonly Float32Array[]): boolean {
  const vector = vectorOf(word);
  return others.some((other) => dot(vector, other) >= RELATED);
}

/** Capitalised words inside a sentence, and numbers, in lower case. */
export function namesIn({ text }: Sentence): Set<string> {
  return new Set(text.match(/(?<=[\p{L},] )\p{Lu}\p{Ll}+|\b\d+/gu)?.map((name) => name.toLowerCase()));
}

/** The sentence with each topic replaced by its origin, so that what is learned generalises across subjects. */
function outlineOf(sentence: Sentence, { last, told }: Context, heard: readonly Float32Array[]): string[] {
  const names = namesIn(sentence);
  return sentence.tokens.map((token) => {
    const topic = topicOf(token);
    if (topic === undefined) return token;
    if (last.topics.has(topic)) return 'SAME';
    if (told.has(topic)) return 'TOLD';
    if (names.has(token)) return 'NAME';
    return isRelated(token, heard) ? 'NEAR' : 'NEW';
  });
}

function atLeast(name: string, count: number, steps: readonly number[]): string[] {
  return steps.filter((step) => count >= step).map((step) => `${name}>=${step}`);
}

function originsOf(outline: readonly string[], prefix: string): string[] {
  return ORIGINS.flatMap((origin) =>
    atLeast(prefix + origin, outline.filter((token) => token === origin).length, [1, 2, 4]),
  );
}

function describeSentence({ tokens }: Sentence, outline: readonly string[]): Features {
  const features: Features = new Map();
  const stems = tokens.map((token) => hashOf(stemOf(token)));
  const shape = outline.map(hashOf);
  addHashes(features, stems, 1);
  addHashes(features, runsOf(stems, 2, 1), 0.8);
  addHashes(features, gappedPairsOf(stems), 0.5);
  addHashes(features, [...runsOf(shape, 2, 2), ...runsOf(shape, 3, 2)], 0.7);
  addFacts(features, originsOf(outline, tokens.includes('?') ? '?' : '.'));
  addVector(features, OWN_VECTOR, meanOf(tokens.map(vectorOf)), 1);
  return features;
}

export function describe(passage: Passage, context: Context): MessageFeatures {
  const heard = topicVectorsOf(context.last);
  const outlines = passage.sentences.map((sentence) => outlineOf(sentence, context, heard));
  const whole: Features = new Map([
    [BIAS, 1],
    [LIKENESS, 1.5 * dot(meanOf(heard), meanOf(topicVectorsOf(passage)))],
  ]);
  addFacts(whole, [
    ...atLeast('words', passage.words.length, [3, 6, 12, 24, 48, 96]),
    ...atLeast('heard', heard.length, [1]),
    ...originsOf(outlines.flat(), ''),
  ]);
  addVector(whole, LAST_VECTOR, meanOf(context.last.tokens.slice(-2 * MOST_COMPARED).map(vectorOf)), 0.4);
  return { whole, sentences: passage.sentences.map((sentence, at) => describeSentence(sentence, outlines[at] ?? [])) };
}
