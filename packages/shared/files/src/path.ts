import { isAbsolute, join } from 'node:path';

/** A path that a file in `folder` names. It stays relative if both are, so that messages stay short. */
export function pathWithin(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}
