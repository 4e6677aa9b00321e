import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { rehearse } from '../../../tools/testing/commands.js';

export const BIN = fileURLToPath(new URL('../bin/rehearse.js', import.meta.url));

const TOOLS = `
- { name: set_timer, parameters: { type: object, properties: { seconds: { type: integer } }, required: [seconds] } }
- { name: unlock_door }
`;

export const timerCase = (seconds, more = '') =>
  `- { utterance: Timer for ${seconds} seconds, reason: Seconds stay seconds, tool: set_timer, args: { seconds: ${seconds} }${more} }\n`;

/** Right about every timer, but for the numbers in $WRONG. */
export const BOT = `
export default async ({ messages }) => {
  const [seconds] = messages.at(-1).content.match(/\\d+/) ?? [];
  if (seconds === undefined) return 'Hello.';
  const isWrong = (process.env.WRONG ?? '').split(',').includes(seconds);
  return { tool_calls: [{ name: 'set_timer', arguments: { seconds: isWrong ? 999 : Number(seconds) } }] };
};`;

/** A user's folder, with ways to run the built command in it: `run` in this process, `launch` in its own. */
export function project(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'rehearse project '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const write = (name, content) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const start = (command, args, env = {}) => {
    const child = spawn(command, args, { cwd: folder, env: { PATH: process.env.PATH, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].on('data', (chunk) => {
        output[name] += chunk;
      });
    }
    onTestFinished(() => void child.kill('SIGKILL'));
    const ended = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output })));
    return { child, output, ended };
  };
  const wordsOf = (args) => (Array.isArray(args) ? args : args.split(' '));
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return {
    folder,
    write,
    read,
    launch: (args, env?) => start(process.execPath, [BIN, ...wordsOf(args)], env),
    run: (args, env?) => rehearse(wordsOf(args), { cwd: folder, env }),
    shell: (line, env?) => start('sh', ['-c', line], env).ended,
    results: (name = '.rehearse/results.json') => JSON.parse(read(name)),
  };
}

export function timerProject(count = 4, files = {}) {
  const cases = Array.from({ length: count }, (_, index) => timerCase(index + 1)).join('');
  const config = 'suites: [timers.yaml]\ntools: tools.yaml\ntarget: module:bot.mjs\n';
  return project({
    'tools.yaml': TOOLS,
    'bot.mjs': BOT,
    'timers.yaml': cases,
    'rehearse.config.yaml': config,
    ...files,
  });
}
