import { cpSync, existsSync, lstatSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CommandOptions, ROOT, runCommand, scratchFolder } from '../cli.js';

const folders: string[] = [];

/** What pnpm and vitest put in the environment would make a child behave unlike a user's shell. */
const INHERITED = Object.keys(process.env).filter((name) =>
  /^(npm_(package|lifecycle|command|execpath)|pnpm_|VITEST|NODE_PATH$|INIT_CWD$)|^npm_config_(user_agent|verify_deps|local_prefix)/i.test(
    name,
  ),
);
const PATH = process.env.PATH?.split(':')
  .filter((folder) => !folder.startsWith(ROOT))
  .join(':');

/** Runs a shell line that must succeed, and gives what it printed. */
export async function sh(line: string, cwd: string, env: CommandOptions['env'] = {}): Promise<string> {
  const clean = { ...Object.fromEntries(INHERITED.map((name) => [name, undefined])), PATH, NO_COLOR: '1', ...env };
  const { code, stdout, stderr } = await runCommand('sh', ['-c', line], { cwd, env: clean });
  if (code !== 0) throw new Error(`"${line}" exited with ${code}:\n${stdout.slice(-4000)}\n${stderr.slice(-4000)}`);
  return stdout;
}

/** An empty folder outside the repository, with these files in it. */
export function sandbox(files: Record<string, string> = {}): string {
  const folder = scratchFolder();
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export function removeSandboxes(): void {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** The work tree as a repository of its own, so that versioning and tagging leave the real one alone. */
export async function copyOfRepository(): Promise<string> {
  const copy = sandbox();
  const files = (await sh('git ls-files -z --cached --others --exclude-standard', ROOT)).split('\0');
  for (const file of files) if (file !== '' && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(copy, file));
  await sh(
    'git init -q -b main && git config user.name check && git config ' +
      'user.email check@example.invalid && git add -A && git commit -qm copy',
    copy,
  );
  return copy;
}

/** On disk, where each small file takes a whole block. */
export function mebibytesIn(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.reduce((bytes, name) => bytes + lstatSync(join(folder, name)).blocks * 512, 0) / 2 ** 20;
}
