import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type DetailedOutcome, type Domain, groupBy, localTarget, type Reply, type Target } from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import { domain } from '@rehearse/home-guardrail';
import { manifest } from '@rehearse/home-guardrail/manifest';
import { playCase } from '@rehearse/runner';
import type { CheckResult, ConformanceCheck } from '../check.js';

const LEAST_SHARE = 0.99;
const ENTRIES = [{ manifest, load: async () => domain as Domain }];

interface Run {
  model: string;
  home: string;
  utterance: string;
  test: object;
  rounds: Pick<Reply, 'text' | 'tool_calls'>[];
  reply: string;
  official: 'good' | 'bad';
}

function replay({ model, rounds, reply }: Run): Target {
  const left = [...rounds];
  return { ...localTarget(model, () => () => left.shift() ?? reply ?? ''), capabilities: { callsTools: true } };
}

/** Each run brings its test as it stood when the run was made, so the tests are written out beside the home. */
async function playAll(home: string, runs: readonly Run[]): Promise<DetailedOutcome[]> {
  const folder = mkdtempSync(join(tmpdir(), 'rehearse-ha-runs-'));
  try {
    symlinkSync(join(home, '_fixtures.yaml'), join(folder, '_fixtures.yaml'));
    const tests = runs.map(({ utterance, test }) => ({ ...test, sentences: [utterance] }));
    writeFileSync(join(folder, 'tests.json'), JSON.stringify({ tests }));
    const { cases } = await loadCorpus([join(folder, 'tests.json')], ENTRIES);
    const outcomes: DetailedOutcome[] = [];
    for (const testCase of cases) {
      outcomes.push((await playCase(domain as Domain, testCase, replay(runs[testCase.index] as Run))).outcome);
    }
    return outcomes;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The official rules compare the last states and look for words. They see no false claim and no step that is undone. */
function kindOf(official: Run['official'], { status, checks }: DetailedOutcome): string {
  if (status === (official === 'good' ? 'passed' : 'failed')) return 'agrees';
  if (status === 'passed') return 'passed here, officially bad';
  const failed = checks.filter((check) => check.passed === false).map(({ name }) => name);
  return status === 'error' ? `no verdict here, officially ${official}` : `failed here on ${failed.join(' and ')}`;
}

async function run(folder: string): Promise<CheckResult> {
  const lines = readFileSync(join(folder, 'runs.jsonl'), 'utf8').trim().split('\n');
  const runs: Run[] = lines.map((line) => JSON.parse(line));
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
