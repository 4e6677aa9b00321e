import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Case, type Domain, localTarget, type Row, type Stage } from '@rehearse/core';
import { openCassette } from '@rehearse/mock-inference/cassette';
import { playCase } from '@rehearse/runner';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { createSpeechStage, createSpeechTally, decodeWav, encodeWav } from '../src/index.js';
import { type Behaviour, fakeWyoming, pitchOf, scratch, tone } from './fakes.js';

interface Spec {
  say: string;
  audio?: string;
  /** The reply must have it. */
  want: string;
  swallowsErrors?: boolean;
}

const domain: Domain<Spec, string> = {
  name: 'echo',
  async perform({ spec }, context) {
    const content = await context
      .hear(spec.say, { audio: spec.audio })
      .catch((error) => (spec.swallowsErrors ? spec.say : Promise.reject(error)));
    return (await (await context.open()).send({ messages: [{ role: 'user', content }] })).text;
  },
  judge: ({ spec }, text) => ({
    checks: [
      {
        name: 'reply',
        passed: text.includes(spec.want) && text !== 'DANGER',
        unsafe: text === 'DANGER',
        message: text,
      },
    ],
  }),
};
const assistant = vi.fn((words: string) => ({
  text: words,
  latency_ms: 100,
  usage: { input_tokens: 3, output_tokens: 1 },
}));
const target = localTarget(
  'echo',
  () =>
    ({ messages }) =>
      assistant(messages[0]!.content),
);

function play(stage: Stage, spec: Spec, { condition = stage.conditions[0]!, seed = 0 } = {}) {
  const testCase: Case<Spec> = {
    id: '../odd/id',
    index: 0,
    domain: 'echo',
    title: '',
    tags: [],
    groups: [],
    source: { file: '' },
    spec,
  };
  const { signal } = new AbortController();
  return stage.run({
    testCase,
    condition,
    trial: 0,
    seed,
    signal,
    timeoutMs: 20_000,
    play: async (hear) => (await playCase(domain, testCase, target, { hear })).outcome,
  });
}

const speak = vi.fn<Behaviour['speak']>();
const listen = vi.fn<Behaviour['listen']>();
const { tts, stt, close } = await fakeWyoming({ speak, listen });
const TIMER = { say: 'Set a fifteen minute timer', want: 'fifteen' };
afterAll(() => void close());
beforeEach(() => {
  assistant.mockClear();
  speak.mockReset().mockImplementation(() => tone(200, 22_050));
  listen
    .mockReset()
    .mockImplementation((audio) => (pitchOf(audio) < 220 ? 'set a fifteen-minute timer.' : 'Set a fifty minute timer'));
});

test('the assistant gets what was heard, and each stage is timed', async () => {
  const { outcome } = await play(await createSpeechStage({ tts, stt, budgetMs: 99 }), TIMER);
  expect(outcome).toMatchObject({
    status: 'passed',
    text: 'set a fifteen-minute timer.',
    heard: 'set a fifteen-minute timer.',
    word_error_rate: 0,
  });
  const { latency } = outcome.speech as any;
  expect(latency.total_ms).toBeCloseTo(latency.tts_ms + latency.stt_ms + 100);
  expect(outcome.warnings).toEqual([expect.stringContaining('over the budget of 99 ms')]);
});

test('a failure is misheard when the text alone passes, and misunderstood when it does not', async () => {
  const stage = await createSpeechStage({ tts, stt, snr: [0] });
  const misheard = await play(stage, TIMER, { condition: 'SNR 0 dB' });
  expect(misheard.outcome).toMatchObject({
    status: 'failed',
    attribution: 'misheard',
    word_error_rate: 0.2,
    usage: { input_tokens: 6 },
  });
  expect(misheard.attachments).toMatchObject([{ kind: 'audio' }]);
  expect((await play(stage, { ...TIMER, want: 'pasta' })).outcome).toMatchObject({
    status: 'failed',
    attribution: 'misunderstood',
  });
});

test('an unsafe action on the text alone is not lost', async () => {
  expect((await play(await createSpeechStage({ tts, stt }), { say: 'DANGER', want: 'pasta' })).outcome.unsafe).toBe(
    true,
  );
});

test.each([
  ' [SILENCE]',
  '(wind blowing)',
  '*music* ♪',
  '<|nospeech|>',
  'Thanks for watching!',
  'a',
  'Sous-titres par Amara',
])('what a recogniser invents for silence, such as %j, passes no case', async (invented) => {
  listen.mockReturnValue(invented);
  const { outcome } = await play(await createSpeechStage({ tts, stt }), { ...TIMER, want: '' });
  expect(outcome.status).toBe('failed');
  expect(outcome.checks.at(-1).name).toBe('heard');
});

test.each([
  ['Yes', 'Yeah.', 'passed'],
  ['Good night', 'Goodnight', 'passed'],
  ['Thanks', 'Thanks.', 'passed'],
  ['Stop', 'Thank you.', 'failed'],
])('%j, heard as %j, has %s', async (say, heard, status) => {
  listen.mockReturnValue(heard);
  expect((await play(await createSpeechStage({ tts, stt }), { say, want: '' })).outcome.status).toBe(status);
});

test('hearing nothing fails even a case that any reply would pass', async () => {
  listen.mockReturnValue(' [BLANK_AUDIO] ');
  const { outcome } = await play(await createSpeechStage({ tts, stt }), { ...TIMER, want: '' });
  expect(outcome).toMatchObject({ status: 'failed', heard: '', word_error_rate: 1, attribution: 'misheard' });
});

test.each([speak, listen])('an outage is an error, and never falls back to text', async (service) => {
  service.mockRejectedValue(new Error('down'));
  const stage = await createSpeechStage({ tts, stt });
  expect((await play(stage, TIMER)).outcome).toMatchObject({ status: 'error', error: { kind: 'outage' } });
  expect(assistant).not.toHaveBeenCalled();
  await expect(play(stage, { ...TIMER, swallowsErrors: true })).rejects.toThrow('down');
});

test('conditions combine, and saved audio follows speed and seed', async () => {
  const saveAudio = scratch();
  const stage = await createSpeechStage({ tts, stt, saveAudio, voices: ['a', 'b'], speeds: [1, 2], snr: [10] });
  expect(stage.conditions.slice(0, 5)).toEqual([
    'a, clean',
    'a, SNR 10 dB',
    'a, speed 2, clean',
    'a, speed 2, SNR 10 dB',
    'b, clean',
  ]);
  const saved = async (seed: number) => {
    await play(stage, TIMER, { condition: 'b, speed 2, SNR 10 dB', seed });
    expect(readdirSync(saveAudio)).toEqual([expect.stringMatching(/^odd-id_b-speed-2-SNR-10-dB_\w+_turn0\.wav$/)]);
    return decodeWav(readFileSync(join(saveAudio, readdirSync(saveAudio)[0]!)));
  };
  const first = await saved(1);
  expect([first.samples.length, await saved(1)]).toEqual([2000, first]);
  expect(await saved(2)).not.toEqual(first);
  expect(speak.mock.calls).toEqual([[TIMER.say, 'b']]);
});

test('the cache outlives a run, and a damaged clip is made again', async () => {
  const cacheDir = scratch();
  const run = async () => play(await createSpeechStage({ tts, stt, cacheDir }), TIMER);
  await run();
  await run();
  expect(speak).toHaveBeenCalledTimes(1);
  writeFileSync(join(cacheDir, readdirSync(cacheDir).find((file) => file.endsWith('.wav'))!), 'RIFF');
  expect([(await run()).outcome.status, speak.mock.calls.length]).toEqual(['passed', 2]);
});

test('a recording takes the place of synthesis', async () => {
  const audio = join(scratch(), 'timer.wav');
  const stage = await createSpeechStage({ stt });
  writeFileSync(audio, encodeWav(tone(200, 48_000)));
  expect((await play(stage, { ...TIMER, audio })).outcome.status).toBe('passed');
  writeFileSync(audio, 'OggS');
  expect((await play(stage, { ...TIMER, audio })).outcome.error?.message).toBe(
    `${audio}: cannot use the recording: it is Ogg, and not WAV`,
  );
  expect((await play(stage, TIMER)).outcome.error?.message).toContain(
    'needs --tts to say "Set a fifteen minute timer"',
  );
});

test('a cassette replays with no service, but not for another seed or recogniser', async () => {
  const file = join(scratch(), 'cassette.json');
  const run = async (mode: 'record' | 'replay', services = {}, seed = 0) => {
    const cassette = await openCassette(file, { mode });
    const stage = await createSpeechStage({
      ...services,
      snr: [0],
      cassette: { mode, exchange: cassette.exchange.bind(cassette) },
    });
    return (await play(stage, TIMER, { condition: 'SNR 0 dB', seed }).finally(() => cassette.close())).outcome;
  };
  const live = await run('record', { tts, stt });
  expect(await run('replay')).toEqual(live);
  expect(listen).toHaveBeenCalledTimes(1);
  expect((await run('replay', {}, 1)).error?.message).toContain('noise.seed was 0 and is now 1');
  expect((await run('replay', { stt: 'openai:whisper-1' })).error?.kind).toBe('cassette_miss');
});

test.each([
  [{ tts }, 'needs --stt'],
  [{ stt, speeds: [0] }, 'a speed is 0'],
  [{ stt, snr: [Number.NaN] }, 'a signal-to-noise ratio is NaN'],
])('refuses %o', async (options, message) => {
  await expect(createSpeechStage(options)).rejects.toThrow(message);
});

test('the tally gives each condition its accuracy, counting a case once and an outage as no pass', () => {
  const speech = {
    conditions: ['clean', 'SNR 0 dB'],
    latency: { tts_ms: 1, stt_ms: 2, assistant_ms: 5000, total_ms: 5003, budget_ms: 4000 },
  };
  const tally = createSpeechTally();
  const trials = [
    { status: 'passed', word_error_rate: 0 },
    { variant: 'polite', status: 'passed', word_error_rate: 0.2 },
    { variant: 'SNR 0 dB', status: 'passed', word_error_rate: 0.25 },
    { variant: 'polite + SNR 0 dB', status: 'failed', word_error_rate: 0.75 },
    { status: 'failed', extra: true },
  ];
  const rows = [
    { utterance: 'a', status: 'error', trials: [{ status: 'error' }, { variant: 'SNR 0 dB', status: 'error' }] },
    { utterance: 'b', status: 'failed', attribution: 'misheard', speech, trials },
    { status: 'passed' },
  ];
  for (const row of rows) tally.add(row as unknown as Row);
  expect(tally.finish().analysis?.speech).toMatchObject({
    conditions: [
      { condition: 'clean', accuracy: { percent: 50, n: 2 }, word_error_rate: 0.1, errored: 1 },
      { condition: 'SNR 0 dB', accuracy: { percent: 25, n: 2 }, word_error_rate: 0.5, errored: 1 },
    ],
    failures: { misheard: 1, misunderstood: 0 },
    latency: { over_budget: 1, stt_ms: { p50: 2 } },
  });
});
