import { createHash } from 'node:crypto';
import type { JsonObject } from '@rehearse/core';
import { tokensIn } from '../rules.js';
import { InvalidRequest, objectOr, objectsIn, textOf } from './dialect.js';

const DEFAULT_DIMENSIONS = 256;
const MOST_DIMENSIONS = 8192;

export interface SideRequest {
  body: JsonObject;
  /** The model that the path names, if it does. */
  model: string;
  models: readonly string[];
}

/** A unit vector of hashed words, so that texts which share words are near each other. It knows nothing of meaning. */
function embed(text: unknown, dimensions: unknown): number[] {
  const size = Number(dimensions ?? DEFAULT_DIMENSIONS);
  if (!Number.isInteger(size) || size < 1 || size > MOST_DIMENSIONS) {
    throw new InvalidRequest(`dimensions must be from 1 to ${MOST_DIMENSIONS}`);
  }
  const vector: number[] = Array(size).fill(0);
  for (const word of String(text)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['']) {
    const at = createHash('sha1').update(word).digest().readUInt32BE() % size;
    vector[at] = (vector[at] ?? 0) + 1;
  }
  const length = Math.hypot(...vector);
  return vector.map((count) => count / length);
}

/** One text, a list of texts, or the same as lists of token numbers. */
function inputsOf(input: unknown): unknown[] {
  if (input === undefined) throw new InvalidRequest('input is required');
  return Array.isArray(input) && typeof input[0] !== 'number' ? input : [input];
}

function openAiEmbeddings({ body }: SideRequest): JsonObject {
  const inputs = inputsOf(body.input);
  const data = inputs.map((text, index) => {
    const vector = embed(text, body.dimensions);
    const isPacked = body.encoding_format === 'base64';
    const embedding = isPacked ? Buffer.from(Float32Array.from(vector).buffer).toString('base64') : vector;
    return { object: 'embedding', index, embedding };
  });
  const tokens = tokensIn(inputs.join(''));
  return { object: 'list', model: body.model, data, usage: { prompt_tokens: tokens, total_tokens: tokens } };
}

function geminiEmbedding({ content, outputDimensionality }: JsonObject): JsonObject {
  return { values: embed(textOf(objectOr(content).parts, 'parts'), outputDimensionality) };
}

function countOf({ body: { model: _model, ...prompt } }: SideRequest): number {
  return tokensIn(JSON.stringify(prompt));
}

/** With the fields of both OpenAI and Anthropic, who share the route. */
function modelEntry(id: string): JsonObject {
  const created_at = new Date(0).toISOString();
  return { id, object: 'model', created: 0, owned_by: 'mock', type: 'model', display_name: id, created_at };
}

/** Routes other than chat: embeddings, token counts, and health and model listings. */
export const SIDE_ROUTES: readonly [path: RegExp, answer: (request: SideRequest) => JsonObject][] = [
  [/\/api\/version$/, () => ({ version: '0.0.0' })],
  [
    /\/api\/tags$/,
    ({ models }) => ({ models: models.map((name) => ({ name, model: name, size: 0, digest: 'mock', details: {} })) }),
  ],
  [/\/api\/show$/, () => ({ details: {}, model_info: {}, capabilities: ['completion', 'tools', 'vision'] })],
  [
    /\/api\/embed$/,
    ({ body }) => ({ model: body.model, embeddings: inputsOf(body.input).map((text) => embed(text, body.dimensions)) }),
  ],
  [/\/api\/embeddings$/, ({ body }) => ({ embedding: embed(body.prompt, undefined) })],
  [/\/embeddings$/, openAiEmbeddings],
  [/\/messages\/count_tokens$/, (request) => ({ input_tokens: countOf(request) })],
  [/\/responses\/input_tokens$/, (request) => ({ object: 'response.input_tokens', input_tokens: countOf(request) })],
  [/\/models\/([^/]+):countTokens$/, (request) => ({ totalTokens: countOf(request) })],
  [/\/models\/([^/]+):embedContent$/, ({ body }) => ({ embedding: geminiEmbedding(body) })],
  [
    /\/models\/([^/]+):batchEmbedContents$/,
    ({ body }) => ({ embeddings: objectsIn(body.requests, 'requests').map(geminiEmbedding) }),
  ],
  [/\/v1beta\/models$/, ({ models }) => ({ models: models.map((name) => ({ name: `models/${name}` })) })],
  [/\/v1beta\/models\/([^/:]+)$/, ({ model }) => ({ name: `models/${model}` })],
  [/\/models$/, ({ models }) => ({ object: 'list', data: models.map(modelEntry) })],
  [/\/v1\/models\/(.+)$/, ({ model }) => modelEntry(model)],
  // OpenAI Agents posts its traces here, and complains unless they are taken.
  [/\/traces\/ingest$/, () => ({})],
];
