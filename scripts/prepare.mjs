// npm runs this when it installs from a git URL. It cannot read `workspace:` versions, so the command is built with
// pnpm, packed as `pnpm tarball cli` packs it, and installed into installed/. Under pnpm this does nothing.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

const isNpm = process.env.npm_config_user_agent?.startsWith('npm/');
if (isNpm && !process.env.REHEARSE_PREPARING && !existsSync('installed/node_modules')) {
  const env = { ...process.env, REHEARSE_PREPARING: '1', CI: '1' };
  // With `npm i -g`, these would send the inner installs to the global folder too.
  for (const name of Object.keys(env))
    if (/^npm_config_(global|(local_)?prefix|location)$/i.test(name)) delete env[name];
  const run = (command, cwd) => execSync(command, { cwd, env, stdio: ['ignore', 2, 2] });
  const pnpm = `npx -y ${JSON.parse(readFileSync('package.json', 'utf8')).packageManager}`;

  run(`${pnpm} install --frozen-lockfile`);
  run(`${pnpm} turbo build --filter=@rehearse/cli... --output-logs=errors-only`);
  run(`${pnpm} exec tsx tools/release/pack.ts cli installed`);
  const [tarball] = readdirSync('installed').filter((name) => name.endsWith('.tgz'));
  writeFileSync('installed/package.json', '{}\n');
  run(`npm install --no-save --ignore-scripts --no-audit --no-fund ./${tarball}`, 'installed');
  rmSync(`installed/${tarball}`);
}
