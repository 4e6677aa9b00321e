import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, type Target } from '@rehearse/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ask, failureOf, start, TOOLS } from './support.js';

const cwd = fileURLToPath(new URL('fixtures', import.meta.url));
const quiet = { cwd, onOutput() {} };
const [MODULE, EXEC] = ['module:assistant.mjs', `exec:"${process.execPath}" command.mjs`];

async function outcomes(target: Target, acts: string[], timeoutMs?: number) {
  const settled = await Promise.allSettled(acts.map((act) => ask(target, act, { timeoutMs })));
  return settled.map((each) => (each.status === 'fulfilled' ? each.value.text : each.reason.kind));
}

function isRunning(pid: string) {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim();
  return state !== '' && !state.startsWith('Z');
}

function folderWith(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'rehearse targets '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

describe.each([
  ['module', MODULE],
  ['exec', EXEC],
])('%s', (_, spec) => {
  test('gets the request of the protocol, and nothing more', async () => {
    const request = { messages: [{ role: 'user' as const, content: 'echo' }], tools: TOOLS, context: { room: 'den' } };
    const { text } = await ask(await start(spec, quiet), request);
    expect(JSON.parse(text)).toEqual({ id: expect.any(String), conversation_id: expect.any(String), ...request });
  });

  test.each([
    ['exit', 'crash'],
    ['throw', 'crash'],
    ['timer', 'crash'],
    ['huge', 'bad_reply'],
  ])('"%s" is an error for its own case only', async (act, kind) => {
    const target = await start(spec, quiet);
    expect(await outcomes(target, ['slow', act, 'count'])).toEqual(['slow', kind, 'turn 1']);
    expect((await ask(target, 'count')).text).toBe('turn 1');
  });

  test.each(['hang', 'spin'])('"%s" times out for its own case only', async (act) => {
    expect(await outcomes(await start(spec, quiet), ['slow', act, 'count'], 1000)).toEqual([
      'slow',
      'timeout',
      'turn 1',
    ]);
  });

  test('a crash shows the exit code and the last output', async () => {
    expect((await failureOf(ask(await start(spec, quiet), 'exit'))).message).toMatch(
      /exited with code 3[\s\S]*out of cheese/,
    );
  });

  test("a conversation keeps its state through another's crash", async () => {
    const target = await start(spec, quiet);
    const session = await target.open({ conversationId: 'long' });
    const count = () => session.send({ messages: [{ role: 'user', content: 'count' }] });
    await count();
    await failureOf(ask(target, 'exit'));
    expect((await count()).text).toBe('turn 2');
  });

  test('leaves no process behind, even when stuck', async () => {
    const target = await start(spec, quiet);
    const pids = (await ask(target, 'pids')).text.split(' ');
    expect(pids.map(isRunning)).toEqual([true, true]);
    await failureOf(ask(target, 'spin', { signal: AbortSignal.timeout(100) }));
    await target.close!();
    await expect.poll(() => pids.map(isRunning), { timeout: 20_000 }).toEqual([false, false]);
  });
});

describe('module', () => {
  test('may print', async () => {
    const lines: string[] = [];
    const target = await start(MODULE, { cwd, onOutput: (line) => lines.push(line) });
    expect(await outcomes(target, ['print', 'slow'])).toEqual(['printed', 'slow']);
    await expect.poll(() => lines, { timeout: 20_000 }).toEqual(['debugging']);
  });

  test('that forgets a promise which rejects has crashed', async () => {
    expect(await outcomes(await start(MODULE, quiet), ['forget', 'slow'])).toEqual(['crash', 'slow']);
  });

  test('that throws after its reply blames that conversation, or else the run, and never another', async () => {
    const target = await start(MODULE, quiet);
    const session = await target.open({ conversationId: 'early' });
    await session.send({ messages: [{ role: 'user', content: 'arm' }] });
    expect(await outcomes(target, ['fire'])).toEqual(['fired']);
    await expect(session.close()).rejects.toThrow('threw after its reply');
    expect([...(await outcomes(target, ['arm'])), ...(await outcomes(target, ['fire']))]).toEqual(['armed', 'fired']);
    await expect(target.close()).rejects.toThrow('after its case was judged');
  });

  test('that returns nothing, or no plain value, has not kept quiet', async () => {
    expect(await outcomes(await start(MODULE, quiet), ['nothing', 'response'])).toEqual(['bad_reply', 'crash']);
  });

  test.each([
    {
      'main.ts':
        "import { word } from './word.js';\nenum E { A }\nexport default async (_: unknown): Promise<string> => word;",
      'word.ts': "export const word: string = 'hi';",
    },
    { 'main.cjs': "module.exports = () => ({ text: 'hi' });" },
    { 'main.js': "exports.__esModule = true; exports.default = () => 'hi';" },
  ])('loads from %j', async (files) => {
    const target = await start(`module:${Object.keys(files)[0]}`, { cwd: folderWith(files as Record<string, string>) });
    expect((await ask(target, 'hello')).text).toBe('hi');
  });

  test.each([
    ['other.mjs', '', /main\.mjs: there is no such module/],
    ['main.mjs', "throw new Error('no config');", /main\.mjs: the module cannot be loaded: Error: no config/],
    ['main.mjs', 'process.exit(0);', /exited with code 0/],
    ['main.mjs', 'export const assistant = () => "hi";', /default export must be a function/],
  ])('is bad input at creation, given %s with %j', async (name, text, message) => {
    const error = await failureOf(start('module:main.mjs', { cwd: folderWith({ [name]: text }) }));
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test.each([
    ['forgets to close it', ''],
    ['is killed while it is stuck', "void say('spin'); setTimeout(() => process.kill(process.pid, 'SIGKILL'), 200);"],
  ])('ends with a script that %s', async (_, ending) => {
    const entry = new URL('../dist/index.js', import.meta.url);
    const script = `const target = await (await import('${entry}')).createTarget('${MODULE}');
      const session = await target.open({ conversationId: 'c' });
      const say = (content) => session.send({ messages: [{ role: 'user', content }] });
      console.log((await say('pids')).text); ${ending}`;
    const options = { cwd, encoding: 'utf8', timeout: 100_000 } as const;
    const { stdout, error } = spawnSync(process.execPath, ['--input-type=module', '-e', script], options);
    expect([stdout, error]).toEqual([expect.stringMatching(/^\d+ \d+\n$/), undefined]);
    await expect.poll(() => stdout.trim().split(' ').map(isRunning), { timeout: 20_000 }).toEqual([false, false]);
  });
});

describe('exec', () => {
  test('junk on stdout is an error for the case that printed it', async () => {
    expect(await outcomes(await start(EXEC, quiet), ['slow', 'print', 'count'])).toEqual([
      'slow',
      'bad_reply',
      'turn 1',
    ]);
  });

  test('a program that exits after each reply still answers every case', async () => {
    expect(await outcomes(await start(`${EXEC} once`, quiet), ['slow', 'slow', 'slow'])).toEqual([
      'slow',
      'slow',
      'slow',
    ]);
  });

  test('a command that does not exist is bad input', async () => {
    expect(await failureOf(ask(await start('exec:./no-such-program', quiet), 'hi'))).toBeInstanceOf(InputError);
  });
});

test.each([
  ['a second reply', 'JSON.stringify({ id, tool_calls: [{ name: "open_gate" }] })', 'answered one request twice'],
  ['a log line', '"opening the gate"', 'send logs to stderr'],
])('%s after the last awaited reply is an error', async (_, extra, message) => {
  const program = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id } = JSON.parse(line);
    process.stdout.write(JSON.stringify({ id, text: 'Hi' }) + '\\n' + ${extra} + '\\n');
  });`;
  const target = await start(`exec:"${process.execPath}" a.cjs`, { cwd: folderWith({ 'a.cjs': program }) });
  expect((await failureOf(ask(target, 'hello'))).message).toContain(message);
});
