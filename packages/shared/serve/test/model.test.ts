import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { localTarget, TargetError } from '@rehearse/core';
import { openCassette } from '@rehearse/mock-inference/cassette';
import { expect, test } from 'vitest';
import { post, serving } from './support.js';

const usage = { input_tokens: 10, output_tokens: 2, cost: 0.5 };
const echo = localTarget('echo', () => ({ messages }) => ({ text: `(${messages.at(-1)!.content})`, usage }));

/** Swallows its model's errors, as many apps do. */
async function chat(url: string, content: string, settings = {}) {
  const body = { model: 'm', messages: [{ role: 'user', content }], ...settings };
  const response = await post(`${url}/v1/chat/completions`, body);
  return response.ok ? ((await response.json()) as any).choices[0].message.content : `Sorry (${response.status})`;
}

test.each([
  ['/v1/responses', { model: 'm', input: 'hi' }],
  ['/api/chat', { model: 'm', stream: false, messages: [{ role: 'user', content: 'hi' }] }],
  ['/v1/messages', { model: 'm', max_tokens: 9, messages: [{ role: 'user', content: 'hi' }] }],
  ['/v1beta/models/m:generateContent', { contents: [{ parts: [{ text: 'hi' }] }] }],
])('answers %s from any model', async (path, body) => {
  const { open } = await serving(async ({ model_url }) => (await post(model_url + path, body)).text(), { model: echo });
  expect(await (await open()).say()).toMatchObject({ text: expect.stringContaining('"(hi)"'), usage });
});

test('a recording answers in any order, at its own speed, and misses on a changed prompt or setting', async () => {
  const file = join(mkdtempSync(join(tmpdir(), 'app-model-')), 'model.json');
  const slow = localTarget('slow', () => ({ messages }) => ({ text: messages[0]!.content, latency_ms: 700, usage }));
  const play = async (model, prompts: string[], settings = {}) => {
    const app = async ({ model_url }) => {
      const said = [];
      for (const prompt of prompts) said.push(await chat(model_url, prompt, settings));
      return said.join(' ');
    };
    return (await (await serving(app, { model })).open()).say();
  };
  const recording = await openCassette(file, { mode: 'record' });
  await play(recording.record(slow), ['Be brief', 'Be kind']);
  await recording.close();
  const replay = (await openCassette(file, { mode: 'replay' })).replay('slow');

  const twice = { input_tokens: 20, output_tokens: 4, cost: 1 };
  const reply = await play(replay, ['Be kind', 'Be brief']);
  expect(reply).toMatchObject({ text: 'Be kind Be brief', latency_ms: 1400, usage: twice });
  await expect(play(replay, ['Be rude'])).rejects.toThrow('was "Be brief" and is now "Be rude"');
  await expect(play(replay, ['Be brief'], { temperature: 2 })).rejects.toThrow('context.temperature is new: 2');
});

test("the model's outage gives no verdict, unless the app's retry mends it", async () => {
  let requests = 0;
  const flaky = localTarget('flaky', () => () => {
    if (++requests <= 2) throw new TargetError('rate_limit', 'slow down');
    return 'Hello';
  });
  const { open } = await serving(
    async ({ model_url }, said) => {
      const first = await chat(model_url, 'hi');
      return said === 'retry' ? `${first}, ${await chat(model_url, 'hi')}` : first;
    },
    { model: flaky },
  );
  await expect((await open('a')).say()).rejects.toMatchObject({ kind: 'rate_limit' });
  expect((await (await open('b')).say('retry')).text).toBe('Sorry (429), Hello');
});

test('an injected fault is part of the test, and strikes afresh in each conversation', async () => {
  const modelFaults = { faults: [{ kind: 'server_error' as const, status: 503, times: 1 }] };
  const app = async ({ model_url }) => `${await chat(model_url, 'a')} ${await chat(model_url, 'b')}`;
  const { open } = await serving(app, { model: echo, modelFaults });
  for (const key of ['a', 'b']) expect((await (await open(key)).say()).text).toBe('Sorry (503) (b)');
});

test.each([
  ['/v1/embeddings', { model: 'm', input: 'hi' }, 'does not carry embeddings'],
  ['/v1/chat/completions', { model: 'm', messages: [] }, 'at least one message'],
  ['/v1/audio/speech', {}, 'has no POST'],
])('a request to %s that cannot be carried gives no verdict', async (path, body, message) => {
  const { open } = await serving(({ model_url }) => post(model_url + path, body).then(() => 'Fine'), { model: echo });
  await expect((await open()).say()).rejects.toThrow(message);
});

test('a repair that a plain app would not make stays on the reply', async () => {
  const repairs = [{ kind: 'text_call', message: 'a call was taken from the text', affects_calls: true }];
  const model = localTarget('odd', () => () => ({ text: 'x', repairs }));
  const { open } = await serving(({ model_url }) => chat(model_url, 'hi'), { model });
  expect((await (await open()).say()).repairs).toEqual(repairs);
});
