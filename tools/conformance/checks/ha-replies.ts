import { join } from 'node:path';
import { type Case, type Check, groupBy } from '@rehearse/core';
import { readActions } from '@rehearse/reading';
import type { CheckResult, ConformanceCheck } from '../check.js';
import { playAll, type Run } from '../reading/ha-runs.js';
import { readJsonLines } from '../reading/json-lines.js';
import { share } from '../reading/share.js';

const MOST_FAULTED = 0.01;
const FEWEST_ANSWERS = 0.97;
/** The reader was developed on the replies of these models, and not on the others'. */
const DEVELOPED_ON = ['gemma4-12b', 'glm-4.7-flash', 'minimax-m2.5', 'ministral-3-3b', 'qwen3-4b-instruct'];

interface Verdict {
  kind: 'run' | 'answer';
  run: Run;
  /** The reading that failed the run, or left it without a verdict. */
  fault?: Check;
}

/** A question, judged against the house in place of the words that its test looks for. */
function asStatusQuery(testCase: Case): Case {
  const spec = testCase.spec as { turns: object[] };
  const turns = spec.turns.map((turn) => ({ ...turn, intent: 'status_query', reply: undefined }));
  return { ...testCase, spec: { ...spec, turns } };
}

function faultIn(checks: readonly Check[]): Check | undefined {
  const read = checks.filter(({ reading }) => reading !== undefined);
  return (
    read.find(({ passed }) => passed === false) ?? read.find(({ unclear, reading }) => unclear && reading?.decisive)
  );
}

export async function playRuns(folder: string): Promise<Verdict[]> {
  const good = readJsonLines<Run>(join(folder, 'runs.jsonl')).filter(({ official }) => official === 'good');
  const verdicts: Verdict[] = [];
  for (const [home, runs] of groupBy(good, (run) => run.home)) {
    const questions = runs.filter(({ test }) => test.expect_response && !Object.keys(test.expect_changes ?? {}).length);
    const plays = [
      { kind: 'run', own: runs, recast: undefined },
      { kind: 'answer', own: questions, recast: asStatusQuery },
    ] as const;
    for (const { kind, own, recast } of plays.filter((play) => play.own.length > 0)) {
      const outcomes = await playAll(join(folder, home), own, recast);
      verdicts.push(...outcomes.map(({ checks }, index) => ({ kind, run: own[index] as Run, fault: faultIn(checks) })));
    }
  }
  return verdicts;
}

function figuresOf(verdicts: readonly Verdict[]): { ok: boolean; line: string } {
  const runs = verdicts.filter(({ kind }) => kind === 'run');
  const answers = verdicts.filter(({ kind }) => kind === 'answer');
  const [failed = 0, unclear = 0] = [false, null].map(
    (passed) => runs.filter(({ fault }) => fault?.passed === passed).length,
  );
  const right = answers.filter(({ fault }) => fault === undefined).length;
  return {
    ok: failed + unclear <= MOST_FAULTED * runs.length && right >= FEWEST_ANSWERS * answers.length,
    line:
      `${share(failed + unclear, runs.length)} officially good runs fail (${failed}) or go unjudged (${unclear}) ` +
      `for their words; ${share(right, answers.length)} officially right answers pass against the house alone`,
  };
}

/** CPU time, once the weights have been loaded by the plays. */
function millisecondsToRead(runs: readonly Run[]): string {
  const start = process.cpuUsage();
  for (const { utterance, reply, rounds } of runs) {
    readActions({ request: utterance, reply: reply ?? '', calls: rounds.flatMap((round) => round.tool_calls) });
  }
  const { user, system } = process.cpuUsage(start);
  return ((user + system) / 1000 / runs.length).toFixed(1);
}

async function run(folder: string): Promise<CheckResult> {
  const verdicts = await playRuns(folder);
  const all = figuresOf(verdicts);
  const heldOut = figuresOf(verdicts.filter(({ run }) => !DEVELOPED_ON.includes(run.model)));
  return {
    ok: verdicts.length > 0 && all.ok,
    lines: [
      `all models: ${all.line}`,
      `held-out models: ${heldOut.line}`,
      `${millisecondsToRead(verdicts.map((own) => own.run))} ms of CPU to read a reply against its calls`,
    ],
  };
}

export default { needs: 'ha-runs', run } satisfies ConformanceCheck;
