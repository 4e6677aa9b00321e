import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@rehearse/core';
import { ROOT } from '../../cli.js';

export const RELEASED = '2e5e8eb';
const FOLDER = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'rehearse-bench', RELEASED);
const BUILT_MARK = join(FOLDER, 'built');

/** The released commit's command, built from git on first use. Undefined, with a failing exit code, if it cannot be. */
export function releasedCommand(): string | undefined {
  try {
    if (!existsSync(BUILT_MARK)) build();
    return join(FOLDER, 'apps/cli/bin/rehearse.js');
  } catch (error) {
    console.error(`NOT COMPARED: commit ${RELEASED} could not be built in ${FOLDER}.`);
    console.error(`A shallow clone needs "git fetch --unshallow".\n${messageOf(error)}\n`);
    process.exitCode = 1;
    return undefined;
  }
}

function build(): void {
  console.log(`Building commit ${RELEASED} in ${FOLDER}, once...\n`);
  const run = (command: string, cwd: string): void =>
    void execSync(command, { cwd, env: { ...process.env, CI: '1' }, stdio: 'pipe' });
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  run(`git archive --output "${join(FOLDER, 'source.tar')}" ${RELEASED}`, ROOT);
  run('tar -xf source.tar', FOLDER);
  const pnpm = `npx -y ${JSON.parse(readFileSync(join(FOLDER, 'package.json'), 'utf8')).packageManager}`;
  run(`${pnpm} install --frozen-lockfile`, FOLDER);
  run(`${pnpm} --filter=@rehearse/cli... run build`, FOLDER);
  writeFileSync(BUILT_MARK, '');
}
