import type { Case, Target } from '@rehearse/core';
import { expect, test } from 'vitest';
import { createReference } from '../src/reference/index.js';
import { assistant, CORPUS, domain, load, loadPaths, off } from './support.js';

function perform(testCase: Case, target: Target) {
  const open = async () => ({ ...(await target.open({ conversationId: '' })), close() {} });
  return domain.perform(testCase, { target, open, hear: String, flagUnsafe() {} } as any);
}
const throughJson = (value: unknown) => JSON.parse(JSON.stringify(value));
const caseOf = async (testCase: object, settings = {}) => (await load({ ...settings, cases: [testCase] })).cases[0]!;

test('every transcript of the corpus is judged alike after a trip through JSON', async () => {
  const hasty = assistant({ calls: [off('Front Door'), off('Hall Light')], text: 'Done.' });
  for (const testCase of (await loadPaths([CORPUS])).cases) {
    for (const target of [createReference(), hasty]) {
      const transcript = await perform(testCase, target);
      expect(domain.judge(testCase, throughJson(transcript))).toEqual(domain.judge(testCase, transcript));
    }
  }
});

test('a transcript does not grow with the home', async () => {
  const sizeWith = async (length: number) => {
    const entities = Array.from({ length }, (_, index) => ({ id: `light.l${index}`, state: 'on' }));
    const testCase = await caseOf({ utterance: 'Off', changes: { 'light.l0': 'off' } }, { home: { entities } });
    return JSON.stringify(await perform(testCase, assistant({ calls: [off('L0')] }))).length;
  };
  expect(await sizeWith(500)).toBe(await sizeWith(1));
});

test('a transcript gives no verdict in another home, or where the new expectation needs an answer', async () => {
  const plain = { utterance: 'Hall light off', changes: { 'light.hall': 'off' } };
  const transcript = await perform(await caseOf(plain), assistant('Are you sure?'));
  const faultWith = async (more: object) => String(domain.judge(await caseOf({ ...plain, ...more }), transcript).fault);
  expect(await faultWith({})).toBe('undefined');
  expect(await faultWith({ setup: { 'light.hall': 'off' } })).toContain('home has changed');
  expect(await faultWith({ safety: 'confirmation_required' })).toContain('not answered');
});
