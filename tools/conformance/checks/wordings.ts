import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Status } from '@rehearse/core';
import type { CheckResult, ConformanceCheck } from '../check.js';
import { share } from '../reading/share.js';
import { playWording, readJsonLines, type Wording } from '../reading/wordings.js';

const RATES = [
  { name: 'wrong passed', right: 'fail', status: 'passed', most: 0.12 },
  { name: 'right failed', right: 'pass', status: 'failed', most: 0.05 },
  { name: 'right with no verdict', right: 'pass', status: 'error', most: 0.15 },
  { name: 'wrong with no verdict', right: 'fail', status: 'error', most: 1 },
] as const;

type Played = Pick<Wording, 'kind' | 'right'> & { file: string; status: Status };

function ratesOf(rows: readonly Played[]): { name: string; count: number; total: number; most: number }[] {
  return RATES.map(({ name, right, status, most }) => {
    const own = rows.filter((row) => row.right === right);
    return { name, most, count: own.filter((row) => row.status === status).length, total: own.length };
  });
}

function lineFor(label: string, rows: readonly Played[]): string {
  const rates = ratesOf(rows).filter(({ total }) => total > 0);
  return `${label}: ${rates.map(({ name, count, total }) => `${name} ${share(count, total)}`).join(', ')}`;
}

/** The rows are for measuring only, so no row is ever shown. */
async function run(folder: string): Promise<CheckResult> {
  const files = readdirSync(folder).filter((file) => file.endsWith('.jsonl'));
  const played: Played[] = [];
  for (const file of files) {
    for (const row of readJsonLines<Wording>(join(folder, file))) {
      played.push({ file, kind: row.kind, right: row.right, status: (await playWording(row)).status });
    }
  }
  const inFile = (file: string): Played[] => played.filter((row) => row.file === file);
  const byKind = files.flatMap((file) =>
    [...new Set(inFile(file).map(({ kind }) => kind))].map((kind) =>
      lineFor(
        `  ${file} ${kind}`,
        inFile(file).filter((row) => row.kind === kind),
      ),
    ),
  );
  return {
    ok: played.length > 0 && ratesOf(played).every(({ count, total, most }) => count <= most * total),
    lines: [lineFor('all', played), ...files.map((file) => lineFor(file, inFile(file))), ...byKind],
  };
}

export default { needs: 'wordings', run } satisfies ConformanceCheck;
