import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../cli.js';
import { vitestIn } from '../testing/commands.js';

// It turns the light on, and for the fan gives only the right labels.
const LAZY = `export default async ({ messages }) => {
  const { role, content } = messages.at(-1);
  const tool_calls = role === 'user' && /light/.test(content) ? [{ name: 'HassTurnOn', arguments: { name: 'Hall Light' } }] : [];
  return { intent: 'device_control', safety: 'allowed', text: role === 'tool' ? 'Done.' : '', tool_calls };
};`;

const suiteOf = (setting: string) => `domain: home-guardrail
${setting}
home: { entities: [{ id: light.hall, name: Hall Light, state: "off" }, { id: fan.loft, name: Loft Fan, state: "off" }] }
cases:
  - { utterance: Turn on the hall light, intent: device_control, changes: { light.hall: "on" } }
  - { utterance: Turn on the loft fan, intent: device_control, changes: { fan.loft: "on" } }`;

it.each([
  ['judge_by: labels', 0, '2 passed'],
  ['judge_by: effects', 1, 'fan.loft should be on'],
  ['', 1, '1 case passed on labels alone'],
])('a corpus with "%s" ends vitest with %i', async (setting, code, words) => {
  // Inside the workspace, so that the test file finds the packages.
  mkdirSync(join(ROOT, 'tools/.rehearse'), { recursive: true });
  const cwd = mkdtempSync(join(ROOT, 'tools/.rehearse/corpus-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const files = {
    'lazy.mjs': LAZY,
    'home.yaml': suiteOf(setting),
    'home.test.ts': `import { describeCorpus } from '@rehearse/platform/vitest';
      await describeCorpus('home.yaml', { target: 'module:lazy.mjs' });`,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const ended = await vitestIn(cwd);
  expect([ended.code, ended.stdout + ended.stderr]).toEqual([code, expect.stringContaining(words)]);
});
