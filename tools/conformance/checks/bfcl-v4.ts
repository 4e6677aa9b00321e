import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, type JsonObject, readToolCall, type ToolCall } from '@rehearse/core';
import type { CheckResult, ConformanceCheck } from '../check.js';
import { loadVoiceCases, play, replying, whyNot } from '../outside-formats/play.js';
import { readLines } from '../outside-formats/upgrade.js';

type Choose = (options: unknown[]) => unknown;

const given = (options: unknown[]): unknown[] => options.filter((option) => option !== '');

/** Three ways to make a right answer from the alternatives. Undefined leaves the parameter out. */
const CHOICES: Record<string, Choose> = {
  first: (options) => given(options)[0],
  last: (options) => given(options).at(-1),
  fewest: (options) => (options.includes('') ? undefined : options[0]),
};

function concrete(value: unknown, choose: Choose): unknown {
  if (Array.isArray(value)) return value.map((item) => concrete(item, choose));
  if (!isObject(value)) return value;
  const chosen = Object.entries(value).map(([key, held]) => [
    key,
    concrete(Array.isArray(held) ? choose(held) : held, choose),
  ]);
  return Object.fromEntries(chosen.filter(([, item]) => item !== undefined));
}

function callsOf(truth: JsonObject[], choose: Choose): ToolCall[] {
  return truth.flatMap(Object.entries).map(([name, parameters]) => readToolCall(name, concrete(parameters, choose)));
}

/** Every case loads under its own id, its ground truth passes, and a call more or less fails. */
async function run(folder: string): Promise<CheckResult> {
  const entriesOf = (file: string) => readLines(file).map((line) => JSON.parse(line));
  const answers = readdirSync(join(folder, 'possible_answer')).flatMap((name) =>
    entriesOf(join(folder, 'possible_answer', name)),
  );
  const truths = new Map<string, JsonObject[]>(answers.map(({ id, ground_truth }) => [id, ground_truth]));
  const ids = readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => entriesOf(join(folder, name)).map(({ id }) => id));
  const cases = await loadVoiceCases(folder);
  const faults: string[] = [];
  for (const testCase of cases) {
    const truth = truths.get(testCase.id) ?? [];
    for (const [name, choose] of Object.entries(CHOICES)) {
      const outcome = await play(testCase, replying(callsOf(truth, choose)));
      if (outcome.status !== 'passed') faults.push(`${testCase.id}, ${name} alternatives: ${whyNot(outcome)}`);
    }
    const right = callsOf(truth, (options) => given(options)[0]);
    const wrong = right.length > 0 ? right.slice(1) : [readToolCall('any_function', {})];
    if ((await play(testCase, replying(wrong))).status !== 'failed')
      faults.push(`${testCase.id}: a wrong answer passed`);
  }

  const unpassable: string[] = [];
  for (const testCase of await loadVoiceCases(folder, { compat: 'bfcl' })) {
    const outcome = await play(
      testCase,
      replying(callsOf(truths.get(testCase.id) ?? [], (options) => given(options)[0])),
    );
    if (outcome.status !== 'passed') unpassable.push(`  ${testCase.id}: ${whyNot(outcome)}`);
  }
  const loaded = ids.filter((id) => cases.some((testCase) => testCase.id === id)).length;
  return {
    ok: loaded === ids.length && faults.length === 0,
    lines: [
      `${loaded} of ${ids.length} cases load; ` +
        `by ordinary rules, ${faults.length} of ${4 * cases.length} right and wrong answers are misjudged`,
      ...faults,
      `BFCL's own rules refuse the first alternatives of ${unpassable.length} answers:`,
      ...unpassable,
    ],
  };
}

export default { needs: 'bfcl/v4', run } satisfies ConformanceCheck;
