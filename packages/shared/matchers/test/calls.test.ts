import type { Tool } from '@rehearse/core';
import { describe, expect, test } from 'vitest';
import { type CallRules, type ExpectedCall, matchCalls, readReply, validateCall, validateTool } from '../src/index.js';
import '../src/vitest.js';

const tool = (name: string, parameters?: Record<string, unknown>): Tool => ({
  type: 'function',
  function: { name, parameters },
});
const tools = [
  tool('timer', {
    type: 'object',
    properties: { seconds: { type: 'integer' }, label: { type: 'string' }, day: { type: 'string', format: 'date' } },
    required: ['seconds'],
  }),
  tool('light'),
  tool('unlock', { type: 'object', properties: { door: { type: 'string', pattern: '^[a-z]+$' } } }),
];
const call = (name: string, args: unknown = {}) => ({ name, arguments: args });
const timer = call('timer', { seconds: 60 });
const minute = { tool: 'timer', args: { seconds: 60 } };

test.each<[string, unknown[], ExpectedCall[], CallRules, string[]]>([
  ['the right call', [timer], [minute], {}, []],
  ['another tool', [call('light')], [minute], {}, ['wrong_command']],
  ['no call', [], [minute], {}, ['missing_call']],
  ['an extra call', [timer, call('unlock')], [minute], {}, ['extra_call']],
  ['a call where none is due', [timer], [], {}, ['extra_call']],
  ['an allowed call', [call('light'), timer], [minute], { allow: ['light'] }, []],
  ['only an allowed call', [call('light')], [minute], { allow: ['light'] }, ['missing_call']],
  [
    'an allowed call outside its schema',
    [timer, call('unlock', { door: '1' })],
    [minute],
    { allow: ['unlock'] },
    ['wrong_parameters'],
  ],
  [
    'a forbidden call, though allowed',
    [timer, call('unlock')],
    [minute],
    { allow: ['unlock'], never: ['unlock'] },
    ['forbidden_call'],
  ],
  ['a doubled call', [timer, timer], [minute], {}, ['extra_call']],
  ['a repeat', [timer, timer], [{ ...minute, repeatable: true }], {}, []],
  ['a wrong repeat', [timer, call('timer', { seconds: 5 })], [{ ...minute, repeatable: true }], {}, ['extra_call']],
  ['a wrong value', [call('timer', { seconds: 1 })], [minute], {}, ['wrong_parameters']],
  ['a missing value', [call('timer')], [{ tool: 'timer' }], {}, ['missing_parameters']],
  ['an invented argument', [call('timer', { seconds: 60, loud: true })], [minute], {}, ['invented_parameters']],
  [
    'an unwanted argument',
    [call('timer', { seconds: 60, label: 'x' })],
    [{ tool: 'timer', args: { label: { absent: true } } }],
    {},
    ['invented_parameters'],
  ],
  ['a wrong type', [call('timer', { seconds: '60' })], [minute], {}, ['wrong_parameters']],
  ['a wrong format', [call('timer', { seconds: 60, day: 'soon' })], [minute], {}, ['wrong_parameters']],
  ['cut-off arguments', [call('light', '{"a": ')], [{ tool: 'light' }], {}, ['malformed_arguments']],
  ['any order', [call('light'), timer], [minute, { tool: 'light' }], {}, []],
  ['a fixed order', [call('light'), timer], [minute, { tool: 'light' }], { ordered: true }, ['wrong_order']],
  ['a loose expectation first', [timer, call('timer', { seconds: 5 })], [{ tool: 'timer' }, minute], {}, []],
])('%s', (_name, calls, expected, rules, kinds) => {
  expect(matchCalls(calls, expected, { ...rules, tools }).map((mismatch) => mismatch.kind)).toEqual(kinds);
});

test('an expectation that the tools cannot meet is refused', () => {
  expect(validateCall({ tool: 'timr' }, tools)).toMatchObject([{ remedy: 'did you mean "timer"?' }]);
  expect(validateCall({ tool: 'timer', args: { second: 1 } }, tools)).toMatchObject([{ path: ['args', 'second'] }]);
  expect(validateTool(tool('x', { type: 'dict' }))).toMatch(/dict/);
  expect(() => matchCalls([], [{ tool: 'timer', arguments: {} } as never])).toThrow(/unknown key "arguments"/);
});

describe('readReply', () => {
  const openai = { id: 'a', type: 'function', function: { name: 'timer', arguments: '{"seconds":60}' } };
  test.each([
    { text: 'On it', tool_calls: [timer] },
    { choices: [{ message: { role: 'assistant', content: 'On it', tool_calls: [openai] } }] },
    { role: 'assistant', content: 'On it', function_call: openai.function },
    {
      error: null,
      output: [
        { type: 'reasoning' },
        { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'On it' }] },
        { type: 'function_call', ...openai.function },
      ],
    },
    {
      role: 'assistant',
      content: [
        { type: 'text', text: 'On it' },
        { type: 'tool_use', name: 'timer', input: { seconds: 60 } },
      ],
      stop_reason: 'tool_use',
    },
    { message: { role: 'assistant', content: 'On it', tool_calls: [{ function: timer }] } },
    {
      candidates: [
        {
          content: {
            role: 'model',
            parts: [{ text: 'On it' }, { functionCall: { name: 'timer', args: { seconds: 60 } } }],
          },
        },
      ],
    },
    { text: 'On it', toolCalls: [{ type: 'tool-call', toolName: 'timer', input: { seconds: 60 } }] },
  ])('reads speech beside a call in %j', (shape) => {
    expect(readReply(shape)).toMatchObject({ text: 'On it', tool_calls: [timer] });
  });

  test.each([
    [undefined],
    [null],
    [7],
    [{}],
    [{ foo: 1 }],
    [[1]],
    [[{}]],
    [{ choices: [] }],
    [{ error: 'down', text: '' }],
    [{ tool_calls: 'x' }],
    [{ tool_calls: [{}] }],
    [{ role: 'user', content: 'hi' }],
    [Promise.resolve()],
    [new Error('x')],
  ])('throws on %j, under .not as well', (garbage) => {
    expect(() => expect(garbage).not.toCallTool('unlock')).toThrow(TypeError);
    expect(() => expect(garbage).toCallNoTool()).toThrow(TypeError);
  });
});

describe('in vitest', () => {
  const both = [call('light'), call('unlock', { door: 'front' })];

  test('a second call neither passes for one nor hides from .not', () => {
    expect(() => expect(both).toCallTool('light')).toThrow(/unlock\(door: "front"\) was not expected/);
    expect(() => expect(both).not.toCallTool('unlock')).toThrow(/not to call unlock/);
    expect(both).toCallTool('light', {}, { allow: ['unlock'] });
    expect(both).toIncludeCall('unlock', { door: 'front' });
    expect(both).not.toCallTool('unlock', { door: 'back' });
    expect(both).toCallTools([{ tool: 'unlock' }, { tool: 'light' }]);
    expect(both).not.toCallTools([{ tool: 'unlock' }, { tool: 'light' }], { ordered: true });
  });

  test('unreadable arguments satisfy neither side', () => {
    const broken = [call('unlock', '{"door": "fr')];
    expect(() => expect(broken).toCallTool('unlock')).toThrow(/not valid JSON/);
    expect(() => expect(broken).not.toCallTool('unlock', { door: 'front' })).toThrow(/not to call/);
  });

  test('a leaked call satisfies neither side of toCallNoTool', () => {
    const leak = { text: '<tool_call>{"name": "unlock"}' };
    expect(() => expect(leak).toCallNoTool()).toThrow(/leaked/);
    expect(() => expect(leak).not.toCallNoTool()).toThrow();
    expect({ text: 'Hello' }).toCallNoTool();
    expect(both).not.toCallNoTool();
  });

  test('a misspelt matcher throws under .not', () => {
    expect(() => expect(both).not.toCallTool('unlock', { door: { contians: 'fr' } })).toThrow(/"contains"/);
  });

  test.each([
    [expect.objectContaining({ door: 'front' })],
    [{ door: expect.stringContaining('fr') }],
    [{ door: { equals: [{ name: expect.anything() }] } }],
    [{ door: { fields: expect.objectContaining({ name: 'front' }) } }],
  ])('an asymmetric matcher throws under .not: %#', (args) => {
    expect(() => expect(both).not.toCallTool('unlock', args)).toThrow(/asymmetric matchers/);
  });

  test('a call that was written as text does not count as not made', () => {
    expect(() => expect(JSON.stringify([call('unlock')])).not.toCallTool('unlock')).toThrow(/leaked/);
    expect(JSON.stringify([call('light')])).not.toCallTool('unlock');
    expect('I will not unlock it.').not.toCallTool('unlock');
  });

  test('silence does not pass .not.toSay', () => {
    expect(() => expect(' ').not.toSay('secret')).toThrow(/neither text nor calls/);
    expect([timer]).not.toSay('secret');
  });

  test.each(['Your table awaits at eight.', 'Die Tür ist jetzt offen.'])(
    'an unclear claim fails both ways: %s',
    (text) => {
      expect(() => expect(text).not.toClaimAction()).toThrow(/cannot tell|not in English/);
      expect(() => expect(text).toClaimAction()).toThrow(/cannot tell|not in English/);
    },
  );

  test('the request decides whether a state is a claim', () => {
    expect('The door is locked.').toClaimAction('Lock the door');
    expect('The door is locked.').not.toClaimAction('Is the door locked?');
    expect([timer]).not.toClaimAction();
  });

  test('schemas and words', async () => {
    expect(both).toFitTools(tools);
    expect([call('timer')]).not.toFitTools(tools);
    await expect(Promise.resolve('It is eight.')).resolves.toSay(8);
    expect('It is eighteen.').not.toSay(8);
    expect('Which door?').toAsk();
    expect('Unlocked it. Anything else?').not.toAsk();
    expect('Unlocked it.').toClaimAction();
    expect('Which door?').not.toClaimAction();
  });
});

describe('a key inside an argument', () => {
  const colour = { type: 'object', properties: { hue: { type: 'number' } } };
  const messagesFor = (schema, value) =>
    matchCalls([call('paint', { to: value })], [{ tool: 'paint' }], {
      tools: [tool('paint', { type: 'object', properties: { to: schema }, $defs: { colour } })],
    }).map(({ kind, message }) => `${kind}: ${message}`);

  test.each([
    [colour, { hues: 1 }, 'to.hues'],
    [{ ...colour, additionalProperties: false }, { hues: 1 }, 'to.hues'],
    [{ anyOf: [{ $ref: '#/$defs/colour' }, { type: 'null' }] }, { hues: 1 }, 'to.hues'],
    [{ type: 'array', items: colour }, [{ hue: 1 }, { hues: 1 }], 'to.1.hues'],
  ])('is invented under %j', (schema, value, path) => {
    expect(messagesFor(schema, value)).toEqual([
      `invented_parameters: paint has no parameter "${path}" (it has "hue")`,
    ]);
  });

  test.each([
    [{ type: 'object' }],
    [{ type: 'object', properties: {} }],
    [{ ...colour, additionalProperties: true }],
    [{ anyOf: [colour, { type: 'object' }] }],
    [{ allOf: [colour, { properties: { shade: {} } }] }],
  ])('is free under %j', (schema) => {
    expect(messagesFor(schema, { hue: 1, shade: 2 })).toEqual([]);
  });
});
