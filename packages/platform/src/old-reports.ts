// An earlier run's reports are removed before a new run starts, so that a failed or killed run leaves no stale report.
import { closeSync, openSync, readSync, renameSync, rmSync, statSync } from 'node:fs';
import { cannotWrite } from '@rehearse/core';
import { isSameFile, realPathOf } from '@rehearse/files';
import { type ReporterName, reporterForContent } from '@rehearse/reporters';

const OPENING_BYTES = 16 * 1024;

/** Where an old results file is kept until new results replace it. */
export function previousOf(file: string): string {
  return `${realPathOf(file)}.previous`;
}

/**
 * Runs before all inputs are known, so it only touches files that are recognisably Rehearse reports and are not in
 * `keep`. Results are renamed rather than deleted, since they may have cost money.
 */
export function removeOldReports(
  files: readonly string[],
  keep: readonly (string | undefined)[],
  writtenBefore: number = Number.POSITIVE_INFINITY,
): void {
  for (const file of files) {
    const format = reportFormatOf(file);
    if (format === undefined || keep.some((other) => other !== undefined && isSameFile(file, other))) continue;
    try {
      if (statSync(file).mtimeMs >= writtenBefore) continue;
      if (format === 'json') renameSync(realPathOf(file), previousOf(file));
      else rmSync(realPathOf(file));
    } catch (error) {
      throw cannotWrite(file, 'the report', error);
    }
  }
}

export function removePrevious(file: string): void {
  if (reportFormatOf(previousOf(file)) === 'json') rmSync(previousOf(file));
}

/** Undefined for a file that is missing, or is not a Rehearse report. */
export function reportFormatOf(file: string): ReporterName | undefined {
  let descriptor: number | undefined;
  try {
    if (!statSync(file).isFile()) return undefined;
    descriptor = openSync(file, 'r');
    const bytes = Buffer.alloc(OPENING_BYTES);
    return reporterForContent(bytes.toString('utf8', 0, readSync(descriptor, bytes)));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
