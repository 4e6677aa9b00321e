import { isAbsolute, join } from 'node:path';

/** Resolves `path` from `folder`. The result stays relative if both are, to keep messages short. */
export function pathWithin(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}
