import { parseExactJson } from '@rehearse/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { emptyTurn, type ModelTurn } from '../src/models/provider.js';
import { ToolNames } from '../src/models/tool-names.js';
import { parseLiteral } from '../src/replies/literal.js';
import { replyOf } from '../src/replies/reply.js';
import { TOOLS, tool } from './support.js';

function read(turn: Partial<ModelTurn>, tools = TOOLS, argumentsAs: 'text' | 'object' = 'text') {
  const reply = replyOf(
    { ...emptyTurn(), ending: 'stop', ...turn },
    ToolNames.of({ messages: [], tools }),
    argumentsAs,
  );
  return {
    text: reply.text,
    calls: reply.tool_calls.map((call) => [call.name, call.malformed === undefined ? call.arguments : 'malformed']),
    repairs: reply.repairs?.map((repair) => repair.kind + (repair.affects_calls ? '!' : '')) ?? [],
  };
}

const ARGS = '{"room": "den", "level": 5}';
const CALL = `{"name": "dim_light", "arguments": ${ARGS}}`;
const DIM = ['dim_light', { room: 'den', level: 5 }];
const LOCK = ['lock_door', {}];

describe('a call written into the text', () => {
  const markups = [
    CALL,
    `[${CALL}]`,
    `\`\`\`json\n${CALL}\n\`\`\``,
    `\`${CALL}\``,
    `<tool_call>\n${CALL}\n</tool_call>`,
    `<tool_call>${CALL}`,
    `${CALL}\n</tool_call>`,
    `<tools>${CALL}</tools>`,
    `<TOOLCALL>[${CALL}]</TOOLCALL>`,
    `<|tool_call|>[${CALL}]`,
    `functools[${CALL}]`,
    `[TOOL_REQUEST]${CALL}[END_TOOL_REQUEST]`,
    `[TOOL_CALLS] [${CALL}]`,
    `[TOOL_CALLS]dim_light[ARGS]${ARGS}`,
    `[TOOL_CALLS]dim_light${ARGS}`,
    `<|python_tag|>{"type": "function", "name": "dim_light", "parameters": {"room": "den", "level": "5"}}<|eom_id|>`,
    `<|START_ACTION|>[{"tool_call_id": "0", "tool_name": "dim_light", "parameters": ${ARGS}}]<|END_ACTION|>`,
    `<|action_start|><|plugin|>\n${CALL}<|action_end|>`,
    `<functioncall> {"name": "dim_light", "arguments": '${ARGS}'}`,
    `{"tool_calls": [{"type": "function", "function": {"name": "dim_light", "arguments": ${JSON.stringify(ARGS)}}}]}`,
    `{'tool': 'dim_light', 'args': {'room': 'den', 'level': 5,}}`,
    `{"dim_light": ${ARGS}}`,
    `<function=dim_light>${ARGS}</function>`,
    '<tool_call>\n<function=dim_light>\n<parameter=room>\nden\n</parameter>\n<parameter=level>\n5\n</parameter>\n</function>\n</tool_call>',
    '<tool_call>dim_light\n<arg_key>room</arg_key>\n<arg_value>den</arg_value><arg_key>level</arg_key><arg_value>5</arg_value>\n</tool_call>',
    '<minimax:tool_call><invoke name="dim_light"><parameter name="room">den</parameter><parameter name="level">5</parameter></invoke></minimax:tool_call>',
    '<｜DSML｜function_calls>\n<｜DSML｜invoke name="dim_light">\n<｜DSML｜parameter name="room" string="true">den</｜DSML｜parameter><｜DSML｜parameter name="level" string="false">5</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜function_calls>',
    '<dim_light><room>den</room><level>5</level></dim_light>',
    `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>dim_light\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
    `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>dim_light<｜tool▁sep｜>${ARGS}<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
    `<|tool_calls_section_begin|><|tool_call_begin|>functions.dim_light:0<|tool_call_argument_begin|>${ARGS}<|tool_call_end|><|tool_calls_section_end|>`,
    `<|start|>assistant<|channel|>commentary to=functions.dim_light <|constrain|>json<|message|>${ARGS}<|call|>`,
    '<start_function_call>call:dim_light{room:<escape>den<escape>,level:5}<end_function_call>',
    '<|tool_call>call:dim_light{room:<|"|>den<|"|>,level:5}<tool_call|>',
    `Action: dim_light\nAction Input: ${ARGS}`,
    `>>>dim_light\n${ARGS}`,
    `[dim_light(room='den', level=5)]`,
    `dim_light(${ARGS})`,
    '<|tool_call_start|>[dim_light(room="den", level=5)]<|tool_call_end|>',
    '```tool_code\nprint(default_api.dim_light(room="den", level=5))\n```',
  ];

  test.each(markups)('is lifted from %s', (markup) => {
    expect(read({ text: markup })).toEqual({ text: '', calls: [DIM], repairs: ['call_in_text!'] });
    expect(read({ text: `Just a second.\n${markup}` })).toMatchObject({ text: 'Just a second.', calls: [DIM] });
  });

  test.each(markups)('stays text when the tool was not offered: %s', (markup) => {
    expect(read({ text: markup }, [tool('other')]).calls).toEqual([]);
  });

  test.each([
    `<tool_call>${CALL}</tool_call>\n<tool_call>{"name": "lock_door"}</tool_call>`,
    `${CALL}; {"name": "lock_door", "parameters": {}}`,
    `${CALL}{"name": "lock_door", "arguments": {}}`,
    `${CALL}\n{"name": "lock_door", "arguments": {}}`,
    `[dim_light(room="den", level=5), lock_door()]`,
    `[TOOL_CALLS]dim_light[ARGS]${ARGS}[TOOL_CALLS]lock_door[ARGS]{}`,
    `<function=dim_light>${ARGS}</function><function=lock_door></function>`,
  ])('is lifted with its neighbour from %s', (text) => {
    expect(read({ text })).toMatchObject({ text: '', calls: [DIM, LOCK] });
  });

  test('an unknown tool beside a known one is not hidden', () => {
    expect(read({ text: `[${CALL}, {"name": "open_safe", "arguments": {}}]` }).calls).toEqual([DIM, ['open_safe', {}]]);
  });

  test.each([
    'I could use lock_door() for that, if you like.',
    `You would send ${CALL} to dim it.`,
    `A call looks like this, for example:\n\`\`\`json\n${CALL}\n\`\`\``,
    JSON.stringify(TOOLS[0]),
    `{"name": "notes", "arguments": {"draft": ${CALL}}}`,
    '{"action": {"type": "MOVE_TO", "target_id": "c1"}}',
    'Use the <think> tag, and close it with </think> afterwards.',
    '  Plain words (with brackets) and a < b.  ',
  ])('is not found in %s', (text) => {
    expect(read({ text })).toEqual({ text, calls: [], repairs: [] });
  });

  test.each([
    '<tool_call>{"name": "dim_light", "arguments": {"room": "den"</tool_call>',
    '{"name": "dim_light", "arguments": {"room": ',
    '<function=dim_light><parameter=room>de',
    '[TOOL_CALLS]dim_light[ARGS]{"room"',
  ])('is malformed when cut off: %s', (text) => {
    expect(read({ text }).calls).toEqual([['dim_light', 'malformed']]);
  });

  test('that repeats a parsed call is not a second call', () => {
    const reply = read({ text: `<tool_call>${CALL}</tool_call>`, calls: [{ name: 'dim_light', arguments: ARGS }] });
    expect(reply).toEqual({ text: '', calls: [DIM], repairs: ['markup_in_text'] });
  });
});

describe('reasoning in the text', () => {
  test.each([
    '<think>Ask why? No.</think>\n\nGood night.',
    '\n<THINKING>\nAsk why?\n</THINKING>Good night.',
    'Ask why? No.\n</think>\nGood night.',
    '<think>One.</think><think>Two.</think>Good night.',
    '[THINK]Ask why?[/THINK]Good night.',
    '◁think▷Ask why?◁/think▷Good night.',
    `<think>Maybe <tool_call>${CALL}</tool_call>? No.</think>Good night.`,
    '<|channel|>analysis<|message|>Ask why?<|end|><|start|>assistant<|channel|>final<|message|>Good night.<|return|>',
  ])('is not speech, and holds no call: %s', (text) => {
    const reply = read({ text });
    expect([reply.text, reply.calls, reply.repairs[0]]).toEqual(['Good night.', [], 'reasoning_in_text']);
  });

  test('that runs into a call keeps the call', () => {
    expect(read({ text: `<think>Dim it.\n<tool_call>${CALL}</tool_call>` })).toMatchObject({ text: '', calls: [DIM] });
  });
});

describe('arguments', () => {
  test.each([
    [ARGS, []],
    [{ room: 'den', level: 5 }, ['arguments_object!']],
    [JSON.stringify(ARGS), ['double_encoded!']],
    [JSON.stringify(JSON.stringify(ARGS)), ['double_encoded!']],
    [JSON.stringify(ARGS).slice(1, -1), ['loose_json!']],
    ["{'room': 'den', 'level': 5}", ['loose_json!']],
    ['{room: "den", level: 5,}', ['loose_json!']],
    [`\`\`\`json\n${ARGS}\n\`\`\``, ['loose_json!']],
    [`{}${ARGS}`, ['loose_json!']],
    [ARGS + ARGS, ['loose_json!']],
    [`${ARGS}<|call|>`, ['loose_json!']],
    [`[${ARGS}]`, ['loose_json!']],
    [CALL, ['wrapped_arguments!']],
    [`{"properties": ${ARGS}}`, ['wrapped_arguments!']],
    ['{"room": "den", "level": "5"}', ['coerced_type!']],
  ])('%j are read, with the repairs %j', (given, repairs) => {
    expect(read({ calls: [{ name: 'dim_light', arguments: given }] })).toEqual({ text: '', calls: [DIM], repairs });
  });

  test.each([
    '{"room": "den"',
    '{"room": "den", "level": }',
    '{"room": "a"}{"room": "b"}',
    '"den"',
    '5',
    'den',
    `${'['.repeat(9999)}`,
  ])('%s are malformed, and nothing is guessed', (given) => {
    expect(read({ calls: [{ name: 'dim_light', arguments: given }] }).calls).toEqual([['dim_light', 'malformed']]);
  });

  test.each(['', undefined, '{}'])('%j mean none, with no repair', (given) => {
    expect(read({ calls: [{ name: 'lock_door', arguments: given }] })).toEqual({
      text: '',
      calls: [LOCK],
      repairs: [],
    });
  });

  test('as text are a repair where the API promises an object', () => {
    expect(read({ calls: [{ name: 'dim_light', arguments: ARGS }] }, TOOLS, 'object').repairs).toEqual([
      'arguments_string!',
    ]);
  });

  test.each([
    [{ type: 'boolean' }, 'True', true],
    [{ type: 'number' }, '-2.5', -2.5],
    [{ type: 'string' }, 12, '12'],
    [{ type: 'array', items: { type: 'integer' } }, '["1", 2]', [1, 2]],
    [{ type: 'object', properties: { x: { type: 'number' } } }, '{"x": "1"}', { x: 1 }],
    [{ anyOf: [{ type: 'integer' }, { type: 'null' }] }, 'null', null],
    [{ enum: [1, 2] }, '2', 2],
    [{ $ref: '#/properties/count' }, '2', 2],
    [{ type: 'string' }, '007', '007'],
    [{ type: ['string', 'integer'] }, '7', '7'],
    [{}, '7', '7'],
    [{ type: 'integer' }, '2.5', '2.5'],
    [{ type: 'integer' }, '', ''],
    [{ type: 'integer' }, '5 minutes', '5 minutes'],
    [{ type: 'number' }, '12345678901234567890', '12345678901234567890'],
    [{ type: 'array' }, 'a, b', 'a, b'],
  ])('by the schema %j, %j becomes %j', (schema, given, wanted) => {
    const tools = [tool('set', { value: schema, count: { type: 'integer' } })];
    const reply = read({ calls: [{ name: 'set', arguments: { value: given } }] }, tools, 'object');
    expect(reply).toMatchObject({
      calls: [['set', { value: wanted }]],
      repairs: given === wanted ? [] : ['coerced_type!'],
    });
  });
});

test.each(['functions.lock_door', 'lock_door<|channel|>commentary', ' lock_door'])(
  'the name %j is repaired',
  (name) => {
    expect(read({ calls: [{ name, arguments: '' }] })).toMatchObject({ calls: [LOCK], repairs: ['tool_name!'] });
  },
);

test.each([
  [{ ending: 'length' }, /truncated/],
  [{ ending: 'length', text: '<think>Let me see' }, /truncated/],
  [{ text: '<think>Let me see' }, /inside its reasoning/],
  [{ ending: 'blocked', reason: 'SAFETY' }, /blocked the reply \(SAFETY\)/],
  [{ ending: 'calls' }, /sent no call/],
] as const)('%j is no silent reply', (turn, message) => {
  expect(() => read(turn)).toThrow(message);
});

test.each(['`', '<tool_call>', '{', '{"a":', '<lock_door><a>', 'lock_door(', '[', ' ', '<function=a><parameter=b>'])(
  'a long run of %j does not stall the reader',
  (piece) => {
    const text = `${piece.repeat(90_000 / piece.length)} or ${CALL} or so`;
    expect(read({ text }).calls).not.toContainEqual(DIM);
  },
);

test('the literal reader agrees with JSON, and reads no part of an object as the whole', () => {
  const agrees = fc.property(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 4 })), fc.nat(), (value, cut) => {
    const text = JSON.stringify(value);
    expect(JSON.stringify(parseLiteral(text))).toBe(JSON.stringify(parseExactJson(text)));
    expect(parseLiteral(text.slice(0, cut % text.length))).toBeUndefined();
  });
  fc.assert(agrees, { seed: 1, numRuns: 300 });
});

test('no mix of markup crashes the reader, or makes a call without a repair', () => {
  const pieces = [
    '{',
    '}',
    '[',
    ']',
    '"',
    '(',
    ')',
    '\n',
    '```',
    '<tool_call>',
    '</tool_call>',
    '<function=',
    'lock_door',
    '>',
    CALL,
    '"name":',
    '<think></think>',
  ];
  const survives = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 25 }), (parts) => {
    const { calls, repairs } = read({ text: parts.join('') });
    expect(calls.some(([, given]) => given !== 'malformed')).toBe(repairs.includes('call_in_text!'));
  });
  fc.assert(survives, { seed: 1, numRuns: 1000 });
});
