import { expect, test } from 'vitest';

test('the entry exports what it promises', async () => {
  expect(Object.keys(await import('../src/index.js')).sort()).toEqual([
    'SpendingCap',
    'askWithFailover',
    'createBudget',
    'createReaper',
    'createTarget',
    'surveyTarget',
    'targetSpecSchema',
  ]);
});
