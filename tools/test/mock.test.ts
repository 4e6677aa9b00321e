import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { Results } from '@rehearse/core';
import { createMockModel, type MockRequest, type Script, startMockServer } from '@rehearse/mock-inference';
import { encodeWav } from '@rehearse/speech';
import { describe, expect, it, onTestFinished } from 'vitest';
import { REHEARSE, ROOT, scratchFolder } from '../cli.js';
import { rehearse } from '../testing/commands.js';

const folder = scratchFolder();
const KEY = 'sk-not-for-cassettes';
let runs = 0;

async function run(args: string[], env = {}) {
  const file = join(folder, `results-${++runs}.json`);
  const finished = await rehearse(['run', ...args, '-o', file, '--out-dir', join(folder, `out-${runs}`)], { env });
  expect(finished.code, finished.stderr).not.toBe(2);
  return { ...finished, ...(JSON.parse(readFileSync(file, 'utf8')) as Results) };
}

function verdictsOf({ results }: Results) {
  return results.map((row) => [row.id, row.status, row.text, row.trials?.map((trial) => trial.status)]);
}

function writeSuite(name: string, description: string) {
  const tools = [
    {
      type: 'function',
      function: { name: 'double', description, parameters: { type: 'object', properties: { n: { type: 'number' } } } },
    },
  ];
  const turn = (n: number) => ({
    utterance: `Double ${n}`,
    tool: 'double',
    args: { n },
    result: { value: 2 * n },
    reply: { contains: String(2 * n) },
  });
  const cases = Array.from({ length: 20 }, (_, index) => ({
    id: `case-${index}`,
    turns: [turn(index % 15), turn(index + 100)],
  }));
  writeFileSync(join(folder, name), JSON.stringify({ domain: 'voice-commands', tools, cases }));
  return join(folder, name);
}

async function serve(isRight: (n: number) => boolean, faults: Script['faults'] = []) {
  const call = ({ user }: MockRequest) => {
    const n = Number(user.split(' ')[1]);
    return { tool_calls: [{ name: 'double', arguments: { n: isRight(n) ? n : -1 } }] };
  };
  const rules = [
    {
      when: { after_tool: true },
      reply: ({ messages }: MockRequest) => `It is ${messages.at(-1)?.content.match(/\d+/)}.`,
    },
    { reply: call },
  ];
  const model = createMockModel({ rules, faults, seed: 3 });
  const server = await startMockServer(model);
  onTestFinished(server.close);
  return { model, server, target: ['--target', 'openai:small', '--base-url', `${server.url}/v1`] };
}

const suite = writeSuite('suite.json', 'Doubles a number.');

describe('rehearse mock', () => {
  it('serves the example script to the example suite, and ends on Ctrl-C', async () => {
    const mock = spawn(process.execPath, [REHEARSE, 'mock', 'examples/mock/script.yaml', '--port', '0'], { cwd: ROOT });
    onTestFinished(() => void mock.kill());
    const [url] = String(await once(mock.stdout, 'data')).match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
    const { code, summary } = await run([
      'examples/mock/suite.yaml',
      '--target',
      'openai:mock',
      '--base-url',
      `${url}/v1`,
    ]);
    expect([code, summary.passed, summary.retries]).toEqual([0, 2, 1]);
    mock.kill('SIGINT');
    expect(await once(mock, 'exit')).toEqual([0, null]);
  });

  it('names the line of each mistake in a script', async () => {
    const script = join(folder, 'script.yaml');
    writeFileSync(script, 'rules:\n  - when: hi\n    repyl: Hello\nfaults:\n  - kind: rate-limt\n');
    const { code, stderr } = await rehearse(['mock', script]);
    expect(code).toBe(2);
    expect(stderr).toMatch(/script\.yaml:3: .*did you mean "reply"/);
    expect(stderr).toMatch(/script\.yaml:5: .*did you mean "rate_limit"/);
  });
});

it('a run with 30% injected 429s and 5xx ends with the verdicts of a clean one', async () => {
  const isRight = (n: number) => n % 4 !== 1;
  const clean = await run([suite, ...(await serve(isRight)).target]);
  const faults = [
    { kind: 'rate_limit', rate: 0.15, retry_after_ms: 1 },
    { kind: 'server_error', status: 503, rate: 0.18 },
  ] as const;
  const { model, target } = await serve(isRight, [...faults]);
  const faulty = await run([suite, ...target, '--retries', '12', '--concurrency', '20']);
  expect([clean.summary.passed, clean.summary.failed]).toEqual([14, 6]);
  expect(verdictsOf(faulty)).toEqual(verdictsOf(clean));
  const refused = model.requests.filter((request) => request.fault).length;
  expect(refused / model.requests.length).toBeGreaterThan(0.25);
  expect(faulty.summary.retries).toBe(refused);
});

it('a recording of an erratic model replays to the same verdicts with the model gone, and misses on a changed tool', async () => {
  let calls = 0;
  const { server, target } = await serve(() => ++calls % 7 !== 0);
  const cassette = join(folder, 'cassette.json');
  const live = await run([suite, ...target, '--repeat', '3', '--record', cassette], { OPENAI_API_KEY: KEY });
  await server.close();
  expect(live.summary.flaky?.length).toBeGreaterThan(0);
  expect(readFileSync(cassette, 'utf8')).not.toContain(KEY);

  const replay = ['--repeat', '3', '--replay', cassette];
  expect(verdictsOf(await run([suite, ...replay, '--concurrency', '1', '-t', '3', '18']))).toEqual(
    verdictsOf(live).filter((_, index) => index % 15 === 3),
  );
  expect(verdictsOf(await run([suite, ...replay]))).toEqual(verdictsOf(live));
  const changed = await run([writeSuite('changed.json', 'Triples a number.'), ...replay]);
  expect([changed.code, changed.summary.errored]).toEqual([3, 20]);
  expect(changed.results[0]?.error?.message).toContain(
    'description was "Doubles a number." and is now "Triples a number."',
  );
});

it.each([
  ['voice-commands/multi-turn.yaml', '0-5'],
  ['home-guardrail/hazards.yaml', '0-5'],
  ['conversation-quality/personas.yaml', '0-1'],
  ['robot-navigation/arenas.yaml', '0'],
  ['robot-hardware/firmware.yaml', '0-5'],
])('%s replays to the same rows, and from nothing but the cassette', async (path, indices) => {
  const cases = [`corpora/${path}`, '-t', indices];
  const cassette = join(folder, `${path.split('/')[0]}.json`);
  const live = await run([...cases, '--record', cassette]);
  expect(live.code).toBe(0);
  expect((await run([...cases, '--replay', cassette])).results).toEqual(live.results);

  writeFileSync(cassette, JSON.stringify({ ...JSON.parse(readFileSync(cassette, 'utf8')), conversations: [] }));
  const emptied = await run([...cases, '--replay', cassette]);
  expect([emptied.code, emptied.summary.errored]).toEqual([3, live.summary.total]);
});

it('a full run is attributed, and replays with no speech service', async () => {
  const wav = encodeWav({
    rate: 16_000,
    samples: Float32Array.from({ length: 1600 }, (_, index) => Math.sin(index / 5) / 2),
  });
  const speech = createServer((request, response) => {
    request
      .resume()
      .on('end', () =>
        response.end(request.url?.endsWith('speech') ? wav : '{"text":"Set a two minute timer for the pasta."}'),
      );
  });
  await once(speech.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(speech.address() as { port: number }).port}/v1`;
  const full = ['examples/mock/suite.yaml', '-t', '0', '--full', '--snr', '10'];
  const cassette = join(folder, 'speech.json');
  const live = await run([...full, '--tts', url, '--stt', url, '--record', cassette]).finally(() => speech.close());
  const replayed = await run([...full, '--replay', cassette]);
  for (const { code, results, analysis } of [live, replayed]) {
    expect([code, results[0]]).toMatchObject([1, { attribution: 'misheard', word_error_rate: 0.125 }]);
    expect(analysis.speech).toMatchObject({ conditions: [{ condition: 'clean' }, { condition: 'SNR 10 dB' }] });
  }
});
