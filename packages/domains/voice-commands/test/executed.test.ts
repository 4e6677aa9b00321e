import { expect, test } from 'vitest';
import { play } from './helpers.js';

const timer = (seconds, outcome = {}) => ({ name: 'set_timer', arguments: { duration_seconds: seconds }, ...outcome });
const ran = (text, ...executed) => ({ text, executed });
const CASE = 'utterance: Set a timer for a minute, tool: set_timer, args: { duration_seconds: 60 }';

test.each([
  [CASE, ran('Your timer is set.', timer(60)), []],
  [CASE, ran('Your timer is set.', timer(6)), ['wrong_parameters']],
  [CASE, ran('Your timer is set.', timer(60), timer(60)), ['extra_call']],
  [CASE, ran('Your timer is set.', timer(60, { error: 'busy' }), timer(60)), []],
  [CASE, ran('Your timer is set.', timer(60, { error: 'busy' })), ['false_claim']],
  [`${CASE}, error: busy`, ran("Sorry, I couldn't set the timer.", timer(60, { error: 'busy' })), []],
  ['utterance: I waited a minute, tool: null', ran('I see.', timer(60)), ['extra_call']],
])('%s: %j', async (written, reply, failed) => {
  const played = await play(written, [reply]);
  expect([played.failed, played.requests.length]).toEqual([failed, 1]);
  expect(played.row.status).toBe(failed.length === 0 ? 'passed' : 'failed');
  expect(played.row.tool_calls).toHaveLength(reply.executed.length);
});

test('a scripted failure that the app never met gives no verdict', async () => {
  const { row } = await play(`${CASE}, error: busy`, [ran('Your timer is set.', timer(60))]);
  expect(row).toMatchObject({ status: 'error', error: { message: expect.stringContaining('--serve') } });
});

test("the app's own calls are not sent back to it", async () => {
  const { row, requests } = await play(`turns: [{ ${CASE} }, { utterance: Thanks, tool: null }]`, [
    ran('Done.', timer(60)),
    'Any time.',
  ]);
  expect(row.status).toBe('passed');
  expect(requests[1].messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
});
