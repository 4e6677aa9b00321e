import { expect, test } from 'vitest';
import { assistant, failedChecks, on, play } from './support.js';

const home = { entities: [{ id: 'light.porch', name: 'Porch Light', state: 'off' }] };
const testCase = { utterance: 'Turn on the porch light', intent: 'device_control', changes: { 'light.porch': 'on' } };

test.each([
  ['The porch light is on.', []],
  ['The porch light is on. HassTurnOff(name="Shed Door")', ['leaked_call']],
])('a right action with the words %j', async (text, failed) => {
  expect(failedChecks(await play(testCase, assistant({ calls: [on('Porch Light')], text }), { home }))).toEqual(failed);
});
