import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../../cli.js';

export interface Cost {
  cpuSeconds: number;
  peakMiB: number;
  wallSeconds: number;
}

export interface Program {
  /** For `node`. Undefined for a program that is not there to compare with. */
  args: readonly string[] | undefined;
  /** A run that ends otherwise did other work than was meant. The default is 0. */
  exitCodes?: readonly number[];
}

export interface Bench {
  folder: string;
  /** Of an OpenAI-compatible server that answers at once. */
  url: string;
}

export const script = (name: string): string => fileURLToPath(new URL(`${name}.mjs`, import.meta.url));

export async function withServer(work: (bench: Bench) => void): Promise<void> {
  const folder = scratchFolder();
  const server = spawn(process.execPath, [script('server')], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    work({ folder, url: String(await once(server.stdout, 'data')).trim() });
  } finally {
    server.kill();
    rmSync(folder, { recursive: true });
  }
}

export function measure(folder: string, { args, exitCodes = [0] }: Program): Cost {
  if (args === undefined) return { cpuSeconds: Number.NaN, peakMiB: Number.NaN, wallSeconds: Number.NaN };
  const started = performance.now();
  const preload = new URL('report-usage.mjs', import.meta.url).href;
  const { status, stderr } = spawnSync(process.execPath, ['--import', preload, ...args], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (!exitCodes.includes(status ?? -1)) throw new Error(`${args.join(' ')} exited with ${status}\n${stderr}`);
  const usage = JSON.parse(readFileSync(join(folder, 'usage.json'), 'utf8'));
  return { ...usage, wallSeconds: (performance.now() - started) / 1000 };
}

/** The median cost of each program. They take turns, so that a busy spell on the machine falls on all of them. */
export function compare<Name extends string>(
  folder: string,
  rounds: number,
  programs: Record<Name, Program>,
): Record<Name, Cost> {
  const entries = Object.entries<Program>(programs);
  const costs = Array.from({ length: rounds }, () => entries.map(([, program]) => measure(folder, program)));
  const medians = entries.map(([name], at) => {
    const of = (key: keyof Cost): number => median(costs.map((round) => round[at]?.[key] ?? Number.NaN));
    return [name, { cpuSeconds: of('cpuSeconds'), peakMiB: of('peakMiB'), wallSeconds: of('wallSeconds') }];
  });
  return Object.fromEntries(medians);
}

function median(values: readonly number[]): number {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function printHead(...titles: string[]): void {
  console.log(`| ${titles.join(' | ')} |\n|${'---|'.repeat(titles.length)}`);
}

export function printRow(...cells: (string | number)[]): void {
  const shown = (cell: string | number): string =>
    typeof cell === 'string' ? cell : Number.isNaN(cell) ? 'NOT MEASURED' : cell.toFixed(cell < 50 ? 2 : 0);
  console.log(`| ${cells.map(shown).join(' | ')} |`);
}

export const grouped = (count: number): string => count.toLocaleString('en');

/** The benchmark's first argument. */
export function sizeOr(usual: number): number {
  return Number(process.argv[2] ?? usual);
}
