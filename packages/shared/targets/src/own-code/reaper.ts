import { spawn, spawnSync } from 'node:child_process';
import type { Socket } from 'node:net';

export const HAS_PROCESS_GROUPS: boolean = process.platform !== 'win32';

const reapers = new Set<() => void>();
function reapAll(): void {
  for (const reap of reapers) reap();
}

/**
 * Returns a function that kills a process and its descendants. They are also killed when this process ends for any
 * reason.
 */
export function createReaper(pid: number): () => void {
  // If this process is killed, no exit handler runs. This shell then sees its stdin close, and kills the group.
  const watchdog = HAS_PROCESS_GROUPS
    ? spawn('/bin/sh', ['-c', `read _; kill -s KILL -- -${pid}`], {
        stdio: ['pipe', 'ignore', 'ignore'],
        detached: true,
      })
    : undefined;
  watchdog?.on('error', () => {}).unref();
  (watchdog?.stdin as Socket | undefined)?.unref();

  const reap = (): void => {
    if (!reapers.delete(reap)) return;
    if (reapers.size === 0) process.off('exit', reapAll);
    watchdog?.kill('SIGKILL');
    try {
      if (HAS_PROCESS_GROUPS) process.kill(-pid, 'SIGKILL');
      else spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    } catch {
      // The whole group has already gone.
    }
  };
  if (reapers.size === 0) process.on('exit', reapAll);
  reapers.add(reap);
  return reap;
}
