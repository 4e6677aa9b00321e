import { expect, it } from 'vitest';
import {
  editDistance,
  objectsInText,
  onlyObjectInText,
  tryParseExactJson,
  tryParseJson,
  tryParseObject,
  withoutReasoning,
} from '../src/index.js';

it.each([
  '{"a": 1}',
  'Here it is:\n```json\n{"a": 1}\n```',
  '<think>Perhaps {"a": 2}.</think>{"a": 1}',
  'Well <think>perhaps {"a": 2}</think> it is {"a": 1}',
  'perhaps {"a": 2} </think> {"a": 1}',
  '[THINK]{"a": 2}[/THINK]{"a": 1}',
])('finds the answer, and not the reasoning, in %j', (text) => {
  expect(objectsInText(text)).toEqual([{ a: 1 }]);
  expect(onlyObjectInText(text)).toEqual({ a: 1 });
});

it.each(['<think>Perhaps {"a": 2}', '{"a": 1', 'no JSON'])('finds no answer in %j', (text) => {
  expect(objectsInText(text)).toEqual([]);
  expect(onlyObjectInText(text)).toBeUndefined();
});

it('does not take an example for the only answer when the real one is broken', () => {
  expect(onlyObjectInText('The format is {"a": []}. My answer: {"a": ["he said "hi""]}')).toBeUndefined();
});

it('leaves a mark alone that prose only mentions, or that is in a JSON string', () => {
  expect(withoutReasoning('Models write <think> first.').text).toBe('Models write <think> first.');
  expect(onlyObjectInText('{"a": "</think>"}')).toEqual({ a: '</think>' });
});

it('parses JSON or gives nothing', () => {
  expect(['null', '{', ''].map(tryParseJson)).toEqual([null, undefined, undefined]);
  expect(['{}', '[]', '{'].map(tryParseObject)).toEqual([{}, undefined, undefined]);
  expect(['[9007199254740993]', '['].map(tryParseExactJson)).toEqual([['9007199254740993'], undefined]);
});

it('counts a swap of neighbours as one edit only when asked', () => {
  expect([editDistance(['on', 'turn'], ['turn', 'on']), editDistance('ab', 'ba', { swaps: true })]).toEqual([2, 1]);
});
