import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { localTarget } from '@rehearse/core';
import { onTestFinished } from 'vitest';

export const SUITE =
  'domain: voice-commands\ntools: [{ name: stop }]\ncases: [{ utterance: Stop, tool: stop }, { utterance: Hello, tool: null }]';
const answer = (said) => (said === 'Stop' ? { tool_calls: [{ name: 'stop', arguments: {} }] } : 'Hello there.');
export const right = localTarget(
  'right',
  () =>
    ({ messages }) =>
      answer(messages.at(-1).content),
);

/** Options for a project in a folder of its own, which is not the working directory. */
export function project(config = '', files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'platform-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const bot = `export default async ({ messages }) => (${answer})(messages.at(-1).content);`;
  const all = {
    'suite.yaml': SUITE,
    'bots/right.mjs': bot,
    'config.yaml': `suites: suite.yaml\nout_dir: out\n${config}`,
    ...files,
  };
  for (const [name, content] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return { config: join(folder, 'config.yaml'), env: {} };
}
