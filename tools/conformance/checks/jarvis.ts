import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Case, type Domain, localTarget, type Reply, readToolCall } from '@rehearse/core';
import { audit } from '@rehearse/platform';
import { playCase } from '@rehearse/runner';
import { domain } from '@rehearse/voice-commands';
import { rehearse, scratchFolder } from '../../cli.js';
import type { CheckResult, ConformanceCheck } from '../check.js';
import { loadVoiceCases } from '../outside-formats/play.js';

interface RecordedTest {
  passed: boolean;
  voice_command: string;
  failure_reason: string | null;
  expected: { command: string; parameters: object };
  full_response: {
    stop_reason?: Reply['stop_reason'];
    assistant_message?: string;
    tool_calls?: { function: { name: string; arguments: string } }[];
  } | null;
}

const CORPORA = [
  ['integration-tests/corpus.cc.yaml', 'integration-tests/tools.cc.yaml'],
  ['llm-proxy-api/corpus.yaml', 'llm-proxy-api/tools.yaml'],
] as const;

async function runsUnchanged(corpus: string, tools: string, flags: readonly string[]): Promise<CheckResult> {
  const folder = scratchFolder();
  const output = join(folder, 'results.json');
  await rehearse(['run', corpus, '--tools', tools, '--out-dir', folder, '-o', output, ...flags]);
  const { total, passed, errored } = JSON.parse(readFileSync(output, 'utf8')).summary;
  const name = [corpus.split('/').at(-1), ...flags].join(' ');
  return {
    ok: total === 29 && errored === 0,
    lines: [`${name}: ${total} cases ran, ${errored} errors (the reference passed ${passed})`],
  };
}

async function auditFindsWeakCases(corpus: string, tools: string): Promise<CheckResult> {
  const { survivors, tried } = await audit({ paths: [corpus], options: { tools } });
  const casesWith = (pattern: RegExp): number =>
    new Set(survivors.filter(({ message }) => pattern.test(message)).map(({ id }) => id)).size;
  const [numbers, units] = [casesWith(/calculate with num1: /), casesWith(/from_unit and to_unit swapped/)];
  const findings =
    `${numbers} calculate cases never check their numbers, ` + `${units} conversions pass with the units swapped`;
  return {
    ok: numbers === 4 && units === 2,
    lines: [`audit: ${survivors.length} of ${tried} wrong answers survive; ${findings}`],
  };
}

/**
 * Plays the replies of a recorded run of Jarvis's parsing harness. The harness grew more lenient after that run, so a
 * recorded failure may pass here, with a warning; a recorded pass must never fail.
 */
async function agreesWithRecordedRun(file: string): Promise<CheckResult> {
  const { summary, test_results } = JSON.parse(readFileSync(file, 'utf8'));
  const tests: RecordedTest[] = test_results;
  const suite = join(scratchFolder(), 'recorded.json');
  const written = tests.map(({ voice_command, expected }) => ({
    voice_command,
    expected_command: expected.command,
    expected_params: expected.parameters,
  }));
  writeFileSync(suite, JSON.stringify(written));
  const cases = await loadVoiceCases(suite, { compat: 'jarvis' });
  const playedAt = Date.parse(`${summary.test_run_timestamp.replace(' ', 'T')}-05:00`);
  const thatDay: Domain = {
    ...(domain as Domain),
    judge: (testCase, transcript) => (domain as Domain).judge(testCase, { ...(transcript as object), playedAt }),
  };

  const misses: string[] = [];
  let ok = true;
  for (const [index, test] of tests.entries()) {
    const { stop_reason, assistant_message, tool_calls } = test.full_response ?? {};
    const calls = tool_calls?.map((call) => readToolCall(call.function.name, call.function.arguments));
    const target = localTarget('recorded', () => () => ({ text: assistant_message, tool_calls: calls, stop_reason }));
    const { outcome } = await playCase(thatDay, cases[index] as Case, target);
    if ((outcome.status === 'passed') === test.passed) continue;
    ok &&= outcome.warnings !== undefined;
    misses.push(
      `  "${test.voice_command}": ${test.failure_reason ?? 'passed there'}; here: ` +
        `${outcome.warnings ? 'passes, with a warning' : outcome.checks[0]?.message}`,
    );
  }
  const line = `recorded run: ${tests.length - misses.length} of ${tests.length} verdicts agree`;
  return { ok, lines: [line, ...misses] };
}

const check: ConformanceCheck = {
  needs: 'jarvis',
  async run(folder: string): Promise<CheckResult> {
    const results: CheckResult[] = [];
    for (const [corpus, tools] of CORPORA) {
      for (const flags of [[], ['--compat', 'jarvis']])
        results.push(await runsUnchanged(join(folder, corpus), join(folder, tools), flags));
    }
    results.push(await auditFindsWeakCases(join(folder, CORPORA[0][0]), join(folder, CORPORA[0][1])));
    results.push(await agreesWithRecordedRun(join(folder, 'node-setup/test_results.json')));
    return { ok: results.every(({ ok }) => ok), lines: results.flatMap(({ lines }) => lines) };
  },
};

export default check;
