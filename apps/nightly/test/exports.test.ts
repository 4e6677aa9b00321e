import { toJsonSchema } from '@rehearse/corpus';
import { optionTable } from '@rehearse/platform/options';
import { expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { configSchema } from '../src/config/schema.js';
import { Log } from '../src/log.js';
import { programOf } from '../src/main.js';

test('the package exports no code', () => {
  expect(Object.keys(manifest.exports)).toEqual(['./schemas/*', './package.json']);
});

test('the commands and their flags are pinned', () => {
  const { commands } = programOf('0', new Log());
  expect(commands.map((command) => [command.name(), ...command.options.map(({ long }) => long)].join(' '))).toEqual([
    'run --config --lane --fail-on-skip --verbose --shard --test',
    'merge --config --lane --fail-on-skip --verbose',
    'accept --config --lane',
    'worker --config --lane --target --base-url --concurrency --name',
  ]);
});

test('the published JSON Schema is that of the config; "vitest -u" writes it anew', async () => {
  await expect(
    `${JSON.stringify(toJsonSchema(configSchema(await optionTable({ config: false }))), null, 2)}\n`,
  ).toMatchFileSnapshot('../schemas/config.json');
});
