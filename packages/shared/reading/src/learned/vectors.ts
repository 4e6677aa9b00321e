import { readWeightsFile } from './files.js';

export const DIMENSIONS = 96;
const LONGEST_WORD = 24;
const MOST_CACHED = 20_000;

let table: { rows: Map<string, number>; values: Int8Array } | undefined;
const cache = new Map<string, Float32Array>();

function loadTable(): NonNullable<typeof table> {
  const words = readWeightsFile('vectors.txt').toString().split('\n');
  const { buffer, byteOffset, length } = readWeightsFile('vectors.bin');
  return { rows: new Map(words.map((word, row) => [word, row])), values: new Int8Array(buffer, byteOffset, length) };
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let place = 0; place < a.length; place++) sum += (a[place] ?? 0) * (b[place] ?? 0);
  return sum;
}

export function toUnitLength(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let place = 0; place < vector.length; place++) vector[place] = (vector[place] ?? 0) / length;
  return vector;
}

/** The mean direction of the vectors. All zeros if there are none. */
export function meanOf(vectors: readonly Float32Array[]): Float32Array {
  const sum = new Float32Array(DIMENSIONS);
  for (const vector of vectors) {
    for (let place = 0; place < DIMENSIONS; place++) sum[place] = (sum[place] ?? 0) + (vector[place] ?? 0);
  }
  return toUnitLength(sum);
}

export function isKnownWord(word: string): boolean {
  table ??= loadTable();
  return table.rows.has(word);
}

/** A word's embedding. An unknown word's is built from its longest known pieces. */
export function vectorOf(word: string): Float32Array {
  const cached = cache.get(word);
  if (cached) return cached;
  table ??= loadTable();
  const pieces: Float32Array[] = [];
  const letters = word.slice(0, LONGEST_WORD);
  for (let start = 0, end = letters.length; start < end; ) {
    const row = table.rows.get(`${start === 0 ? '' : '##'}${letters.slice(start, end)}`);
    if (row === undefined) end--;
    else {
      pieces.push(toUnitLength(Float32Array.from(table.values.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS))));
      [start, end] = [end, letters.length];
    }
  }
  if (cache.size >= MOST_CACHED) cache.clear();
  const vector = meanOf(pieces);
  cache.set(word, vector);
  return vector;
}
