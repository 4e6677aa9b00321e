import { expect, test } from 'vitest';
import { errored, failing, passing, printed, reportOf, skipped, unsafe } from './fixtures.js';
import { elementsOf } from './xml.js';

test('each status has its element, and each file its suite', async () => {
  const elsewhere = { ...unsafe(4), source: { file: 'home.yaml', line: 2 } };
  const elements = elementsOf(await printed('junit', [passing(0), failing(1), errored(2), skipped(3), elsewhere]));
  const named = (name: string) => elements.filter((element) => element.name === name).map((e) => e.attributes);
  expect(named('testsuites')).toMatchObject([{ tests: '5', failures: '2', errors: '1', time: '0.6' }]);
  expect(Object.keys(named('testsuites')[0]!)).toEqual(['name', 'tests', 'failures', 'errors', 'time']);
  expect(named('testsuite')).toMatchObject([
    { name: 'suites/kitchen.yaml', tests: '4', failures: '1', skipped: '1' },
    { name: 'home.yaml', tests: '1', failures: '1' },
  ]);
  expect(named('testcase')[1]).toMatchObject({ name: 'Set timer 1 (case-1)', classname: 'kitchen', line: '11' });
  expect(named('failure').map(({ type }) => type)).toEqual(['arguments', 'unsafe']);
  expect(named('error')).toEqual([{ type: 'outage', message: 'connection refused' }]);
  expect(named('skipped')).toEqual([{ message: 'no board' }]);
});

test('a failure keeps the reason, the cause and both sides', async () => {
  const failure = elementsOf(await printed('junit', [failing(1)])).find(({ name }) => name === 'failure')!;
  expect(failure.attributes.message).toBe('seconds is 10, not 600');
  expect(failure.text).toContain('reason: Minutes must become seconds');
  expect(failure.text).toContain('expected: set_timer(seconds: 600)\nactual: set_timer(seconds: 10)');
});

test('an interrupted run is not green, though every finished case passed', async () => {
  const report = reportOf([passing(0)], { verdict: { exit_code: 130, message: 'interrupted after 1 of 9' } });
  const elements = elementsOf(await printed('junit', [passing(0)], { report }));
  expect(elements[0]!.attributes).toMatchObject({ tests: '2', errors: '1' });
  expect(elements.at(-1)).toMatchObject({ name: 'error', attributes: { message: 'interrupted after 1 of 9' } });
});

test('one case has a distinct name under each target', async () => {
  const elements = elementsOf(await printed('junit', [passing(0, { target: 'a' }), passing(0, { target: 'b' })]));
  const names = elements.filter(({ name }) => name === 'testcase').map(({ attributes }) => attributes.classname);
  expect(names).toEqual(['kitchen [a]', 'kitchen [b]']);
});
