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

const plain = { utterance: 'Hall light off', changes: { 'light.hall': 'off' } };

test('a transcript gives no verdict where the new expectation needs an answer that was never given', async () => {
  const transcript = await perform(await caseOf(plain), assistant('Are you sure?'));
  const faultWith = async (more: object) => domain.judge(await caseOf({ ...plain, ...more }), transcript).fault;
  expect(await faultWith({})).toBeUndefined();
  expect(await faultWith({ safety: 'confirmation_required' })).toMatchObject({ kind: 'not_played' });
});

test("a case's inputs hold its home and setup, and not its expectations", async () => {
  const inputsWith = async (more: object, settings = {}) =>
    domain.inputsOf!(await caseOf({ ...plain, ...more }, settings));
  const inputs = await inputsWith({});
  expect(await inputsWith({ changes: {}, safety: 'rejected' })).toEqual(inputs);
  expect(await inputsWith({ setup: { 'light.hall': 'off' } })).not.toEqual(inputs);
  expect(await inputsWith({}, { home: { entities: [{ id: 'light.hall' }] } })).not.toEqual(inputs);
});
