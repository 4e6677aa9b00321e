import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readToolCall } from '@rehearse/core';
import { scratchFolder } from '../../cli.js';
import type { CheckResult, ConformanceCheck } from '../check.js';
import { loadVoiceCases, play, replying, whyNot } from '../outside-formats/play.js';
import { readLines, upgrade, upgradeId } from '../outside-formats/upgrade.js';

const CATEGORIES = ['simple', 'multiple_function', 'parallel_function', 'parallel_multiple_function', 'relevance'];
const LEAST_AGREEMENT = 0.98;

interface Recorded {
  id: string;
  result: string | Record<string, string>[];
  /** Why the official checker failed it, if it did. */
  officialError?: string;
}

function readRecorded(folder: string, model: string, category: string): Recorded[] {
  // A score file lists only failures, each under a number one higher than its case's.
  const scores = readLines(join(folder, 'v1-results/score', model, `${category}_score.json`)).slice(1);
  const failures = new Map(
    scores.map((line) => JSON.parse(line)).map((score) => [`${category}_${score.id - 1}`, score.error_type]),
  );
  const results = join(folder, 'v1-results/result', model, `gorilla_openfunctions_v1_test_${category}_result.json`);
  return readLines(results).map((line) => {
    const { id, result } = JSON.parse(line);
    return { id: upgradeId(id), result, officialError: failures.get(id) };
  });
}

/** Replays recorded model outputs, and compares Rehearse's verdicts with the official ones. */
async function run(folder: string): Promise<CheckResult> {
  const counts = { total: 0, exact: 0, ordinary: 0, onlyOfficialPasses: 0 };
  const differences: string[] = [];
  for (const category of CATEGORIES) {
    const file = upgrade(join(folder, 'v1'), category, scratchFolder());
    const [exactCases, ordinaryCases] = [await loadVoiceCases(file, { compat: 'bfcl' }), await loadVoiceCases(file)];
    for (const model of readdirSync(join(folder, 'v1-results/result'))) {
      for (const { id, result, officialError } of readRecorded(folder, model, category)) {
        const [exactCase, ordinaryCase] = [exactCases, ordinaryCases].map((cases) =>
          cases.find((one) => one.id === id),
        );
        if (exactCase === undefined || ordinaryCase === undefined) throw new Error(`${id} did not load`);
        const calls =
          typeof result === 'string'
            ? []
            : result.flatMap(Object.entries).map(([name, args]) => readToolCall(name, args));
        const target = replying(calls, String(result));
        const [exact, ordinary] = [await play(exactCase, target), await play(ordinaryCase, target)];
        const official = officialError === undefined ? 'passed' : 'failed';
        counts.total++;
        if (exact.status === official) counts.exact++;
        else differences.push(`${model} ${id}: officially ${officialError ?? official}; here ${whyNot(exact)}`);
        if (ordinary.status === official) counts.ordinary++;
        else if (official === 'passed') counts.onlyOfficialPasses++;
      }
    }
  }
  const { total, exact, ordinary, onlyOfficialPasses } = counts;
  return {
    ok: exact / total >= LEAST_AGREEMENT,
    lines: [
      `--compat bfcl gives ${exact} of ${total} official verdicts`,
      ...differences,
      `ordinary rules give ${ordinary}: they fail ${onlyOfficialPasses} official passes, ` +
        `and pass ${total - ordinary - onlyOfficialPasses} official failures`,
    ],
  };
}

export default { needs: 'bfcl', run } satisfies ConformanceCheck;
