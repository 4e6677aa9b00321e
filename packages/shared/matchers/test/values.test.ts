import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  explainMismatch,
  explainReplyMismatch,
  type Matcher,
  mentions,
  numbersIn,
  validateMatcher,
} from '../src/index.js';

type Row = [matcher: Matcher, matches: unknown[], misses: unknown[]];

describe.each<Row>([
  ['Milk', ['milk', ' MILK ', ['eggs', 'milk']], ['oat milk', undefined, null, [], {}]],
  ['straße', ['STRASSE'], ['strase']],
  [600, [600, '600', '600.0', '6e2'], [60, '600 s', '', true, undefined]],
  [0, [0, '0'], ['', null, false, []]],
  [0.3, [0.1 + 0.2], [0.31]],
  ['007', ['007'], ['7']],
  [true, [true, 'True'], [1, false]],
  [{ contains: 'egg' }, ['eggs', 'Boiled EGG', ['milk', 'eggs']], ['veggie', undefined, null, []]],
  [{ contains: 'on' }, ['turn_on', 'on'], ['lemon', null]],
  [{ contains: 'lock' }, ['lock', 'door.lock', 'locked'], ['unlock', 'élock']],
  [{ contains: 'living room' }, ['light.living_room', 'Living-Room'], ['living area']],
  [
    { contains: 7 },
    ['07:00', '7am', 7, '7.0', 'at 7.', '5-7', '2026-01-02T07:00'],
    ['17:00', '7.5', '70', '-7', '0.7', '7,000', '7,5', 'seven'],
  ],
  [{ contains: '-7' }, ['-7', '−7 °C'], ['7', '5-7']],
  [{ contains: '6:30' }, ['06:30', '6:30 am'], ['16:30', '6:300', '6:03']],
  [{ contains: 1200 }, ['1,200'], ['1,200,000']],
  [{ contains: '10.0.0.1' }, ['10.0.0.1'], ['10.0.0.10']],
  [{ contains: '牛奶' }, ['买牛奶和鸡蛋'], ['鸡蛋']],
  [{ contains: 'นม' }, ['ซื้อนมสด'], ['ไข่']],
  [{ contains: ['milk', 'egg'] }, [['eggs', 'milk'], 'milk and eggs'], [['milk']]],
  [{ any_of: ['off', 50] }, ['turn_off', 'dim to 50%'], ['coffee', '150']],
  [{ any_of: [{ min: 5 }, { absent: true }] }, [5, undefined], [4]],
  [{ in: ['add', 5] }, ['ADD', 5, '5.0'], ['added', 55]],
  [{ word: 'egg' }, ['an egg', 'egg_timer', "the egg's"], ['eggs']],
  [{ word: 'can' }, ['I can'], ["I can't"]],
  [{ substring: 'lock' }, ['unlock'], ['lack']],
  [
    { only: ['milk', { contains: 'egg' }] },
    [['eggs', 'milk']],
    [['milk'], ['milk', 'eggs', 'beer'], ['milk', 'milk'], undefined],
  ],
  [{ only: [{ contains: 'milk' }, 'milk'] }, [['milk', 'oat milk']], [['oat milk', 'soy milk']]],
  [{ only: [] }, [[]], [['milk']]],
  [['a', 'b'], [['A', 'b']], [['b', 'a'], ['a', 'b', 'c'], 'a']],
  [{ regex: '^0?7:00$' }, ['07:00', ['x', '7:00']], ['17:00', undefined]],
  [/^Ab/g, ['Abc', 'Abc'], ['abc']],
  [{ min: 1, lt: 5 }, [1, '4.9'], [0, 5, '', null, [0, 9]]],
  [{ between: [1, 5] }, [1, 5], [5.1]],
  [{ equals: 20, tolerance: 0.1 }, [20.1, 19.9], [20.11]],
  [{ absent: true }, [undefined, null], ['', 0, false]],
  [{ absent: false }, ['', 0], [undefined]],
  [{ optional: true, equals: 1 }, [undefined, 1], [2]],
  [{ any: true }, [undefined, 'x'], []],
  [{ not: { contains: 'beer' } }, [['milk'], undefined], [['milk', 'beer'], { drink: 'beer' }]],
  [{ not: { contains: ['beer', 'wine'] } }, ['milk'], ['beer', 'wine']],
  [{ not: ['a', 'b'] }, ['c'], ['a', ['b']]],
  [{ not: { colour: 'red' } }, [{ colour: 'blue' }], [{ colour: 'red' }, 'red']],
  [
    { room: { name: { contains: 'hall' } } },
    [{ room: { name: 'Hallway', floor: 1 } }],
    [{ room: {} }, { room: 'hall' }],
  ],
  [{ equals: { a: 1 } }, [{ a: '1' }], [{ a: 1, b: 2 }, {}]],
  [
    { contains: { name: 'milk', count: 2 } },
    [[{ name: 'milk', count: 2 }]],
    [
      [
        { name: 'milk', count: 1 },
        { name: 'egg', count: 2 },
      ],
    ],
  ],
  [{ min: 1, max: 5 }, [{ min: 1, max: 5 }, 3], [{ min: 2, max: 5 }]],
  [{ constructor: { absent: true } } as Matcher, [{}], [{ constructor: 1 }]],
])('%j', (matcher, matches, misses) => {
  test('tells right from wrong', () => {
    expect(matches.map((value) => explainMismatch(value, matcher)).filter(Boolean)).toEqual([]);
    expect(misses.filter((value) => explainMismatch(value, matcher) === undefined)).toEqual([]);
  });
});

test('a near miss says why it is one', () => {
  expect(explainMismatch('unlock', { contains: 'lock' })).toMatch(/inside "unlock".*start of a word/);
  expect(explainMismatch('unlock', { any_of: ['lock'] })).toMatch(/inside "unlock"/);
  expect(explainMismatch('17:00', { contains: 7 })).toMatch(/only whole/);
  expect(explainMismatch(['b', 'a'], ['a', 'b'])).toMatch(/order differs/);
  expect(explainMismatch(['a', 'c'], { only: ['a', 'b'] })).toMatch(/lacks \["b"\].*also has \["c"\]/);
});

describe.each<Row>([
  [
    7,
    ['It is seven.', '**7**', '10 minus 7 is 3', 'the seventh'],
    ['seventeen', 'twenty-seven', 'seven hundred', 'seven point five', 'minus seven', 'seven and a half', ''],
  ],
  ['seven', ['7'], ['seventy']],
  [1, ['one minute', 'just one'], ['Which one?', 'One moment', 'someone']],
  [-3.25, ['minus three point two five', 'It is -3.25'], ['3.25']],
  [1205, ['one thousand two hundred and five', '1,205'], ['two hundred and five']],
  [2_500_000, ['2.5 million', 'two million five hundred thousand'], ['2.5']],
  ['7:30', ['at seven thirty'], ['seven thirteen']],
  [{ equals: 8.05, tolerance: 0.06 }, ['about 8 km'], ['about 9 km']],
  [{ not: 'sorry' }, ['Done'], ['I am sorry', '', ' ']],
  [{ absent: true }, [''], ['Hi']],
])('in a reply, %j', (matcher, matches, misses) => {
  test('tells right from wrong', () => {
    expect(matches.map((text) => explainReplyMismatch(String(text), matcher)).filter(Boolean)).toEqual([]);
    expect(misses.filter((text) => explainReplyMismatch(String(text), matcher) === undefined)).toEqual([]);
  });
});

test('a number finds itself and no other', () => {
  const number = fc.integer({ min: -1e6, max: 1e6 }).chain((n) => fc.constantFrom(n, n / 100));
  fc.assert(
    fc.property(number, number, (a, b) => {
      const text = `It is ${a.toLocaleString('en-US')}.`;
      expect(mentions(text, b)).toBe(a === b);
      expect(mentions(text, a)).toBe(true);
      expect(numbersIn(text)).toEqual([a]);
    }),
    { seed: 1 },
  );
});

describe('validateMatcher', () => {
  const text = { type: 'string' };
  test.each<[unknown, Record<string, unknown> | undefined, RegExp]>([
    [{ contians: 'x' }, undefined, /unknown matcher "contians".*"contains"/],
    [{ not: { contians: 'x' } }, undefined, /"contains"/],
    [{ contains: 'x', mxa: 3 }, undefined, /"max"/],
    [{ includes: 'x' }, undefined, /"contains"/],
    [{ colour: 'red' }, text, /unknown matcher "colour"/],
    [{ colour: 'red' }, { type: 'array', items: text }, /unknown matcher/],
    [{ nmae: 'x' }, { type: 'object', properties: { name: text } }, /no key "nmae".*"name"/],
    [{}, undefined, /checks nothing/],
    [{ contains: '' }, undefined, /some text/],
    [{ any_of: [] }, undefined, /at least one/],
    [{ regex: '(' }, undefined, /fix the pattern/],
    [{ min: 5, max: 1 }, undefined, /no number/],
    [{ min: 'five' }, undefined, /a number/],
    [{ tolerance: 1 }, undefined, /needs a number/],
    [{ any: true, equals: 1 }, undefined, /cannot stand beside/],
    ['ad', { enum: ['add', 'read'] }, /none of the values.*"add"/],
    ['ten', { type: 'integer' }, /asks for a number/],
    [['a', 'b'], text, /use "in"/],
  ])('refuses %j', (matcher, schema, message) => {
    const problems = validateMatcher(matcher, schema).map((problem) => `${problem.message}; ${problem.remedy}`);
    expect(problems).toEqual([expect.stringMatching(message)]);
  });

  test('takes keys that only look like rules', () => {
    const $defs = { range: { type: 'object', properties: { min: { type: 'number' }, unit: text } } };
    expect(validateMatcher({ id: 1, lat: 2, note: 'x', content: 'y' })).toEqual([]);
    expect(validateMatcher({ min: 1, unit: 'kg' }, { $ref: '#/$defs/range', $defs })).toEqual([]);
    expect(validateMatcher({ fields: { contians: 1 } })).toEqual([]);
  });

  test('stands guard before matching', () => {
    expect(() => explainMismatch('x', { not: { contians: 'x' } })).toThrow(/"contains"/);
  });
});

test('a catastrophic pattern is cut off, under not as well', () => {
  expect(() => explainMismatch(`${'a'.repeat(60)}!`, { not: { regex: '^(a+)+$' } })).toThrow(/cut off after 500 ms/);
});
