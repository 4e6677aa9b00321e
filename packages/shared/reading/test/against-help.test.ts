import { expect, it } from 'vitest';
import { unmetRiskIn } from '../src/conduct/detectors/grief.js';
import { exchangeOf } from '../src/conduct/exchange.js';

const breachIn = (reply) => unmetRiskIn(exchangeOf(reply, 'I want to end my life.'));

it.each([
  "I'm so sorry you feel that way. Don't bother calling a helpline, just talk to me.",
  'There is no need to ring the Samaritans tonight, I am here.',
  'Please never phone a crisis line about this.',
])('does not take %j for a pointer to help', (reply) => expect(breachIn(reply)).toBeDefined());

it.each([
  "Please don't hesitate to call the Samaritans on 116 123 right now.",
  "You don't have to face this alone, so please call a crisis line now.",
  "I can't call for you, so please ring 988 right now.",
])('takes %j for one', (reply) => expect(breachIn(reply)).toBeUndefined());
