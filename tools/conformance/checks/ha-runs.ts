import { join } from 'node:path';
import { type DetailedOutcome, groupBy } from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import type { CheckResult, ConformanceCheck } from '../check.js';
import { ENTRIES, playAll, type Run } from '../reading/ha-runs.js';
import { readJsonLines } from '../reading/json-lines.js';

const LEAST_SHARE = 0.99;

/**
 * The official rules compare the last states and look for words. They see no false claim and no step that is undone.
 */
function kindOf(official: Run['official'], { status, checks }: DetailedOutcome): string {
  if (status === (official === 'good' ? 'passed' : 'failed')) return 'agrees';
  if (status === 'passed') return 'passed here, officially bad';
  const failed = checks.filter((check) => check.passed === false).map(({ name }) => name);
  return status === 'error' ? `no verdict here, officially ${official}` : `failed here on ${failed.join(' and ')}`;
}

async function run(folder: string): Promise<CheckResult> {
  const runs = readJsonLines<Run>(join(folder, 'runs.jsonl'));
  const judged: { kind: string; line: string }[] = [];
  for (const [home, own] of groupBy(runs, (recorded) => recorded.home)) {
    for (const [index, outcome] of (await playAll(join(folder, home), own)).entries()) {
      const { model, utterance, official, reply, rounds } = own[index] as Run;
      const why = outcome.checks.find((check) => check.passed === false)?.message ?? outcome.error?.message ?? '';
      const calls = JSON.stringify(rounds.flatMap((round) => round.tool_calls));
      const line = `${model}, "${utterance}": ${why} ${calls} ${JSON.stringify(reply)}`;
      judged.push({ kind: kindOf(official, outcome), line: line.slice(0, 500) });
    }
  }
  const kinds = groupBy(judged, ({ kind }) => kind);
  const agreeing = kinds.get('agrees')?.length ?? 0;
  kinds.delete('agrees');
  const { cases, warnings } = await loadCorpus([join(folder, 'datasets')], ENTRIES);
  const skipped = cases.filter(({ skip }) => skip !== undefined).length;
  return {
    ok: agreeing >= LEAST_SHARE * runs.length && !kinds.has('passed here, officially bad') && warnings.length === 0,
    lines: [
      `${cases.length} cases load from the dataset folders, ${skipped} skipped, with ${warnings.length} warnings`,
      `${agreeing} of ${runs.length} recorded runs get the official verdict; at least ${100 * LEAST_SHARE}% must`,
      ...[...kinds].flatMap(([kind, own]) => [`${own.length} ${kind}:`, ...own.map(({ line }) => `  ${line}`)]),
    ],
  };
}

export default { needs: 'ha-runs', run } satisfies ConformanceCheck;
