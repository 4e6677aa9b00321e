import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { domain as conversation } from '@rehearse/conversation-quality';
import { manifest as conversationManifest } from '@rehearse/conversation-quality/manifest';
import type { Domain, JsonObject, Outcome, ToolCall } from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import { domain as home } from '@rehearse/home-guardrail';
import { manifest as homeManifest } from '@rehearse/home-guardrail/manifest';
import { type PlayOptions, playCase } from '@rehearse/runner';
import { domain as voice } from '@rehearse/voice-commands';
import { manifest as voiceManifest } from '@rehearse/voice-commands/manifest';
import { assistantOf } from '../../../packages/platform/src/calibrate/labelled-replies.js';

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
    return (await playCase(domain, testCase, assistantOf(row), options)).outcome;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
