import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { type CommandOptions, type Finished, REHEARSE, ROOT } from '../cli.js';
import { inProcess } from './in-process.js';

const { version } = JSON.parse(readFileSync(join(ROOT, 'apps/cli/package.json'), 'utf8'));
const BUILT_COMMAND = pathToFileURL(join(ROOT, 'apps/cli/dist/main.js')).href;

/** Runs the built command in this process, from the repository's root unless told otherwise. */
export async function rehearse(args: readonly string[], { cwd = ROOT, env }: CommandOptions = {}): Promise<Finished> {
  const { runCommandLine } = await import(BUILT_COMMAND);
  return inProcess({ argv: [REHEARSE, ...args], cwd, env: { PATH: process.env.PATH, ...env } }, () =>
    runCommandLine(version, performance.timeOrigin + performance.now()),
  );
}

/** Runs `vitest run` on a folder. Each test file there still gets a process of its own. */
export async function vitestIn(cwd: string): Promise<Finished> {
  const { startVitest } = await import('vitest/node');
  return inProcess({ cwd, env: { PATH: process.env.PATH, NO_COLOR: '1' } }, async () => {
    // Built packages are left to Node, as they are once installed.
    const server = { deps: { external: [/\/dist\//] } };
    const vitest = await startVitest('test', [], { run: true, config: false, testTimeout: 120_000, server });
    await vitest.close();
  });
}

/** Runs a TypeScript or JavaScript file in this process, and throws if it would keep a process alive. */
export async function runScript(file: string, cwd: string): Promise<Finished> {
  const { build } = await import('esbuild');
  const script = join(cwd, file);
  // The config leaves a file of this name to Node, which refuses an import that does not exist, as vitest does not.
  const outfile = `${script}.built.mjs`;
  await build({ entryPoints: [script], outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  return inProcess({ argv: [outfile], cwd, env: { PATH: process.env.PATH } }, async () => {
    const before = process.getActiveResourcesInfo();
    await import(pathToFileURL(outfile).href);
    for (let tries = 0; openedSince(before).length > 0; tries++) {
      if (tries === 3000) throw new Error(`${file} does not end: it left open ${openedSince(before).join(', ')}`);
      await setTimeout(20, undefined, { ref: false });
    }
  });
}

function openedSince(before: readonly string[]): string[] {
  const count = (all: readonly string[], kind: string): number => all.filter((other) => other === kind).length;
  const now = process.getActiveResourcesInfo();
  return now.filter((kind) => count(now, kind) > count(before, kind));
}
