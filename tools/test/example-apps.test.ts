import { expect, test } from 'vitest';
import { ExampleApp } from '../example-apps.js';

test.each([
  ['vercel-ai', 'stops after the call', ['stepCountIs(5)', 'stepCountIs(1)'], ['failed', 'failed']],
  ['openai-agents', 'swaps two services', ["'lock' : 'unlock'", "'unlock' : 'lock'"], ['failed', 'failed']],
])(
  'the %s app passes on a replayed model, and fails once it %s',
  async (name, _fault, [from, to], statuses) => {
    const app = await ExampleApp.copy(name);
    expect(await app.recordScript()).toEqual(['passed', 'passed']);
    expect(await app.play('replay')).toEqual(['passed', 'passed']);
    app.edit('app.mjs', from!, to!);
    expect(await app.play('replay')).toEqual(statuses);
  },
  180_000,
);
