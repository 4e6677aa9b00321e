import { dirname, join } from 'node:path';
import { localTarget } from '@rehearse/core';
import { expect, it } from 'vitest';
import { run } from '../src/index.js';
import { project } from './support.js';

const SUITE = `domain: conversation-quality
cases:
  - name: The dog
    turns:
      - { utterance: My dog is called Biscuit. }
      - { utterance: What is my dog called?, resume: blank, recalls: Biscuit }`;

it('does not let broken memory pass on what the last run stored, and still replays', async () => {
  const options = project('', { 'suite.yaml': SUITE });
  const tape = join(dirname(options.config), 'tape.json');
  const stored = new Set();
  const companion = (remembers) =>
    localTarget('companion', () => ({ messages, context }) => {
      if (!messages.at(-1).content.includes('Biscuit'))
        return stored.has(context.user_id) ? 'Your dog is called Biscuit.' : 'I am sorry, I do not know.';
      if (remembers) stored.add(context.user_id);
      return 'What a lovely name.';
    });
  const failures = async (more) => (await run({ ...options, ...more })).summary.failed;
  expect(await failures({ target: companion(true), record: tape })).toBe(0);
  expect(await failures({ target: companion(false) })).toBe(1);
  expect((await run({ ...options, replay: tape })).verdict.exit_code).toBe(0);
});
