import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { InputError, systemClock } from '@rehearse/core';

const ATTEMPTS = 4;
let claims = 0;

/**
 * Locks a folder for one run, and returns the function that unlocks it. Each run writes its own lock file and then
 * looks for others, so two that start together cannot both win. A killed run's lock file is ignored.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  mkdirSync(folder, { recursive: true });
  const host = encodeURIComponent(hostname());
  const own = `.lock@${host}@${process.pid}@${startOf(process.pid) ?? ''}@${claims++}`;
  const release = (): void => rmSync(join(folder, own), { force: true });

  for (let attempt = 1; ; attempt++) {
    writeFileSync(join(folder, own), '');
    const others = readdirSync(folder).filter((name) => name.startsWith('.lock@') && name !== own);
    const holder = others.find((name) => isHeld(name, host));
    if (holder === undefined) {
      for (const name of others) rmSync(join(folder, name), { force: true });
      return release;
    }
    release();
    if (attempt === ATTEMPTS) {
      const message = `another run (process ${holder.split('@')[2]}) is using the journal in this folder`;
      throw new InputError({ file: folder, message, remedy: 'wait for it, or give this run its own --out-dir' });
    }
    // A random wait breaks the tie between two runs that started together.
    await systemClock.sleep(10 + Math.random() * 50);
  }
}

/** A lock from another machine was restored with the folder, as in CI, so its run is over. */
function isHeld(claim: string, ownHost: string): boolean {
  const [, host, pid, start] = claim.split('@');
  if (host !== ownHost) return false;
  if (start) return startOf(Number(pid)) === start;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A live process's start time, where the system provides it. This detects zombies and reused pids. */
function startOf(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch {
    return undefined;
  }
}
