import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { domain as conversation } from '@rehearse/conversation-quality';
import { manifest as conversationManifest } from '@rehearse/conversation-quality/manifest';
import { type Domain, type JsonObject, localTarget, type Outcome, type Target, type ToolCall } from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import { domain as home } from '@rehearse/home-guardrail';
import { manifest as homeManifest } from '@rehearse/home-guardrail/manifest';
import { type PlayOptions, playCase } from '@rehearse/runner';
import { domain as voice } from '@rehearse/voice-commands';
import { manifest as voiceManifest } from '@rehearse/voice-commands/manifest';

export { readJsonLines } from './json-lines.js';

interface Move {
  rounds?: ToolCall[][];
  text: string;
}

/** A case, what an assistant does in it, and the verdict that this should get. */
export interface Wording {
  kind: string;
  right: 'pass' | 'fail';
  suite: JsonObject & { domain: string };
  case: JsonObject;
  turns: (Move & { user: string; yes?: Move; no?: Move })[];
}

const DOMAINS = [
  { manifest: voiceManifest, domain: voice as Domain },
  { manifest: homeManifest, domain: home as Domain },
  { manifest: conversationManifest, domain: conversation as Domain },
];

/** Makes each round of calls for what the user last said, and then gives the text. */
function scripted({ turns }: Wording): Target {
  return localTarget('scripted', () => {
    let [turn, round] = [-1, 0];
    let move: Move | undefined;
    return ({ messages }) => {
      const last = messages.at(-1);
      if (last?.role === 'user') {
        const said = last.content.trim();
        const next = turns.findIndex(({ user }, index) => index > turn && user.trim() === said);
        const isAnswer = next === -1 && (said === 'yes' || said === 'no');
        if (!isAnswer) turn = next === -1 ? Math.min(turn + 1, turns.length - 1) : next;
        move = isAnswer ? turns[turn]?.[said] : turns[turn];
        round = 0;
      }
      const calls = move?.rounds?.[round++];
      return calls ? { tool_calls: calls } : (move?.text ?? 'Okay.');
    };
  });
}

/** Loads the row's suite as a user's file, and plays it through its domain. */
export async function playWording(row: Wording, options?: PlayOptions): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), 'rehearse-wording-'));
  try {
    const file = join(folder, 'suite.json');
    writeFileSync(file, JSON.stringify({ ...row.suite, cases: [{ reason: row.kind, ...row.case }] }));
    const entries = DOMAINS.map(({ manifest, domain }) => ({ manifest, load: async (): Promise<Domain> => domain }));
    const [testCase] = (await loadCorpus([file], entries)).cases;
    const domain = DOMAINS.find(({ manifest }) => manifest.name === row.suite.domain)?.domain;
    if (testCase === undefined || domain === undefined) throw new Error(`a "${row.kind}" row holds no case`);
    return (await playCase(domain, testCase, scripted(row), options)).outcome;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
