import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, test, vi } from 'vitest';
import { Log } from '../src/log.js';
import { withStack } from '../src/stack/stack.js';
import { project } from './project.js';

/** An assistant that is healthy only after a while, and right only once it is seeded. */
const SERVER = `
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
let probes = 0;
createServer(async (request, response) => {
  if (request.url === '/health') return response.writeHead(++probes < 3 ? 503 : 200).end();
  const minutes = Number(JSON.parse(Buffer.concat(await request.toArray())).messages.at(-1).content.match(/\\d/)[0]);
  const reply = existsSync('seeded') ? { tool_calls: [{ name: 'set_timer', arguments: { minutes } }] } : { text: 'Who?' };
  response.setHeader('content-type', 'application/json').end(JSON.stringify(reply));
}).listen(process.env.PORT, '127.0.0.1', () => console.log('listening with', process.env.STACK_TOKEN));
writeFileSync('pid', String(process.pid));
`;

const SLOW = `
import { writeFileSync } from 'node:fs';
export default () => new Promise(() => writeFileSync(new URL('asked', import.meta.url), ''));
`;

async function freePort(): Promise<string> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as any;
  await new Promise((resolve) => server.close(resolve));
  return String(port);
}

describe.skipIf(process.platform === 'win32')('a stack', () => {
  test('starts, becomes healthy, is seeded, and is gone afterwards with its log kept', async () => {
    const stack = {
      up: 'node server.mjs',
      health: `http://127.0.0.1:\${PORT}/health`,
      seed: 'touch seeded',
      logs: 'echo all quiet',
      down: 'rm seeded',
    };
    const lane = { name: 'app', suites: 'suite.yaml', target: `http://127.0.0.1:\${PORT}/ask`, stack };
    const { start, read, path } = project({ lanes: [lane] }, { 'server.mjs': SERVER });
    const PORT = await freePort();
    expect((await start(['run'], { PORT, STACK_TOKEN: 'hunter2hunter2' }).ended).code).toBe(0);
    expect(read('history/app/latest/stack.log')).toMatch(
      /\[up] listening with \[redacted].*\[health] HTTP 503.*\[seed].*\[logs] all quiet.*\[down]/s,
    );
    expect(existsSync(path('seeded'))).toBe(false);
    await expect(fetch(`http://127.0.0.1:${PORT}/health`)).rejects.toThrow();
  });

  test('is torn down when the night is interrupted', async () => {
    const stack = { down: 'touch stopped' };
    const files = { 'slow.mjs': SLOW };
    const { start, path, json } = project(
      { lanes: [{ name: 'app', suites: 'suite.yaml', target: 'module:slow.mjs', stack }] },
      files,
    );
    const { child, ended } = start(['run']);
    await vi.waitUntil(() => existsSync(path('asked')), 60_000);
    child.kill('SIGTERM');
    expect((await ended).code).toBe(130);
    expect(existsSync(path('stopped'))).toBe(true);
    expect(json('history/app/nights.json').nights).toMatchObject([{ status: 'no_verdict' }]);
  });

  test('is ended when the night is killed, and no green of the night before is left', async () => {
    const stack = { up: 'echo $$ > pid; exec sleep 600', health: 'test -s pid', down: 'rm pid' };
    const lanes = [
      { name: 'app', suites: 'suite.yaml', target: 'module:bot.mjs', stack, min_pass_rate: 0 },
      { name: 'later', suites: 'suite.yaml', target: 'reference', min_pass_rate: 0 },
    ];
    const { nightly, start, path, read, json } = project({ lanes }, { 'bot.mjs': "export default () => 'No.';" });
    expect((await nightly()).code).toBe(0);
    writeFileSync(path('bot.mjs'), SLOW);
    const { child, ended } = start(['run']);
    await vi.waitUntil(() => existsSync(path('asked')), 60_000);
    const pid = read('pid').trim();
    child.kill('SIGKILL');
    await ended;

    // A zombie has ended too.
    const isRunning = () => /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout);
    await vi.waitUntil(() => !existsSync(path('pid')) && !isRunning(), 60_000);
    for (const { name } of lanes) {
      expect(json(`history/${name}/nights.json`).nights).toMatchObject([
        { status: 'passed' },
        { status: 'no_verdict' },
      ]);
      expect(existsSync(path('history', name, 'latest'))).toBe(false);
    }
    expect(read('history/summary.md')).toMatch(/^# Nightly: 2 no verdict/);
  });

  test.each([
    [{ up: 'exit 7' }, 'up step exited with code 7'],
    [{ up: 'exit 7', health: 'false' }, 'because the up step exited with code 7'],
    [{ up: 'sleep 60', health: 'false', timeout_s: 2 }, 'health step did not succeed in 2 s'],
    [{ health: 'true', seed: 'no-such-program' }, 'seed step exited with code 127'],
  ])('that fails as %j plays nothing, and is still torn down', async (steps, cause) => {
    const { path } = project({});
    const work = vi.fn();
    const options = { cwd: path(), logFile: path('stack.log'), log: new Log(), signal: new AbortController().signal };
    await expect(withStack({ timeout_s: 60, down: 'touch stopped', ...steps }, options, work)).rejects.toThrow(cause);
    expect(work).not.toHaveBeenCalled();
    expect(existsSync(path('stopped'))).toBe(true);
  });
});
