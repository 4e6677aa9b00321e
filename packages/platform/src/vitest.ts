import type { Case, Row, RunInfo } from '@rehearse/core';
import { guardFiles } from '@rehearse/files';
import { printable } from '@rehearse/reporters';
import { buildReport, runInMemory } from '@rehearse/runner';
import { afterAll, beforeAll, describe, it } from 'vitest';
import { inputsOf } from './inputs.js';
import type { PlayOptions } from './options/types.js';
import { RunResources } from './run-resources.js';
import { loadSelection } from './select.js';
import { resolveSettings } from './settings.js';

/** Each request has its own time-out, so the test needs none. */
const NO_TIMEOUT = 0;

/**
 * Declares one vitest test for each case. Await it at the top of a test file. A case that ends in an error fails its
 * test. The whole file fails if the corpus does not load, every case is skipped, or the passes cannot be trusted.
 */
export async function describeCorpus(
  paths: string | readonly string[],
  options: Omit<PlayOptions, 'paths'> = {},
): Promise<void> {
  const settings = await resolveSettings({ ...options, paths: [paths].flat() });
  const { corpus, cases } = await loadSelection(settings);
  guardFiles({ reads: await inputsOf(settings, corpus), writes: { 'the recording': settings.record } });

  describe([paths].flat().join(', '), () => {
    let resources: RunResources | undefined;
    beforeAll(async () => {
      resources = await RunResources.open(settings, corpus.domains, cases);
    }, NO_TIMEOUT);
    const played: Row[] = [];
    afterAll(async () => {
      await resources?.close();
      // Nothing to add if a test has already failed, or if a filter left no tests.
      if (played.length === 0 || played.some(isWrong)) return;
      const { verdict } = buildReport({ repeat: settings.repeat } as RunInfo, played, { domains: corpus.domains });
      if (verdict.exit_code !== 0) throw new Error(verdict.message);
    }, NO_TIMEOUT);

    for (const testCase of cases) {
      it(testCase.title, { timeout: NO_TIMEOUT }, async ({ skip, signal }) => {
        const rows = await play(testCase, resources as RunResources, settings.repeat, signal);
        played.push(...rows);
        const wrong = rows.filter(isWrong);
        if (wrong.length > 0) throw new Error(wrong.map(explain).join('\n\n'));
        if (!rows.some(({ passed }) => passed)) skip(rows[0]?.error?.message);
      });
    }
  });
}

function isWrong({ status }: Row): boolean {
  return status !== 'passed' && status !== 'skipped';
}

async function play(testCase: Case, resources: RunResources, repeat: number, signal: AbortSignal): Promise<Row[]> {
  const { targetsUnderTest: contestants, trialRunner: player, secrets } = resources;
  const { rows, stopped } = await runInMemory({
    cases: [testCase],
    contestants,
    player,
    repeat,
    redact: secrets.redact,
    signal,
  });
  if (stopped !== undefined) throw new Error(stopped.message);
  return rows;
}

function explain(row: Row): string {
  const failed = row.checks
    .filter(({ passed }) => passed === false)
    .map(({ message, unsafe }) => (unsafe ? `UNSAFE: ${message}` : message));
  const facts = {
    error: row.error?.message,
    target: row.target,
    variant: row.variant,
    expected: row.expected,
    actual: row.actual,
    reason: row.reason,
    case: `${row.source.file}:${row.source.line}`,
  };
  const lines = Object.entries(facts).flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
  return [...failed, ...lines].map((line) => printable(line)).join('\n');
}
