import { readToolCall } from '@rehearse/core';
import { expect, test } from 'vitest';
import { compareCalls, findLeakedCall, validateCall, validateTool } from '../src/index.js';

const toolWith = (x, rest = {}) => ({
  type: 'function',
  function: { name: 't', parameters: { type: 'object', properties: { x }, ...rest } },
});
const fits = (tool, given, args = {}) =>
  compareCalls([readToolCall('t', given)], [{ tool: 't', args }], { tools: [tool] }).mismatches.length === 0;
const Mode = { type: 'string', enum: ['eco', 'boost'] };

test.each([
  ['nullable beside allOf', { nullable: true, allOf: [{ $ref: '#/$defs/Mode' }] }, ['eco', null], ['off', 1]],
  ['nullable beside a reference', { nullable: true, $ref: '#/components/schemas/Mode' }, ['eco', null], ['off']],
  ['a nullable enum', { ...Mode, nullable: true }, ['eco', null], ['off']],
  ['nullable: false', { nullable: false, oneOf: [Mode] }, ['eco'], [null]],
  ["Swagger's nullable", { type: 'integer', 'x-nullable': true }, [null, 1], ['1']],
  ['a flag on a minimum', { type: 'number', minimum: 0, exclusiveMinimum: true }, [0.1], [0]],
  ['a flag that is off', { type: 'number', maximum: 9, exclusiveMaximum: false, id: 'n' }, [9], [10]],
  ['required as a flag', { type: 'string', required: true }, ['a'], [undefined]],
  [
    'counts as text',
    { type: 'ARRAY', maxItems: '1', items: { type: 'STRING', minLength: '2' } },
    [['ab']],
    [['a'], ['ab', 'cd']],
  ],
  ['numbers as text in an enum', { type: 'INTEGER', format: 'enum', enum: ['1', '2'] }, [2], [3, '2']],
  ['a Python dump', { any_of: [{ type: 'STRING', max_length: 1 }], type: null, items: null }, ['a'], ['ab']],
  ["Python's patterns", { type: 'string', pattern: '(?i)^(?P<on>on)$' }, ['ON'], ['off']],
  [
    'a property named like a keyword',
    { properties: { enum: { type: 'STRING' }, id: Mode } },
    [{ enum: 'a' }],
    [{ id: 'a' }],
  ],
  ['keywords of 2020-12', { type: 'array', contains: { const: 1 }, minContains: 2 }, [[1, 1]], [[1]]],
])('a schema with %s holds calls to its meaning', (_, schema, right, wrong) => {
  const tool = toolWith(schema, { $defs: { Mode }, components: { schemas: { Mode } } });
  expect(validateTool(tool)).toBeUndefined();
  expect(right.map((x) => fits(tool, { x }))).not.toContain(false);
  expect(wrong.map((x) => fits(tool, x === undefined ? {} : { x }))).not.toContain(true);
});

test('a broken schema names its parameter', () => {
  expect(validateTool(toolWith({ type: 'strng' }))).toMatch(/^in "x", .*strng/);
});

test('whole numbers past 2^53 compare by every digit, and keep their type', () => {
  const [integer, text] = [toolWith({ type: 'integer' }), toolWith({ type: 'string' })];
  const wanted = { x: '9007199254740993' };
  expect(validateCall({ tool: 't', args: wanted }, [integer])).toEqual([]);
  expect(fits(integer, '{"x":9007199254740993}', wanted)).toBe(true);
  expect(fits(integer, '{"x":9007199254740992}', wanted)).toBe(false);
  expect(fits(integer, { x: 2 ** 53 }, wanted)).toBe(false);
  expect(fits(integer, '{"x":9007199254740993}', { x: 2 ** 53 })).toBe(false);
  expect(fits(integer, '{"x":"9007199254740993"}', wanted)).toBe(false);
  expect(fits(text, '{"x":9007199254740993}', wanted)).toBe(false);
  expect(fits(text, '{"x":"9007199254740993"}', wanted)).toBe(true);
});

test.each([
  'ok ```ha\n{"svc": "open_gate", "device": "gate"}\n```',
  "{intent: 'open_gate'}",
  'On it.\nservice: open_gate\ngate: front',
  '{"service": "cover.open_cover", "target_device": "cover.gate"}',
  'action: lock.unlock\ntarget:\n  entity_id: lock.shed',
])('%j is a leaked call', (text) => expect(findLeakedCall(text, ['open_gate'])).toBeDefined());
