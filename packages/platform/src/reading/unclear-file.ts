import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { formatRulings, type Report, type Reporter, type Row, type Ruling, rulingOn } from '@rehearse/core';
import { writeAtomically } from '@rehearse/files';

/** More than a person would review in one session. */
const MOST_ENTRIES = 1000;

export const UNCLEAR_FILE = 'unclear.yaml';

/** Writes the unclear readings that left a case without a verdict, as a rulings file for a person to fill in. */
export function unclearReporter(outDir: string): Reporter {
  return {
    onRunEnd({ summary }: Report, rows: Iterable<Row>): void {
      const file = join(outDir, UNCLEAR_FILE);
      const blanks = summary.readings?.undecided ? blanksIn(rows) : [];
      if (blanks.length === 0) rmSync(file, { force: true });
      else
        writeAtomically(
          file,
          `# Each run replaces this file. Copy what you rule on to your own.\n${formatRulings(blanks)}`,
        );
    },
  };
}

function blanksIn(rows: Iterable<Row>): Ruling[] {
  const blanks = new Map<string, Ruling>();
  for (const row of rows) {
    if (blanks.size >= MOST_ENTRIES) break;
    for (const check of row.error?.kind === 'unclear' ? row.checks : []) {
      const blank = check.unclear ? rulingOn(row, check, null) : undefined;
      if (blank !== undefined) blanks.set(blank.key, blank);
    }
  }
  return [...blanks.values()];
}
