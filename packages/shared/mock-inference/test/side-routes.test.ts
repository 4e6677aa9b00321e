import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import { Ollama } from 'ollama';
import OpenAI from 'openai';
import { afterAll, expect, test } from 'vitest';
import { createMockModel, startMockServer } from '../src/index.js';

const model = createMockModel({
  models: ['small', 'lab/big:7b'],
  rules: [{ when: { system: 'brief' }, reply: 'It is noon.' }],
});
const { url, close } = await startMockServer(model);
afterAll(close);
const openai = new OpenAI({ apiKey: 'k', baseURL: `${url}/v1` });
const anthropic = new Anthropic({ apiKey: 'k', baseURL: url });
const gemini = new GoogleGenAI({ apiKey: 'k', httpOptions: { baseUrl: url } }).models;
const ollama = new Ollama({ host: url });
const dot = (left, right) => left.reduce((sum, value, at) => sum + value * right[at], 0);

test('texts that share words have near embeddings, from every provider', async () => {
  const input = ['the hall lamp', 'Hall lamp!', 'boil an egg'];
  const all = [
    (await openai.embeddings.create({ model: 'small', input })).data.map(({ embedding }) => embedding),
    (await ollama.embed({ model: 'small', input })).embeddings,
    (await gemini.embedContent({ model: 'small', contents: input })).embeddings.map(({ values }) => values),
  ];
  for (const [lamp, alike, egg] of all) {
    expect([dot(lamp, lamp), dot(lamp, alike), dot(lamp, egg)]).toEqual(
      [1, 0.82, 0].map((near) => expect.closeTo(near)),
    );
  }
  expect(
    (await openai.embeddings.create({ model: 'small', input: 'a', dimensions: 8 })).data[0].embedding,
  ).toHaveLength(8);
});

test('a longer prompt counts more tokens', async () => {
  const counts = async (content) => [
    (await anthropic.messages.countTokens({ model: 'small', messages: [{ role: 'user', content }] })).input_tokens,
    (await openai.responses.inputTokens.count({ model: 'small', input: content })).input_tokens,
    (await gemini.countTokens({ model: 'small', contents: content })).totalTokens,
  ];
  const [short, long] = [await counts('a'), await counts('a'.repeat(401))];
  expect(long.map((count, at) => count - short[at])).toEqual([100, 100, 100]);
});

test("a model is found by its name, if it is among the script's", async () => {
  expect((await openai.models.retrieve('lab/big:7b')).id).toBe('lab/big:7b');
  expect((await anthropic.models.retrieve('small')).display_name).toBe('small');
  expect((await gemini.get({ model: 'small' })).name).toBe('models/small');
  await expect(openai.models.retrieve('other')).rejects.toMatchObject({ status: 404 });
});

test("Ollama's generate is scripted like its chat", async () => {
  const request = { model: 'small', system: 'Be brief.', prompt: 'The time?' };
  expect((await ollama.generate(request)).response).toBe('It is noon.');
  let streamed = '';
  for await (const part of await ollama.generate({ ...request, stream: true })) streamed += part.response;
  expect(streamed).toBe('It is noon.');
  model.verify();
});
