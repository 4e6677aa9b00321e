import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives a package's tests a temporary folder of their own, which is removed after the last of them. */
export function setup(): () => void {
  const folder = mkdtempSync(join(tmpdir(), 'rehearse-'));
  // Windows reads the second.
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
