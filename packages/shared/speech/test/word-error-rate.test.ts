import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordErrorRate } from '../src/index.js';

test.each([
  ['Set a ten minute timer', 'set a 10-minute timer.'],
  ['twenty-five percent', '25%'],
  ['one hundred and five', '105'],
  ['two thousand five hundred', '2,500'],
  ['minus three point five degrees celsius', '-3.5°C'],
  ['wake me at seven thirty a.m.', 'Wake me at 7.30am'],
  ['at seven thirty', 'at 7:30'],
  ['at six forty-five pm', 'at 645 p.m.'],
  ['seven oh five', '07:05'],
  ["seven o'clock", '7:00'],
  ['the twenty-first, the 22nd, the fifth, the third', 'the 21st, the twenty second, the 5th, the 3rd'],
  ['nineteen eighty-four', '1984'],
  ['code one two three four', 'code 1234'],
  ['five dollars', '$5'],
  ["What's five plus three?", 'what’s 5+3'],
  ['that one', 'that 1'],
  ['Café', 'cafe\u0301'],
  ['', '...'],
])('"%s" is "%s"', (said, heard) => {
  expect([wordErrorRate(said, heard), wordErrorRate(heard, said)]).toEqual([0, 0]);
});

test.each([
  ['unlock the front door', 'lock the front door', 0.25],
  ['turn the lights off', 'turn lights off', 0.25],
  ['lights off', 'the lights off', 0.5],
  ['a fifteen minute timer', 'a 50 minute timer', 0.25],
  ['to minus five', 'to 5', 0.5],
  ['add 1.5', 'add 15', 0.5],
  ['two five minute timers', '25 minute timers', 0.5],
  ['打开客厅', '打开餐厅', 0.25],
  ['stop', '', 1],
  ['stop', 'thank you for watching', 1],
])('"%s" heard as "%s" is %d', (said, heard, rate) => {
  expect(wordErrorRate(said, heard)).toBe(rate);
});

test('is from 0 to 1, and 0 for any text against itself', () => {
  const text = fc.string({ unit: 'grapheme' });
  fc.assert(
    fc.property(
      text,
      text,
      (said, heard) =>
        wordErrorRate(said, said) === 0 && wordErrorRate(said, heard) >= 0 && wordErrorRate(said, heard) <= 1,
    ),
    { seed: 1 },
  );
});

test.each([
  ['add half a cup', 'Add ½ a cup.'],
  ['add one and a half cups', 'Add 1 1/2 cups.'],
  ['add two and three quarters cups', 'Add 2¾ cups.'],
  ['an hour and a half', 'An hour and 1/2'],
  ['two thirds of a cup', '2/3 of a cup'],
  ['wait a quarter of an hour', 'Wait 1/4 of an hour'],
  ['one and a half hours', '1.5 hours'],
])('the fraction in %j is the same in %j', (said, heard) => expect(wordErrorRate(said, heard)).toBe(0));

test('another fraction is an error', () => expect(wordErrorRate('add half a cup', 'add 1/4 a cup')).toBe(0.25));
