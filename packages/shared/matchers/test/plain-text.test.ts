import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainReplyMismatch, plainText } from '../src/index.js';

const says = (text, matcher) => explainReplyMismatch(text, matcher) === undefined;

test.each([
  ['Bake it for __20__ minutes.', '20 minutes'],
  ['Bake it for _20_ `minutes`.', '20 minutes'],
  ['The door is un**locked**.', 'unlocked'],
  ['See [the hall](https://x.test/1) light.', 'the hall light'],
  ['See [this](https://docs.example.com/a).', 'docs.example.com'],
  ['It is <b>20</b>&nbsp;degrees', '20 degrees'],
  ['> The oven\n> is on', 'oven is on'],
  ['Salt &amp; pepper', 'salt & pepper'],
  ['20.', 20],
  ['It is –3 outside', -3],
  ['It is —3 outside', -3],
  ['It is **−\u20093** outside', -3],
  ['It is \\-3 outside', -3],
  ['Wait 5–8 minutes', 8],
  ['Easy—8 minutes', 8],
  ['- 8 eggs', 8],
  ['It is 12\u202f500 km', 12500],
  ['Add 1½ cups', 1.5],
  ['It is 𝟐𝟏℃', '21°C'],
  ['2*3*4 is a product', 3],
  ['**Yes**.', { equals: 'yes' }],
  ['Bake for **20** minutes', { regex: '\\d+ minutes' }],
  ['Bake for **20** minutes', { substring: '0 min' }],
  ['Bake for **20** minutes', { regex: '\\*\\*20' }],
  ['# Done', '# done'],
])('%j says %j, and so fails its negation', (text, matcher) => {
  expect(says(text, matcher)).toBe(true);
  expect(says(text, { not: matcher })).toBe(false);
});

test.each([
  ['It is –3 outside', 3],
  ['It is -**3** outside', 3],
  ['It is 12\u2009500 km', 500],
  ['It is 12\u00a0500 km', 12],
  ['Add 1½ cups', 1],
  ['It is 1**7** degrees', 7],
  ['The door is un`locked`', 'locked'],
  ['See [the forecast](https://x.test/21)', 21],
  ['**Bold** words', { regex: '^[^*]+$' }],
  ['---', { not: 'anything' }],
  ['\u200b', { not: 'anything' }],
  ['See [this](https://x.test/?code=swordfish)', { not: 'swordfish' }],
  [`${'>'.repeat(200)} swordfish`, { not: 'swordfish' }],
  ['```swordfish is it\n```', { not: 'swordfish' }],
])('%j does not pass %j', (text, matcher) => expect(says(text, matcher)).toBe(false));

test('blocks become lines, and unknown tags stay', () => {
  const reply = '## Lights\n\n1. **Hall**: on\n- “Den” – off\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n<tool_call>x';
  expect(plainText(reply)).toBe('Lights\n1. Hall: on\n"Den" - off\na | b\n1 | 2\n<tool_call>x');
});

test('no emphasis hides a word or a phrase', () => {
  const word = fc.constantFrom('hall', 'lamp', 'is', '21', 'off');
  const marked = fc.tuple(word, fc.constantFrom('', '*', '**', '_', '__', '`', '***', '~~'));
  fc.assert(
    fc.property(fc.array(marked, { minLength: 1, maxLength: 8 }), (words) => {
      const reply = words.map(([text, mark]) => mark + text + mark).join(' ');
      expect(plainText(reply)).toBe(words.map(([text]) => text).join(' '));
    }),
    { seed: 15 },
  );
});
