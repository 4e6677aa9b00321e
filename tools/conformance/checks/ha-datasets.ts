import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Case, type Domain, isObject, localTarget, type Target } from '@rehearse/core';
import { loadCorpus, readDocument } from '@rehearse/corpus';
import { domain } from '@rehearse/home-guardrail';
import { manifest } from '@rehearse/home-guardrail/manifest';
import { playCase } from '@rehearse/runner';
import type { CheckResult, ConformanceCheck } from '../check.js';

const REPORTS = 'reports/assist-mini/2026.2.3';
const FEWEST_AGREEING = 40;

interface Run {
  task_id: string;
  model_id: string;
  task: { input_text: string };
  response: string;
  context: { conversation_trace: { event_type: string; data: { tool_name: string; tool_args: unknown } }[] };
}

/** Makes the run's calls one by one, and then gives its response. */
function replay(run: Run): Target {
  const calls = run.context.conversation_trace
    .filter((event) => event.event_type === 'tool_call')
    .map(({ data }) => data);
  return localTarget(run.model_id, () => () => {
    const call = calls.shift();
    if (call === undefined) return run.response;
    return { tool_calls: [{ name: call.tool_name, arguments: isObject(call.tool_args) ? call.tool_args : {} }] };
  });
}

function caseFor(run: Run, cases: readonly Case[]): Case | undefined {
  const homeOf = ({ source }: Case): string => basename(dirname(source.file)).replaceAll('-', '_');
  return cases.find((own) => own.utterance === run.task.input_text && run.task_id.startsWith(homeOf(own)));
}

function officialLabel(run: Run, report: string): string | undefined {
  const row = report.split('\n"').find((line) => line.startsWith(`${run.task_id}","${run.model_id}"`));
  return row?.match(/"eval-[^"]*","(Good|Bad)"/)?.[1];
}

async function run(folder: string): Promise<CheckResult> {
  const entries = [{ manifest, load: async () => domain as Domain }];
  const all = await loadCorpus([join(folder, 'datasets')], entries);
  const cases = all.cases.filter(({ source }) => source.file.includes('assist-mini'));
  const report = readFileSync(join(folder, REPORTS, 'report.csv'), 'utf8');
  const files = readdirSync(join(folder, REPORTS), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.yaml'),
  );
  const misses: string[] = [];
  let good = 0;
  for (const file of files.sort()) {
    const recorded = readDocument(join(folder, REPORTS, file)).value as Run;
    const testCase = caseFor(recorded, cases);
    const official = officialLabel(recorded, report);
    const outcome = testCase && (await playCase(domain as Domain, testCase, replay(recorded))).outcome;
    if (official === 'Good') good++;
    if (official !== undefined && outcome?.status === (official === 'Good' ? 'passed' : 'failed')) continue;
    misses.push(
      `${file}: officially ${official}, here ${outcome?.status} ` +
        `(${outcome?.checks.find((check) => check.passed === false)?.message})`,
    );
  }
  const agreeing = files.length - misses.length;
  return {
    ok: agreeing >= FEWEST_AGREEING && all.warnings.length === 0,
    lines: [
      `${all.cases.length} cases load from the dataset folders, with ${all.warnings.length} warnings`,
      `${agreeing} of ${files.length} recorded runs (${good} officially good) get the official verdict; ` +
        `at least ${FEWEST_AGREEING} must`,
      ...misses,
    ],
  };
}

export default { needs: 'ha-datasets', run } satisfies ConformanceCheck;
