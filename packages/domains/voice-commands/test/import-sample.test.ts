import { expect, it } from 'vitest';
import type { Candidate } from '../src/import/candidates.js';
import { distinctOf } from '../src/import/duplicates.js';
import { Sampler } from '../src/import/sample.js';
import { SizeEstimate } from '../src/import/suite-size.js';

const candidate = (order: number, own: Partial<Candidate> = {}): Candidate => ({
  key: `key ${order}`,
  situation: `situation ${order}`,
  choices: [['', own.key ?? `key ${order}`]],
  pattern: ['common'],
  count: 1,
  conversation: order,
  exchange: 0,
  order,
  ...own,
});

it('merges duplicates that lie far apart in a log too large for memory', () => {
  const all = Array.from({ length: 21_000 }, (_, order) =>
    candidate(order, { key: `key ${order % 7000}`, exchange: order < 7000 ? 1 : 0 }),
  );
  const distinct = [...distinctOf(all)].sort((left, right) => left.order - right.order);
  expect(distinct.map(({ order, count, conversation }) => `${order} ${count} ${conversation}`)).toEqual(
    Array.from({ length: 7000 }, (_, order) => `${order} 3 ${order + 7000}`),
  );
});

it('keeps the rare tool, the rare failure and the frequent exchange, however many others follow', () => {
  const special: Record<number, Partial<Candidate>> = {
    3: { pattern: ['rare'] },
    5: { pattern: ['common (failed)'] },
    15000: { count: 9 },
  };
  const sampler = new Sampler(3);
  for (let order = 0; order < 25_000; order++) sampler.add(candidate(order, special[order]));
  expect(sampler.pick().map(({ order }) => order)).toEqual([3, 5, 15_000]);
});

it("counts a near duplicate once towards a suite's size, with its shortest history", () => {
  const bytesOf = (...conversations: string[][]) => {
    const estimate = new SizeEstimate();
    for (const texts of conversations)
      estimate.add(texts.map((content, at) => ({ role: at % 2 === 0 ? 'user' : 'assistant', content })));
    return estimate.bytes;
  };
  const [hello, stop] = [
    ['Hello there', 'Hi'],
    ['Stop', 'OK'],
  ];
  expect(bytesOf([...hello, 'Stop, please', 'OK'], stop, stop)).toBe(bytesOf(hello) + bytesOf(stop));
  expect(bytesOf([...hello, ...stop])).toBeGreaterThan(bytesOf(hello, stop));
});
