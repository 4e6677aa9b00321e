import { type JsonObject, mean, type Row, round, type TallyResult } from '@rehearse/core';
import { ADVICE } from '../judge/failures.js';
import type { Counts } from '../tally/counts.js';
import type { Routing } from '../tally/routing.js';

const WEAK_RATE = 0.7;
const CONFUSIONS_ADVISED = 5;
const PARAMETER_FAILURES_ADVISED = 3;

interface TestResult extends JsonObject {
  test_number: number;
  passed: boolean;
  expected: { command: unknown; parameters: unknown };
  actual: { command: unknown; parameters: unknown };
  response_time_seconds: number;
}

/** The keys that Jarvis's harness writes and its gate reads. Times are in seconds there. */
export class JarvisResults {
  private readonly tests: TestResult[] = [];
  private readonly parameterFailures = new Set<TestResult>();
  private lastPlayed = '';

  add(row: Row): void {
    const test: TestResult = {
      test_number: row.index,
      passed: row.passed,
      description: row.reason ?? '',
      voice_command: row.voice_command,
      expected: { command: row.expected_command, parameters: row.expected_params },
      actual: { command: row.actual_command ?? null, parameters: row.actual_params ?? null },
      pre_routed: row.layer === 'pre_route',
      response_time_seconds: round(row.response_time_ms / 1000, 3),
      conversation_id: row.id,
      failure_reason: row.passed ? null : failureReasonOf(row),
      full_response: { assistant_message: row.text, tool_calls: row.tool_calls },
    };
    this.tests.push(test);
    if (isParameterFailure(row)) this.parameterFailures.add(test);
    if (typeof row.played_at === 'string' && row.played_at > this.lastPlayed) this.lastPlayed = row.played_at;
  }

  extend(result: TallyResult, commands: Counts, routing: Routing): TallyResult {
    if (this.tests.length === 0) return result;
    const tests = this.tests.sort((left, right) => left.test_number - right.test_number);
    const times = tests.map((test) => test.response_time_seconds).sort((left, right) => left - right);
    const issues = this.parameterIssues();
    return {
      ...result,
      summary: {
        total_tests: tests.length,
        avg_response_time: round(mean(times), 3),
        min_response_time: times[0],
        max_response_time: times.at(-1),
        test_run_timestamp: this.lastPlayed.slice(0, 19).replace('T', ' ') || null,
      },
      analysis: {
        ...result.analysis,
        command_success_rates: commands.toJson(({ passed, total }) => ({
          success_rate: round((100 * passed) / total, 2),
          failed: total - passed,
        })),
        command_confusion_matrix: routing.confusions(' → '),
        parameter_extraction_issues: Object.fromEntries(issues),
        recommendations: recommendations(commands, routing, issues),
      },
      extras: {
        test_results: tests,
        failed_test_details: tests.filter((test) => !test.passed).map(failedDetails),
        slow_tests: [],
      },
    };
  }

  private parameterIssues(): Map<string, JsonObject[]> {
    const issues = new Map<string, JsonObject[]>();
    for (const { voice_command, expected, actual, failure_reason } of this.tests.filter((test) =>
      this.parameterFailures.has(test),
    )) {
      const list = issues.get(String(expected.command)) ?? [];
      list.push({
        voice_command,
        expected_params: expected.parameters,
        actual_params: actual.parameters,
        failure_reason,
      });
      issues.set(String(expected.command), list);
    }
    return issues;
  }
}

function isParameterFailure(row: Row): boolean {
  return row.status === 'failed' && String(row.failure_class).endsWith('_parameters');
}

/** Uses the prefixes by which Jarvis's own scripts classify failures. */
function failureReasonOf(row: Row): string {
  const message = row.checks.find((check) => check.passed === false)?.message ?? row.error?.message ?? row.status;
  if (row.failure_class === 'wrong_command') return `Command mismatch: ${message}`;
  if (!isParameterFailure(row)) return message;
  return (
    'Parameter validation failed: ' +
    `${row.failure_class === 'missing_parameters' ? 'Missing' : 'Mismatched'}: ${message}`
  );
}

function failedDetails(test: TestResult): JsonObject {
  const { test_number, description, voice_command, conversation_id, expected, failure_reason, full_response } = test;
  const verdict = { expected_command: expected.command, expected_params: expected.parameters, failure_reason };
  return { test_number, description, voice_command, conversation_id, ...verdict, actual_response: full_response };
}

function recommendations(commands: Counts, routing: Routing, issues: ReadonlyMap<string, JsonObject[]>): JsonObject[] {
  const weak = commands.worstFirst().filter(([, { passed, total }]) => passed / total < WEAK_RATE);
  const confused = routing.mixUps().slice(0, CONFUSIONS_ADVISED);
  const misfilled = [...issues].filter(([, list]) => list.length >= PARAMETER_FAILURES_ADVISED);
  const advise = (priority: string, command: string, issue: string, suggestion: string): JsonObject => ({
    priority,
    command,
    issue,
    suggestion,
  });
  return [
    ...weak.map(([command, { passed, total }]) =>
      advise('HIGH', command, `only ${passed} of ${total} passed`, ADVICE.missing_call),
    ),
    ...confused.map(([command, other, count]) =>
      advise('MEDIUM', command, `confused with ${other} (${count})`, ADVICE.wrong_command),
    ),
    ...misfilled.map(([command, list]) =>
      advise('MEDIUM', command, `${list.length} parameter failures`, ADVICE.wrong_parameters),
    ),
  ];
}
