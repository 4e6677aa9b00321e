import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createMockModel, type MockRequest, startMockServer } from '@rehearse/mock-inference';
import { onTestFinished } from 'vitest';
import { inProcess } from '../../../tools/testing/in-process.js';
import { Log } from '../src/log.js';
import { runCommandLine } from '../src/main.js';

const BIN = fileURLToPath(new URL('../bin/rehearse-nightly.js', import.meta.url));

const SUITE = `domain: voice-commands
tools:
  - { name: set_timer, description: Starts a timer, parameters: { type: object, properties: { minutes: { type: integer } } } }
cases:
${[1, 2, 3, 4, 5, 6].map((n) => `  - { id: t${n}, utterance: Set a ${n} minute timer, reason: Minutes, tool: set_timer, args: { minutes: ${n} } }`).join('\n')}
`;

/** A mock model on a real socket, which is wrong about the numbers that `isWrong` picks. */
export async function startModel() {
  const state = { isWrong: (_minutes: number) => false, requests: [] as MockRequest[] };
  const reply = (request: MockRequest) => {
    state.requests.push(request);
    const minutes = Number(request.user.match(/\d+/)![0]);
    return { tool_calls: [{ name: 'set_timer', arguments: { minutes: state.isWrong(minutes) ? 99 : minutes } }] };
  };
  const server = await startMockServer(createMockModel({ rules: [{ reply }] }));
  onTestFinished(() => server.close());
  const lane = { name: 'voice', suites: ['suite.yaml'], target: 'openai:tiny', base_url: `${server.url}/v1` };
  return Object.assign(state, { lane });
}

export async function startWebhook() {
  const state = { status: 200, posts: [] as any[] };
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    if (state.status === 200) state.posts.push(body);
    response.writeHead(state.status).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(state, { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/hooks/T0PSECRET` });
}

/** A folder with a config and a suite. Commands run from elsewhere, so every path must start at the config. */
export function project(config: object, files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'nightly-'));
  const path = (...parts: string[]) => join(folder, ...parts);
  const all = {
    'nightly.yaml': JSON.stringify({ history: 'history', ...config }, null, 1),
    'suite.yaml': SUITE,
    ...files,
  };
  for (const [name, content] of Object.entries(all)) writeFileSync(path(name), content);

  const programOf = (args: string[], env: Record<string, string> = {}) => ({
    argv: [BIN, ...args, '--config', path('nightly.yaml')],
    cwd: tmpdir(),
    env: { PATH: process.env.PATH, ...env },
  });
  /** Starts a real process, for a test of signals or of the exit. */
  const start = (args: string[], env?: Record<string, string>) => {
    const { argv, ...options } = programOf(args, env);
    const child = spawn(process.execPath, argv, options);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (chunk) => {
        output += chunk;
      });
    }
    return { child, ended: once(child, 'close').then(([code]) => ({ code, output })) };
  };
  const read = (name: string) => readFileSync(path(name), 'utf8');
  return {
    path,
    read,
    start,
    json: (name: string) => JSON.parse(read(name)),
    async nightly(args = 'run', env?: Record<string, string>) {
      const main = () => runCommandLine('0.0.0', new Log());
      const { code, stdout, stderr } = await inProcess(programOf(args.split(' '), env), main);
      return { code, output: stdout + stderr };
    },
  };
}
