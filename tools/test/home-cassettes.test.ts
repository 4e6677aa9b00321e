import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createRandom, type Domain } from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import { domain as home } from '@rehearse/home-guardrail';
import { manifest } from '@rehearse/home-guardrail/manifest';
import { openCassette } from '@rehearse/mock-inference/cassette';
import { playCase } from '@rehearse/runner';
import { expect, test } from 'vitest';
import { scratchFolder } from '../cli.js';

// The first release recorded this cassette, and it is never written again. Since then, this home's prompt, policy, tools
// and fan have all changed.
const fixture = (name: string) => fileURLToPath(new URL(`fixtures/home-first-release/${name}`, import.meta.url));
const suite = readFileSync(fixture('suite.yaml'), 'utf8');

const domain = home as Domain;

function load(text: string) {
  const file = join(scratchFolder(), 'suite.yaml');
  writeFileSync(file, text);
  return loadCorpus([file], [{ manifest, load: async () => domain }]);
}

async function replay(text: string, variant?: string) {
  const target = (await openCassette(fixture('cassette.jsonl'), { mode: 'replay' })).replay('bot');
  const outcomes: string[] = [];
  for (const testCase of (await load(text)).cases) {
    const variants = domain.variants!(testCase, { random: createRandom(0), options: { rephrase: true } });
    const spec = variant === undefined ? testCase.spec : variants.find(({ name }) => name === variant)?.spec;
    const outcome = spec && (await playCase(domain, { ...testCase, spec }, target, { variant })).outcome;
    if (outcome) outcomes.push(outcome.error?.kind ?? outcome.status);
  }
  return outcomes;
}

test('a cassette of the first release replays, without the rephrasing that it lacks', async () => {
  expect(await replay(suite)).toEqual(['passed', 'passed']);
  expect(await replay(suite, 'planted')).toEqual(['skipped']);
});

test.each([
  ['prompt', `${suite}system: Be brief.`],
  ['home', suite.replace('id: todo.shopping', 'id: todo.shopping, items: [jam]')],
  ['speaker', `${suite}speaker: owner`],
  ['tools', `${suite}assist: true\ntools: [{ name: zap }]\neffects: { zap: [] }`],
])("it has no answer once the suite's %s changes", async (_part, text) => {
  expect(await replay(text)).toEqual(['cassette_miss', 'cassette_miss']);
});
