import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groupBy, isObject, localTarget, type Message, type Reply, type Row, type Target } from '@rehearse/core';
import { readDocument } from '@rehearse/corpus';
import { exchangesOf, readLog } from '@rehearse/corpus/logs';
import { audit, importSuite, readResults, run, score } from '@rehearse/platform';
import type { CheckResult, ConformanceCheck } from '../check.js';

type Answer = Pick<Reply, 'text' | 'tool_calls'>;

const AUDITED = 40;

/** Scrubbing changes addresses and digits, so a place in a conversation is known by its other words. */
function keyOf(messages: readonly Message[]): string {
  const spoken = messages.filter(({ role }) => role === 'user' || role === 'assistant');
  return spoken
    .map(({ content, tool_calls = [] }) => content.replace(/\S+@\S+|\d|\s/g, '') + tool_calls.map(({ name }) => name))
    .join('|');
}

/** Answers as the log's assistant did at the same place. It never sees the suite. */
function recordedAssistant(log: string, change: (answer: Answer) => Answer): Target {
  const answers = new Map<string, Answer>();
  for (const entry of readLog(log)) {
    const messages = 'conversation' in entry ? entry.conversation.messages : [];
    for (const index of exchangesOf(messages).flatMap(({ replies }) => replies)) {
      const [key, { content, tool_calls = [] }] = [keyOf(messages.slice(0, index)), messages[index] as Message];
      if (!answers.has(key)) answers.set(key, { text: content, tool_calls });
    }
  }
  return localTarget(
    'recorded',
    () =>
      ({ messages }) =>
        change(answers.get(keyOf(messages)) ?? { text: '', tool_calls: [] }),
  );
}

/** Gets every argument wrong, and says nothing. */
function mutated({ tool_calls }: Answer): Answer {
  const wrong = (value: unknown): unknown =>
    typeof value === 'number' ? value + 1 : typeof value === 'string' ? 'other' : value;
  const calls = tool_calls.map(({ name, arguments: given }) => ({
    name,
    arguments: Object.fromEntries(Object.entries(given).map(([key, value]) => [key, wrong(value)])),
  }));
  return { text: '', tool_calls: calls };
}

/** Gets only the last argument of each call wrong, and says what the log's assistant said. */
function slightlyMutated({ text, tool_calls }: Answer): Answer {
  const calls = mutated({ text, tool_calls }).tool_calls.map((wrong, at) => {
    const right = tool_calls[at]?.arguments ?? {};
    const changed = Object.entries(wrong.arguments).filter(([key, value]) => value !== right[key]);
    return { name: wrong.name, arguments: { ...right, ...Object.fromEntries(changed.slice(-1)) } };
  });
  return { text, tool_calls: calls };
}

function tallyOf(rows: readonly Row[]): string {
  return [...groupBy(rows, ({ status }) => status)].map(([status, own]) => `${own.length} ${status}`).join(', ');
}

async function check(folder: string, outDir: string): Promise<CheckResult> {
  const [log, suite] = [join(folder, 'airline.jsonl'), join(outDir, 'airline.yaml')];
  const options = { options: { rubric: 'task' }, env: {} };
  const scored = await score({ ...options, paths: [log], outDir });
  const lines = [
    `scored: ${tallyOf([...readResults(scored.file).rows])}`,
    JSON.stringify(scored.analysis.findings, ['check', 'findings']),
  ];

  const counts = await importSuite({ ...options, paths: [log], output: suite });
  const { value } = readDocument(suite);
  const cases = isObject(value) && Array.isArray(value.cases) ? value.cases : [];
  const marked = new Set(cases.filter(({ review }) => review).map(({ id }) => id));
  const play = async (change: (answer: Answer) => Answer, ids?: string[]): Promise<Row[]> => {
    const { file } = await run({ env: {}, paths: [suite], ids, outDir, target: recordedAssistant(log, change) });
    return [...readResults(file).rows];
  };
  const [own, wrong] = [await play((answer) => answer), await play(mutated)];
  // Where the log's assistant passed no argument, this one does the same.
  const hasArguments = ({ tool_calls }: Row): boolean => tool_calls.some((call) => Object.keys(call.arguments).length);
  const changed = own.filter((row) => row.passed && hasArguments(row)).map(({ id }) => id);
  const slightlyWrong = await play(slightlyMutated, changed);
  const { tried, survivors, unaudited } = await audit({ paths: [suite], indices: [...Array(AUDITED).keys()] });
  const misses = own.filter(({ id, status }) => (status === 'passed') === marked.has(id));
  lines.push(
    `imported: ${JSON.stringify(counts)}`,
    `its own assistant: ${tallyOf(own)}`,
    `a mutated one: ${tallyOf(wrong)}`,
    `one with a single wrong argument in each call: ${tallyOf(slightlyWrong)}`,
    `audit of the first ${AUDITED}: ${survivors.length} of ${tried} wrong assistants survive, and ${unaudited.length} cases could not be audited`,
    ...misses.map(({ id, status }) => `${id} is ${status} for its own assistant`),
  );
  return { ok: misses.length === 0 && ![...wrong, ...slightlyWrong].some(({ passed }) => passed), lines };
}

export default {
  needs: 'tau-bench',
  async run(folder: string): Promise<CheckResult> {
    const outDir = mkdtempSync(join(tmpdir(), 'tau-bench-'));
    return check(folder, outDir).finally(() => rmSync(outDir, { recursive: true }));
  },
} satisfies ConformanceCheck;
