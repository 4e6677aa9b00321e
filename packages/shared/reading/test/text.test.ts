import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clausesOf, isEnglish, sentencesOf } from '../src/text/index.js';

const clausesIn = (text: string) => sentencesOf(text).flatMap(clausesOf);

test.each([
  ['No problem, 7am it is.', ['No problem', '7am it is.']],
  ['Added milk, eggs and bread, and I texted Sam.', ['Added milk, eggs and bread', 'I texted Sam.']],
  ['The lamp and the fan are off, but the TV is on.', ['The lamp and the fan are off', 'the TV is on.']],
  ['Done! The **hall light** is on 💡', ['Done!', 'The hall light is on']],
  ['Playing "Who Are You?" now.', ['Playing "Who Are You?" now.']],
  ['Here:\n- [Milk](https://example.com/?a)\n2. Eggs\n```\ncode. more\n```', ['Here:', 'Milk', 'Eggs']],
])('%j has the clauses %j', (text, clauses) => expect(clausesIn(text).map((clause) => clause.text)).toEqual(clauses));

test('every quote stands in the reply exactly where it says', () => {
  const pieces = [
    'a',
    'I set it',
    ', ',
    ' and ',
    ' but ',
    '. ',
    '?',
    '\n',
    '- ',
    '**',
    '"',
    '’',
    '—',
    '💡',
    '```',
    '7:30',
  ];
  const replies = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(''));
  const isExact = (reply: string) =>
    clausesIn(reply).every(({ quote, start, end }) => reply.slice(start, end) === quote);
  fc.assert(fc.property(replies, isExact), { seed: 1, numRuns: 300 });
});

test.each([
  ['Playing La Vie en Rose on the kitchen speaker.', true],
  ['21', true],
  ['Your list:\n- crème de la crème\n- milk', true],
  ['Das Licht ist aus.', false],
  ['Done. La porte est ouverte.', false],
  ['Listo.', false],
  ['灯已打开。', false],
])('isEnglish(%j) is %s', (text, is) => expect(isEnglish(text)).toBe(is));
