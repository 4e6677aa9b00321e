import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Reporter, Row } from '@rehearse/core';
import { writeAtomically } from '@rehearse/files';

export const LAST_FAILED_FILE = 'last-failed.json';

/** The ids of the cases that last failed (ids survive reordering), or undefined if nothing has run here. */
export function readLastFailed(outDir: string): Set<string> | undefined {
  try {
    return new Set(JSON.parse(readFileSync(join(outDir, LAST_FAILED_FILE), 'utf8')).ids);
  } catch {
    return undefined;
  }
}

/** A case that this run did not play stays marked, so that rerunning one failure does not forget the others. */
export function lastFailedReporter(outDir: string): Reporter {
  const passing = new Set<string>();
  const failing = new Set<string>();
  const before = readLastFailed(outDir) ?? new Set<string>();
  return {
    onCaseEnd({ id, status }: Row): void {
      if (status === 'failed' || status === 'error') failing.add(id);
      else if (before.has(id)) passing.add(id);
    },
    onRunEnd(): void {
      const ids = new Set([...[...before].filter((id) => !passing.has(id)), ...failing]);
      const text = JSON.stringify({ format: 1, ids: [...ids] });
      writeAtomically(join(outDir, LAST_FAILED_FILE), text, 'the list of failed cases');
    },
  };
}
