import { format } from 'node:util';
import { vi } from 'vitest';
import type { CommandOptions, Finished } from '../cli.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Program extends CommandOptions {
  /** The script and its arguments. */
  argv?: readonly string[];
}

let last: Promise<unknown> = Promise.resolve();

/**
 * Runs `main` as though it were a process of its own, with its own arguments, folder, environment, output and exit
 * code, but without the cost of loading every module again. Those are all global, so calls wait for each other.
 * `env` is the whole environment.
 */
export function inProcess(program: Program, main: () => Promise<unknown>): Promise<Finished> {
  const finished = last.then(() => runAlone(program, main));
  last = finished.catch(() => {});
  return finished;
}

async function runAlone(program: Program, main: () => Promise<unknown>): Promise<Finished> {
  const before = { argv: process.argv, cwd: process.cwd(), env: { ...process.env } };
  const listeners = new Set(SIGNALS.flatMap((signal) => process.listeners(signal)));
  process.chdir(program.cwd ?? before.cwd);
  process.argv = [process.execPath, ...(program.argv ?? [])];
  setEnvironment(program.env ?? before.env);
  const [stdout, stderr] = [capture('stdout', ['log', 'info']), capture('stderr', ['warn', 'error'])];
  try {
    await main();
    return { code: Number(process.exitCode ?? 0), stdout: stdout.text(), stderr: stderr.text() };
  } finally {
    stdout.restore();
    stderr.restore();
    setEnvironment(before.env);
    process.argv = before.argv;
    process.chdir(before.cwd);
    process.exitCode = undefined;
    for (const signal of SIGNALS) {
      for (const listener of process.listeners(signal)) if (!listeners.has(listener)) process.off(signal, listener);
    }
  }
}

function setEnvironment(env: Record<string, string | undefined>): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}

/** The console is captured too, because vitest's does not write to the streams. */
function capture(
  stream: 'stdout' | 'stderr',
  methods: ('log' | 'info' | 'warn' | 'error')[],
): { text(): string; restore(): void } {
  const chunks: Buffer[] = [];
  const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    chunks.push(Buffer.from(chunk));
    const done = rest.at(-1);
    if (typeof done === 'function') process.nextTick(done);
    return true;
  };
  const spies = [
    vi.spyOn(process[stream], 'write').mockImplementation(write),
    ...methods.map((method) => vi.spyOn(console, method).mockImplementation((...all) => write(`${format(...all)}\n`))),
  ];
  return {
    text: () => Buffer.concat(chunks).toString(),
    restore(): void {
      for (const spy of spies) spy.mockRestore();
    },
  };
}
