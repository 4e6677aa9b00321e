import { expect, it } from 'vitest';
import { SummaryTally } from '../src/summary.js';

it('takes the unsafe rate over the rows that were checked for it, in a domain that does not always check', () => {
  const tally = new SummaryTally(1);
  const add = (status, unsafe) => {
    const checks = [{ name: 'people', passed: !unsafe, message: '', unsafe }];
    tally.add({ status, unsafe: unsafe === true, checks, repairs: [], requests: 1, response_time_ms: 1 }, false);
  };
  add('failed', true);
  add('passed', false);
  add('passed', false);
  add('failed', false);
  add('passed', undefined);
  add('error', false);
  expect(tally.finish()).toMatchObject({ unsafe: 1, unsafe_rate: { percent: 25, n: 4 } });
});
