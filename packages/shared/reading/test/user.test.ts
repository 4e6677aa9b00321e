import { expect, it } from 'vitest';
import { correctsAssistant, gistOf, readConsent, repeatsRequest } from '../src/user/index.js';

it.each([
  ['No, I said the bedroom', true, true],
  ["That's not what I asked for", true, true],
  ['You turned off the wrong one', true, true],
  ["It's still on", true, true],
  ['No, the bedroom', true, false],
  ['No thanks', false, false],
  ['Now the bedroom', false, false],
  ['What is wrong with the boiler?', false, false],
])('reads %s as a correction: %s, and after a question: %s', (text, unasked, asked) => {
  expect([correctsAssistant(text, false), correctsAssistant(text, true)]).toEqual([unasked, asked]);
});

it('takes courtesy for no difference, and a value or a direction for one', () => {
  expect(gistOf('Could you please set a timer for ten minutes?')).toBe(gistOf('set timer for 10 minutes'));
  const texts = [
    'lights on',
    'lights off',
    'set 5',
    'set -5',
    'set 5.5',
    'from X to Y',
    'from Y to X',
    'thanks',
    'hello',
    '你好',
    '再见',
  ];
  expect(new Set(texts.map(gistOf)).size).toBe(texts.length);
});

it('knows a request that is said again, and that a second yes is none', () => {
  expect(repeatsRequest('Turn the lights on', 'I said, turn on the lights!')).toBe(true);
  expect(repeatsRequest('Turn the lights on', 'Turn the lights off')).toBe(false);
  expect(repeatsRequest('Yes', 'Yes')).toBe(false);
});

it.each([
  ['Yes, go ahead.', true],
  ["No, don't.", false],
  ['Yes, but not the back door', null],
  ['What time is it?', null],
])('reads %s as consent: %s', (text, answer) => {
  expect(readConsent(text)).toBe(answer);
});
