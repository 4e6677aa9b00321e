// Rebuilds the reader's word vectors: pnpm exec tsx tools/training/word-vectors.ts DIR
// DIR holds model.safetensors and vocab.txt of sentence-transformers/all-MiniLM-L6-v2 (Apache-2.0). The vectors are its
// input embeddings, cut down to their principal components and rounded to bytes. Train the reader again afterwards.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom } from '@rehearse/core';
import { DIMENSIONS, dot, toUnitLength } from '../../packages/shared/reading/src/learned/vectors.js';

const WEIGHTS = new URL('../../packages/shared/reading/weights/', import.meta.url);
/** The vocabulary is in order of frequency. A rarer word is spelled from pieces. */
const COMMON_WORDS = 22_000;
const ITERATIONS = 60;

function readEmbeddings(file: string): Float32Array[] {
  const bytes = readFileSync(file);
  const start = 8 + Number(bytes.readBigUInt64LE(0));
  const tensor: { shape: [number, number]; data_offsets: [number, number] } = JSON.parse(
    bytes.toString('utf8', 8, start),
  )['embeddings.word_embeddings.weight'];
  const [[rows, width], [from, to]] = [tensor.shape, tensor.data_offsets];
  const values = new Float32Array(Uint8Array.from(bytes.subarray(start + from, start + to)).buffer);
  return Array.from({ length: rows }, (_, row) => values.subarray(row * width, (row + 1) * width));
}

function columnsOf(rows: readonly Float32Array[]): Float32Array[] {
  return Array.from(rows[0] ?? [], (_, column) => Float32Array.from(rows, (row) => row[column] ?? 0));
}

function orthonormal(vectors: readonly Float32Array[]): Float32Array[] {
  const basis: Float32Array[] = [];
  for (let vector of vectors) {
    for (const axis of basis) {
      const share = dot(vector, axis);
      vector = vector.map((value, place) => value - share * (axis[place] ?? 0));
    }
    basis.push(toUnitLength(vector));
  }
  return basis;
}

/** By orthogonal iteration on the covariance of centred rows. */
function principalAxes(rows: readonly Float32Array[]): Float32Array[] {
  const columns = columnsOf(rows);
  const covariance = columns.map((column) => Float32Array.from(columns, (other) => dot(column, other)));
  const random = createRandom('word vectors');
  let axes: Float32Array[] = Array.from({ length: DIMENSIONS }, () => Float32Array.from(columns, random.normal));
  for (let round = 0; round < ITERATIONS; round++) {
    axes = orthonormal(axes.map((axis) => Float32Array.from(covariance, (row) => dot(row, axis))));
  }
  return axes;
}

const [folder] = process.argv.slice(2);
if (folder === undefined) {
  console.error('Usage: tsx tools/training/word-vectors.ts DIR\nDIR holds the files of all-MiniLM-L6-v2.');
  process.exit(2);
}

const embeddings = readEmbeddings(join(folder, 'model.safetensors'));
const entries = readFileSync(join(folder, 'vocab.txt'), 'utf8')
  .split('\n')
  .map((word, place) => ({ word, place, vector: embeddings[place] ?? new Float32Array() }))
  .filter(({ word, place }) => /^##[a-z]+$/.test(word) || (/^[a-z]+$|^\d{1,3}$/.test(word) && place < COMMON_WORDS));
const rows = entries.map(({ vector }) => toUnitLength(vector));
const centre = columnsOf(rows).map((column) => column.reduce((sum, value) => sum + value) / column.length);
const centred = rows.map((row) => row.map((value, place) => value - (centre[place] ?? 0)));
const axes = principalAxes(centred);
const bytes = centred.flatMap((row) => {
  const reduced = axes.map((axis) => dot(row, axis));
  const largest = Math.max(...reduced.map(Math.abs));
  return reduced.map((value) => Math.round((value * 127) / largest));
});
writeFileSync(new URL('vectors.bin', WEIGHTS), Int8Array.from(bytes));
writeFileSync(new URL('vectors.txt', WEIGHTS), entries.map(({ word }) => `${word}\n`).join(''));
console.log(`${entries.length} vectors of ${DIMENSIONS} bytes`);
