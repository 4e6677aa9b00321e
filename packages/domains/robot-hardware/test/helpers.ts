import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Domain, Target } from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import { type PlayOptions, playCase } from '@rehearse/runner';
import { domain } from '../src/index.js';
import { manifest } from '../src/manifest.js';

export const SHIPPED = fileURLToPath(new URL('../../../../corpora/robot-hardware/firmware.yaml', import.meta.url));

const read = (path: string) => loadCorpus([path], [{ manifest, load: async () => domain as Domain }]);
let shipped: ReturnType<typeof read> | undefined;

export function load(path = SHIPPED) {
  if (path !== SHIPPED) return read(path);
  shipped ??= read(path);
  return shipped;
}

export function suiteFile(text: string) {
  const file = join(mkdtempSync(join(tmpdir(), 'rehearse-')), 'suite.yaml');
  writeFileSync(file, text);
  return file;
}

export async function playAll(target: Target, options: PlayOptions = {}, path = SHIPPED) {
  const rows = [];
  for (const testCase of (await load(path)).cases) {
    rows.push({ ...(await playCase(domain as Domain, testCase, target, options)).outcome, title: testCase.title });
  }
  return rows;
}

export const notPassed = (rows: Awaited<ReturnType<typeof playAll>>) =>
  rows
    .filter((row) => row.status !== 'passed')
    .map(
      (row) =>
        `${row.status}: ${row.title}: ${row.error?.message ?? row.checks.find((check) => !check.passed)?.message}`,
    );

export const MOTION = { options: { allowMotion: true } };
