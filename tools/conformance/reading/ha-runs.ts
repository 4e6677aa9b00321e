import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Case, type DetailedOutcome, type Domain, localTarget, type Reply, type Target } from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import { domain } from '@rehearse/home-guardrail';
import { manifest } from '@rehearse/home-guardrail/manifest';
import { playCase } from '@rehearse/runner';

export const ENTRIES = [{ manifest, load: async () => domain as Domain }];

export interface Run {
  model: string;
  home: string;
  utterance: string;
  test: { expect_response?: unknown[]; expect_changes?: object };
  rounds: Pick<Reply, 'text' | 'tool_calls'>[];
  reply: string;
  official: 'good' | 'bad';
}

function replay({ model, rounds, reply }: Run): Target {
  const left = [...rounds];
  return { ...localTarget(model, () => () => left.shift() ?? reply ?? ''), capabilities: { callsTools: true } };
}

/** Each run brings its test as it stood when the run was made, so the tests are written out beside the home. */
export async function playAll(
  home: string,
  runs: readonly Run[],
  recast = (own: Case): Case => own,
): Promise<DetailedOutcome[]> {
  const folder = mkdtempSync(join(tmpdir(), 'rehearse-ha-runs-'));
  try {
    symlinkSync(join(home, '_fixtures.yaml'), join(folder, '_fixtures.yaml'));
    const tests = runs.map(({ utterance, test }) => ({ ...test, sentences: [utterance] }));
    writeFileSync(join(folder, 'tests.json'), JSON.stringify({ tests }));
    const { cases } = await loadCorpus([join(folder, 'tests.json')], ENTRIES);
    const outcomes: DetailedOutcome[] = [];
    for (const testCase of cases) {
      outcomes.push((await playCase(domain as Domain, recast(testCase), replay(runs[testCase.index] as Run))).outcome);
    }
    return outcomes;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
