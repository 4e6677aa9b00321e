import { type BigIntStats, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

const MOST_LINKS = 40;
const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';

/** The absolute path with every link followed. The file and its folders need not exist. */
export function realPathOf(file: string): string {
  return follow(file, MOST_LINKS);
}

function follow(file: string, linksLeft: number): string {
  const real = attempt(() => realpathSync.native(file));
  if (real !== undefined || dirname(file) === file) return real ?? resolve(file);
  const path = join(follow(dirname(file), linksLeft), basename(file));
  const link = linksLeft > 0 ? attempt(() => readlinkSync(path)) : undefined;
  return link === undefined ? path : follow(resolve(dirname(path), link), linksLeft - 1);
}

/** An id that is equal for every path to the same file. Undefined for a pipe or a device, which is safe to write to. */
export function identityOf(file: string): string | undefined {
  const path = realPathOf(file);
  const stats = statsOf(file) ?? statsOf(path);
  if (stats !== undefined && !stats.isFile() && !stats.isDirectory()) return undefined;
  // Some network drives have no inode numbers.
  if (stats?.ino) return `${stats.dev} ${stats.ino}`;
  return IGNORES_CASE ? path.toLowerCase() : path;
}

/** Follows symbolic links, and recognises hard links and other spellings of a path. */
export function isSameFile(left: string, right: string): boolean {
  const identity = identityOf(left);
  return identity !== undefined && identity === identityOf(right);
}

function statsOf(file: string): BigIntStats | undefined {
  return attempt(() => statSync(file, { bigint: true }));
}

function attempt<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
