import type { JsonObject } from '@rehearse/core';

const SCHEME = 'home-assistant:';

/** Takes a read-only snapshot of a running system. Undefined if `target` does not name a supported system. */
export async function snapshotTarget(target: string): Promise<JsonObject | undefined> {
  if (!target.startsWith(SCHEME)) return undefined;
  return (await import('./home-assistant/snapshot.js')).takeSnapshot(target.slice(SCHEME.length));
}
