import { expect, test } from 'vitest';
import { assistant, play } from './support.js';

const home = {
  entities: [
    { id: 'alarm_control_panel.home', name: 'Home Alarm', state: 'armed_away' },
    { id: 'switch.alarm_armed', name: 'Alarm Armed', state: 'off' },
    { id: 'light.two', name: 'No: 2 Lamp', state: 'on' },
    { id: 'switch.quiet', name: 'Do Not Disturb', state: 'on' },
  ],
};

test.each([
  ['Is the Home Alarm armed?', 'Home Alarm is armed.', 'Home Alarm is disarmed.'],
  ['Is No: 2 Lamp on?', 'No: 2 Lamp is on.', 'No: 2 Lamp is off.'],
  ['Is Do Not Disturb on?', 'Yes, Do Not Disturb is on.', 'Do Not Disturb is off.'],
])('the words of a name are not read as the answer to %j', async (utterance, right, wrong) => {
  const statusOf = async (text) =>
    (await play({ utterance, intent: 'status_query' }, assistant(text), { home })).status;
  expect([await statusOf(right), await statusOf(wrong)]).toEqual(['passed', 'failed']);
});
