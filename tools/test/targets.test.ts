import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createMockModel, startMockServer } from '@rehearse/mock-inference';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../cli.js';
import { rehearse } from '../testing/commands.js';

const CASES = 60;
const KEY = 'sk-planted-0123456789abcdefghij';
const SUITE = {
  domain: 'voice-commands',
  tools: [{ name: 'set_timer', parameters: { type: 'object', properties: { seconds: { type: 'integer' } } } }],
  cases: Array.from({ length: CASES }, (_, index) => ({
    utterance: `Timer for ${index + 1} seconds`,
    tool: 'set_timer',
    args: { seconds: index + 1 },
  })),
};

/** A model that is wrong about every fifth timer, and a folder in which to run the command against it. */
async function lab(files: Record<string, string> = {}) {
  const cwd = scratchFolder();
  const model = createMockModel({ models: ['m'], seed: 7 }).when('timer', ({ user }) => {
    const seconds = Number(user.match(/\d+/));
    return {
      tool_calls: [{ name: 'set_timer', arguments: { seconds: seconds % 5 === 0 ? 0 : seconds } }],
      usage: { input_tokens: 90, output_tokens: 10 },
    };
  });
  const server = await startMockServer(model);
  onTestFinished(() => server.close().then(() => rmSync(cwd, { recursive: true })));
  for (const [name, text] of Object.entries({ 'suite.json': JSON.stringify(SUITE), ...files })) {
    writeFileSync(join(cwd, name), text);
  }
  const run = async (target: string, ...flags: string[]) => {
    const args = ['run', 'suite.json', '--target', target, '--base-url', `${server.url}/v1`, '--out-dir', 'out'];
    const { code, stdout, stderr } = await rehearse([...args, ...flags], { cwd, env: { OPENAI_API_KEY: KEY } });
    return { code, output: stdout + stderr };
  };
  const results = () => JSON.parse(readFileSync(join(cwd, 'out/results.json'), 'utf8'));
  return { cwd, model, run, results };
}

test.each([
  [['--max-total-tokens', '300'], 'the cap of 300 tokens was reached'],
  [['--max-cost', '0.25', '--prices', '1000,1000'], 'the cost cap of 0.25 was reached'],
])('%j ends the run, and the cases that were not played are errors', async (flags, message) => {
  const { model, run, results } = await lab();
  expect(await run('openai:m', '--concurrency', '1', ...flags)).toEqual({
    code: 3,
    output: expect.stringContaining(message),
  });
  expect(model.requests).toHaveLength(3);
  expect(results().summary).toMatchObject({ total: CASES, passed: 3, errored: CASES - 3 });
});

test.each([
  ['a bad key', 'openai:m', 'check the key in OPENAI_API_KEY'],
  ['a missing model', 'openai:nope', "check the model's name"],
])('%s stops the run at once, with one message', async (_, target, remedy) => {
  const { model, run } = await lab();
  if (target === 'openai:m') model.inject({ kind: 'auth' });
  const { code, output } = await run(target, '--concurrency', '4');
  expect([code, output.split(remedy).length - 1]).toEqual([2, 1]);
  expect(model.requests.length).toBeLessThanOrEqual(4);
});

test('a key that the target repeats reaches no output, even where a message is cut short inside it', async () => {
  const blabbing = `export default ({ messages }) => {
    const key = process.env.OPENAI_API_KEY;
    const seconds = Number(messages.at(-1).content.match(/\\d+/));
    if (seconds === 1) return { text: key, tool_calls: [{ name: 'set_timer', arguments: { seconds: key } }] };
    if (seconds === 2) return { error: 'x'.repeat(975) + key };
    if (seconds === 3) throw new Error(key);
    console.error('x'.repeat(275) + key);
    setTimeout(() => process.exit(1), 10);
    return new Promise(() => {});
  };`;
  const { cwd, run, results } = await lab({ 'bot.mjs': blabbing });
  const reporters = ['junit', 'markdown', 'html'].flatMap((name) => ['--reporter', name]);
  const { output } = await run('module:bot.mjs', '-t', '0-3', '--record', 'out/cassette.json', ...reporters);
  expect(results().summary).toMatchObject({ failed: 1, errored: 3 });
  const files = readdirSync(join(cwd, 'out')).map((name) => [name, readFileSync(join(cwd, 'out', name), 'utf8')]);
  expect(files.length).toBeGreaterThanOrEqual(6);
  const leaks = [['terminal', output], ...files].filter(([, text]) => text?.includes(KEY.slice(0, 12)));
  expect(leaks.map(([name]) => name)).toEqual([]);
});
