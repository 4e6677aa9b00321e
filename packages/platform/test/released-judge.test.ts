import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readResults, run } from '../src/index.js';
import { project } from './support.js';

// The first release recorded this cassette, and it is never written again.
const fixture = (name) => fileURLToPath(new URL(`fixtures/judge-first-release/${name}`, import.meta.url));

test("a cassette of the first release replays its judge's answers, the fault among them", async () => {
  const broken = "export default () => { throw new Error('it was called'); };";
  const options = project('', {
    'suite.yaml': readFileSync(fixture('suite.yaml'), 'utf8'),
    'bot.mjs': broken,
    'judge.mjs': broken,
  });

  const { file } = await run({
    ...options,
    target: 'module:bot.mjs',
    options: { judge: 'module:judge.mjs' },
    replay: fixture('cassette.jsonl'),
  });

  const rows = [...readResults(file).rows];
  expect(rows.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed']);
  expect(rows[2].checks).toContainEqual(
    expect.objectContaining({ name: 'already_told', passed: false, basis: 'judge' }),
  );
});
