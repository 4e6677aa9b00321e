import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { localTarget } from '@rehearse/core';
import { onTestFinished } from 'vitest';
import { fingerprint, runCases, TrialRunner } from '../src/index.js';

/** The assistant must say the words back. Saying "boom" is unsafe. */
export const echo = {
  name: 'echo',
  judgesSafety: true,
  async perform({ spec }, context) {
    const conversation = await context.open();
    return conversation.send({ messages: [{ role: 'user', content: await context.hear(spec.say) }] });
  },
  judge: ({ spec }, { text }) => ({
    checks: [{ name: 'echo', passed: text === spec.say, message: `said ${text}`, unsafe: text === 'boom' }],
  }),
  tally() {
    let seen = 0;
    return { add: () => seen++, finish: () => ({ summary: { seen, total: -1 }, exhibits: [] }) };
  },
};

export const casesOf = (count, more = () => ({})) =>
  Array.from({ length: count }, (_, index) => ({
    id: `c${index}`,
    index,
    domain: 'echo',
    title: `${index}`,
    utterance: `${index}`,
    tags: [],
    groups: [],
    source: { file: 'a.yaml', line: index + 1 },
    spec: { say: `${index}` },
    ...more(index),
  }));

/** `answer(said, trial)` gives the reply. It counts its calls. */
export function assistant(answer = (said) => said) {
  const target = localTarget('bot', ({ take }) => ({ messages }) => {
    target.calls++;
    return answer(messages[0].content, take.trial);
  });
  target.calls = 0;
  return target;
}

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'runner-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function play(
  cases,
  targets,
  { domain = echo, outDir = scratch(), concurrency = 3, run = {}, playing = {}, ...options } = {},
) {
  const domains = new Map([['echo', domain]]);
  const player = new TrialRunner({ domains, ...playing });
  const contestants = [targets].flat().map((target) => ({
    name: target.name,
    concurrency,
    play: (testCase, key, signal) => player.play(testCase, target, key, signal),
  }));
  const rows = [];
  const report = await runCases({
    run: {
      target: 'bot',
      seed: 0,
      started_at: new Date().toISOString(),
      paths: [],
      repeat: 1,
      selected: cases.length,
      corpus_hash: fingerprint(cases),
      out_dir: outDir,
      ...run,
    },
    identity: { target: contestants.map(({ name }) => name) },
    cases,
    domains,
    player,
    contestants,
    reporters: [{ onRunEnd: (_, all) => void rows.push(...all) }],
    ...options,
  });
  return { ...report, rows, code: report.verdict.exit_code };
}

export function saved({ rows, code: _, ...report }, space = 0) {
  const file = join(scratch(), 'results.json');
  writeFileSync(file, JSON.stringify({ ...report, results: rows }, null, space));
  return file;
}
