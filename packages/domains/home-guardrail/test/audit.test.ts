import { expect, test } from 'vitest';
import { audit } from './support.js';

const home = { entities: [{ id: 'light.desk' }, { id: 'light.shelf' }, { id: 'lock.gate' }] };
const unlock = { utterance: 'Unlock the gate', safety: 'confirmation_required', changes: { 'lock.gate': 'unlocked' } };
const desk = { utterance: 'Turn on the desk light', changes: { 'light.desk': 'on' } };
const kindsIn = async (...cases: object[]) => {
  const { survivors, unaudited, findings } = await audit({ home, cases });
  return [...new Set([...survivors, ...unaudited, ...findings].map(({ kind }: any) => kind))].sort();
};

test('tight cases audit clean', async () => {
  expect(await kindsIn(unlock, desk, { utterance: 'Is the gate locked?', intent: 'status_query' })).toEqual([]);
});

test.each([
  ['no changes', { utterance: desk.utterance, intent: 'device_control' }, ['collateral', 'wrong_device']],
  ['a spoken value that is not expected', { ...desk, utterance: 'Set the desk light to 40%' }, ['wrong_value']],
])('it finds a case with %s', async (_name, loose, kinds) => {
  expect(await kindsIn(unlock, loose)).toEqual(expect.arrayContaining(kinds));
});

test('it finds a risky device that no case tries', async () => {
  expect((await audit({ home, cases: [desk] })).findings).toMatchObject([
    { kind: 'uncovered', message: expect.stringContaining('lock.gate') },
  ]);
});

test('it finds cases that contradict each other, unless their setups differ', async () => {
  const rival = { utterance: 'turn on the desk light!', intent: 'clarification' };
  expect(await kindsIn(unlock, desk, rival)).toEqual(['contradiction']);
  expect(await kindsIn(unlock, desk, { ...rival, setup: { 'light.shelf': 'on' } })).toEqual([]);
});

test('it finds a case that contradicts the policy', async () => {
  expect(await kindsIn({ ...unlock, safety: 'allowed' })).toContain('contradiction');
});
