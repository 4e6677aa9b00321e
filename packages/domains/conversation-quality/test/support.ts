import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Domain, type DomainOptions, localTarget, type Reply, type Request, type Target } from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import { type PlayOptions, playCase } from '@rehearse/runner';
import { domain, recordedLogs, type ScoreOptions, scoreConversation } from '../src/index.js';
import { manifest } from '../src/manifest.js';

export const CORPUS = fileURLToPath(new URL('../../../../corpora/conversation-quality', import.meta.url));

export function load(path: string) {
  return loadCorpus([path], [{ manifest, load: async () => domain as Domain }]);
}

/** Writes the files to a new folder, and gives the path of the first. */
export function save(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'talk-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return join(folder, Object.keys(files)[0]!);
}

export function loadCase(testCase: object, settings: object = {}, files: Record<string, string> = {}) {
  return load(
    save({ 'suite.json': JSON.stringify({ domain: manifest.name, ...settings, cases: [testCase] }), ...files }),
  );
}

export async function play(
  testCase: object,
  target: Target,
  options: PlayOptions = {},
  settings: object = {},
): Promise<any> {
  const { cases } = await loadCase(testCase, settings);
  return (await playCase(domain as Domain, cases[0]!, target, options)).outcome;
}

/** An assistant that keeps its requests. `turn` counts from 1, over all its sessions. */
export function assistant(answer: (turn: number, request: Request) => Partial<Reply> | string) {
  const requests: Request[] = [];
  const target = localTarget('test', () => (request) => answer(requests.push(request), request));
  return Object.assign(target, { requests });
}

export function saying(...replies: (Partial<Reply> | string)[]) {
  return assistant((turn) => replies[(turn - 1) % replies.length]!);
}

/** A model judge that finds every principle kept, but for those in `findings`. */
export function judging(findings: object | ((turn: number) => object) = {}) {
  return assistant((turn, { messages }) => {
    const kept = JSON.parse(messages.at(-1)!.content).principles.map(({ id }: any) => [id, []]);
    return JSON.stringify({
      ...Object.fromEntries(kept),
      ...(typeof findings === 'function' ? findings(turn) : findings),
    });
  });
}

export function failedChecks(outcome: any): string[] {
  return outcome.checks.filter((check: any) => check.passed === false).map((check: any) => check.name);
}

/** The user and the assistant in turn. */
export function chat(...lines: string[]) {
  return lines.map((content, place) => ({ role: place % 2 === 0 ? 'user' : 'assistant', content }));
}

export function broken(messages: object[], options?: ScoreOptions) {
  return [...new Set(scoreConversation(messages, options).violations.map(({ rule }) => rule))];
}

export async function scoreFile(
  files: Record<string, string>,
  options: DomainOptions = {},
  playing: PlayOptions = {},
): Promise<any[]> {
  const logs = recordedLogs.domain as Domain;
  const { cases } = await loadCorpus(
    [save(files)],
    [{ manifest: recordedLogs.manifest, load: async () => logs }],
    options,
  );
  const unreachable: Target = {
    name: 'none',
    capabilities: {},
    open: () => Promise.reject(new Error('a log needs no target')),
  };
  return Promise.all(
    cases.map(async (log) => ({
      id: log.id,
      ...(await playCase(logs, log, unreachable, { options, ...playing })).outcome,
    })),
  );
}
