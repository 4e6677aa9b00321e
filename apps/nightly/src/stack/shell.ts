import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { createReaper } from '@rehearse/targets';

export interface ShellCommand {
  /** Why it failed, or undefined when it succeeded. It never rejects. */
  ended: Promise<string | undefined>;
  /** Ends it and whatever it started. */
  stop(): Promise<void>;
}

const HAS_GROUPS = process.platform !== 'win32';
const GRACE_MS = 5000;
const POLL_MS = 20;
/** A process that the command left behind may hold the pipes open for ever. */
const DRAIN_MS = 200;

export function startCommand(command: string, cwd: string, onLine: (line: string) => void): ShellCommand {
  // The child gets its own process group, so that Ctrl-C reaches only this process, which shuts down in order.
  const child = spawn(command, { cwd, shell: true, detached: HAS_GROUPS, stdio: ['ignore', 'pipe', 'pipe'] });
  const reap = child.pid === undefined ? (): void => {} : createReaper(child.pid);
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', onLine);
  const closed = new Promise((resolve) => child.on('close', resolve));
  const drained = (): Promise<unknown> => Promise.race([closed, sleep(DRAIN_MS)]);
  const ended = new Promise<string | undefined>((resolve) => {
    child.on('error', (error) => resolve(`could not start (${error.message})`));
    child.on('exit', (code, signal) => {
      const failure = code === null ? `was ended by ${signal}` : `exited with code ${code}`;
      void drained().then(() => resolve(code === 0 ? undefined : failure));
    });
  });
  const send = (signal: NodeJS.Signals | 0): boolean => {
    try {
      return child.pid !== undefined && process.kill(HAS_GROUPS ? -child.pid : child.pid, signal);
    } catch {
      return false;
    }
  };
  // Once the whole group is gone, its id may be reused, so stop tracking it.
  child.on('exit', () => send(0) || reap());
  return {
    ended,
    async stop(): Promise<void> {
      const deadline = Date.now() + GRACE_MS;
      // On Windows a signal would kill only the shell, leaving children that could no longer be found.
      let isAlive = HAS_GROUPS && send('SIGTERM');
      while (isAlive && Date.now() < deadline) isAlive = await sleep(POLL_MS).then(() => send(0));
      reap();
      await drained();
      for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
    },
  };
}

/** Runs the command if this process is killed before the returned function is called. Does nothing on Windows. */
export function runIfKilled(command: string, cwd: string): () => void {
  if (!HAS_GROUPS) return (): void => {};
  // No handler runs after SIGKILL, but this shell sees its stdin close.
  const watchdog = spawn('/bin/sh', ['-c', 'read _; exec /bin/sh -c "$0"', command], {
    cwd,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.on('error', () => {}).unref();
  (watchdog.stdin as Socket).unref();
  return (): void => void watchdog.kill('SIGKILL');
}
