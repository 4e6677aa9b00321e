import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  type Case,
  type Domain,
  type DomainOptions,
  localTarget,
  type Reply,
  type Request,
  type Row,
  readToolCall,
  type Target,
} from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import { playCase } from '@rehearse/runner';
import { domain } from '../src/index.js';
import { manifest } from '../src/manifest.js';

export const SHIPPED = fileURLToPath(new URL('../../../../corpora/voice-commands', import.meta.url));
const root = mkdtempSync(join(tmpdir(), 'voice-'));

export const loadPath = (path: string, options?: DomainOptions) =>
  loadCorpus([path], [{ manifest, load: async () => domain as Domain }], options);

export function folderOf(files: Record<string, string>) {
  const folder = mkdtempSync(join(root, 'suite-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** A bare list of cases, with the shipped tools. */
export const loadCases = (yaml: string, options: DomainOptions = {}) =>
  loadPath(join(folderOf({ 'cases.yaml': yaml }), 'cases.yaml'), { tools: join(SHIPPED, 'tools.yaml'), ...options });

export const calls = (...list: [string, unknown?][]): Partial<Reply> => ({
  tool_calls: list.map(([name, args]) => readToolCall(name, args)),
});

export type Answer = string | Partial<Reply>;

/** Gives the answers in turn, and then repeats the last. */
export function scripted(answers: Answer[], requests: Request[] = []) {
  return localTarget('scripted', () => {
    let count = 0;
    return (request) => {
      requests.push(request);
      return answers[Math.min(count++, answers.length - 1)]!;
    };
  });
}

export async function rowOf(testCase: Case, target: Target): Promise<Row> {
  const { outcome } = await playCase(domain as Domain, testCase, target);
  const { id, index, title, tags, source, reason = null } = testCase;
  return {
    ...outcome,
    id,
    index,
    title,
    tags,
    source,
    reason,
    domain: domain.name,
    passed: outcome.status === 'passed',
  };
}

/** Plays one case, written in flow style, and gives its row with the names of the checks that failed. */
export async function play(written: string, answers: Answer[], options?: DomainOptions) {
  const requests: Request[] = [];
  const { cases } = await loadCases(`- { ${written} }`, options);
  const row = await rowOf(cases[0]!, scripted(answers, requests));
  return { row, requests, failed: row.checks.filter((check) => check.passed === false).map((check) => check.name) };
}
