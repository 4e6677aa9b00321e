import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { loadConfig } from '../src/config/load.js';
import { playOptionsOf } from '../src/config/play-options.js';
import { project } from './project.js';

const LANE = 'history: h\nlanes:\n  - { name: a, suites: [s], target: reference }\n';
const load = (yaml: string, lanes?: string[]) => loadConfig(project({}, { 'n.yaml': yaml }).path('n.yaml'), lanes);

test.each([
  [`${LANE}  - { name: b, suites: [s], target: reference, require: [KEY] }`, /n.yaml:4: .*did you mean "requires"/],
  [`${LANE}  - { name: A, suites: [s], target: reference }`, /n.yaml:4: two lanes are named "A"/],
  [`${LANE}  - { name: ../b, suites: [s], target: reference }`, /n.yaml:4: .*valid folder name/],
  [`${LANE}  - { name: b, suites: [s] }`, /n.yaml:4: .*target/],
  [`${LANE}webhook: hooks.test/secret`, /n.yaml:4: the webhook is not an http or https address$/],
  [`${LANE}queue: { url: 'redis://127.0.0.1', wait_s: 5 }`, /n.yaml:4: wait_s would run out/],
  ['history: h\nlanes: []', /n.yaml:2/],
])('a faulty config is refused with its line: %#', async (yaml, message) => {
  await expect(load(yaml)).rejects.toThrow(message);
});

test('an unknown lane is refused, and not passed over', async () => {
  await expect(load(LANE, ['a', 'b'])).rejects.toThrow('there is no lane "b"');
});

test('the sample lane pins its model and temperature, and shards share its cost cap', async () => {
  const config = await loadConfig(fileURLToPath(new URL('../../../examples/nightly/nightly.yaml', import.meta.url)), [
    'behaviour',
  ]);
  expect(playOptionsOf(config.lanes[0]!, config, 2)).toMatchObject({
    target: 'openai:gpt-5.4-nano-2026-03-17',
    temperature: 0,
    maxCost: 0.25,
  });
});

test('a lane takes every option that the table lets it hold, also those of a domain of your own', async () => {
  const own = `export const domain = { name: 'own', load() {}, perform() {}, judge() {} };
    export const manifest = { options: { wordList: { type: 'path', help: 'words' } } };`;
  const lane = 'judge: "ollama:j", stream: true, headers: { a: b }, word_list: words.txt';
  const { path } = project(
    {},
    {
      'n.yaml': LANE.replace('reference', `reference, ${lane}`),
      'rehearse.config.yaml': 'domains: [own.mjs]',
      'own.mjs': own,
    },
  );
  const config = await loadConfig(path('n.yaml'));
  expect(playOptionsOf(config.lanes[0]!, config)).toMatchObject({
    stream: true,
    headers: { a: 'b' },
    options: { judge: 'ollama:j', wordList: path('words.txt') },
  });
  await expect(load(LANE.replace('reference', 'reference, allow_real_devices: true'))).rejects.toThrow('unknown key');
});
