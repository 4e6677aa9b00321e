// `pnpm bench tests [TURBO_FLAG...]`: the CPU of `pnpm turbo test` with nothing cached, beside that of its builds.
import { spawnSync } from 'node:child_process';
import { ROOT } from '../cli.js';

/** Node counts only its own CPU. The shell's `times` counts every process that was waited for, as "1m2.5s 0m3s". */
function cpuSecondsOf(args: readonly string[]): number {
  const turbo = [process.execPath, 'scripts/turbo.mjs', ...args, '--force', '--output-logs=errors-only'];
  const { status, stdout } = spawnSync('sh', ['-c', '"$@" >&2 && times', 'sh', ...turbo], {
    cwd: ROOT,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status !== 0) throw new Error(`turbo ${args.join(' ')} failed, so its CPU says nothing`);
  const times = [...stdout.matchAll(/(\d+)m([\d.,]+)s/g)];
  return times.reduce(
    (sum, [, minutes, seconds = '']) => sum + 60 * Number(minutes) + Number(seconds.replace(',', '.')),
    0,
  );
}

const flags = process.argv.slice(2);
const [builds, all] = [cpuSecondsOf(['build', ...flags]), cpuSecondsOf(['test', ...flags])];
console.log(`\nBuilds and tests: ${(all / 60).toFixed(1)} CPU minutes (${all.toFixed(0)} s)`);
console.log(`Builds alone: ${builds.toFixed(0)} CPU s`);
