import { join } from 'node:path';
import type { Tally } from '@rehearse/core';

export function resultsFileIn(outDir: string): string {
  return join(outDir, 'results.json');
}

export async function sharedTallies(full: unknown): Promise<Record<string, () => Tally>> {
  return full ? { speech: (await import('@rehearse/speech')).createSpeechTally } : {};
}
