import { expect, it, vi } from 'vitest';
import { garbageLimiter } from '../src/garbage.js';

const MIB = 2 ** 20;

async function play(limiter, cases) {
  for (let count = 0; count < cases; count++) await limiter.onCaseEnd();
}

it('collects only when a large heap has grown by half since the last time', async () => {
  let heap = 100 * MIB;
  const collect = vi.fn(async () => {
    heap = 200 * MIB;
  });
  const limiter = garbageLimiter(() => heap, collect);
  const collections = [];
  for (const size of [100, 250, 290, 310]) {
    heap = size * MIB;
    await play(limiter, 500);
    collections.push(collect.mock.calls.length);
  }
  expect(collections).toEqual([0, 1, 1, 2]);
});

it('asks only once where collecting is not allowed', async () => {
  const collect = vi.fn(() => Promise.reject(new Error('Access denied')));
  await play(
    garbageLimiter(() => 900 * MIB, collect),
    1000,
  );
  expect(collect).toHaveBeenCalledTimes(1);
});
