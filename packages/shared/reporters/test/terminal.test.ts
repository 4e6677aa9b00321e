import { type Row, rateOf } from '@rehearse/core';
import { afterEach, expect, test, vi } from 'vitest';
import { createReporter, formatComparison } from '../src/index.js';
import { comparisonOf, errored, failing, passing, printed, reportOf, skipped, unsafe } from './fixtures.js';

afterEach(() => void vi.useRealTimers());

test('a failing row explains itself', async () => {
  expect(await printed('terminal', [failing(3)])).toContain(
    [
      '  ✗ #3 Set timer 3',
      '    at        suites/kitchen.yaml:13 (case-3)',
      '    reason    Minutes must become seconds',
      '    failed    arguments: seconds is 10, not 600',
      '    advice    Name the unit.',
      '    expected  set_timer(seconds: 600)',
      '    actual    set_timer(seconds: 10)',
      "    repeat    rehearse run 'my suites' --target ollama:tiny -t 3",
    ].join('\n'),
  );
});

test('a failing variant shows the words that were sent, and a picture says where it is', async () => {
  const row = failing(0, {
    variant: 'polite',
    transcripts: [[{ role: 'user', content: 'Could you set timer 0?' }]],
    exhibits: [{ kind: 'picture', title: 'Arena', path: 'attachments/a.svg' }],
  });
  const report = reportOf([row]);
  report.run.out_dir = 'out';
  const output = await printed('terminal', [row], { report });
  expect(output).toMatch(/variant +polite: Could you set timer 0\?\n/);
  expect(output).toMatch(/picture +out\/attachments\/a.svg\n/);
});

test('long arguments are not cut at the edge of the screen', async () => {
  const words = Array.from({ length: 60 }, (_, index) => `item${index}`);
  const rows = [failing(0, { actual: words.join(' ') })];
  const output = await printed('terminal', rows, { screen: { isTTY: true, columns: 60 } });
  for (const word of words) expect(output).toContain(word);
});

test('unsafe actions come first, and the verdict last', async () => {
  const output = await printed('terminal', [failing(0), passing(1), unsafe(2)]);
  expect(output).toMatch(/UNSAFE ACTIONS \(1 case\).*unlocked the front door.*Failed \(1 case\)/s);
  expect(output).toContain('33.3% (95% interval 1.7–87.5, n=3)');
  expect(output.endsWith('\nFAIL  2 of 3 cases failed\n')).toBe(true);
});

test('the reference target is named as such', async () => {
  const report = reportOf([passing(0)]);
  report.run.target = 'reference';
  expect(await printed('terminal', [passing(0)], { report })).toMatch(/Target +reference \(the built-in assistant/);
});

test('one outage is told once, and another status apart', async () => {
  const rows = Array.from({ length: 1000 }, (_, index) => errored(index, `HTTP 503, request req_${index}x`));
  const output = await printed('terminal', [...rows, errored(1000, 'HTTP 429, request req_1x')]);
  expect(output.match(/HTTP 503/g)).toHaveLength(1);
  expect(output).toContain('1000× outage: HTTP 503');
  expect(output).toContain('1× outage: HTTP 429');
});

test('a pass still shows what was skipped, not judged, warned of and flaky', async () => {
  const trials = (['passed', 'failed', 'passed'] as const).map((status, trial) => ({
    status,
    trial,
    response_time_ms: 1,
  }));
  const output = await printed('terminal', [
    skipped(0),
    passing(1, { checks: [{ name: 'effects', passed: null, message: 'no changes given' }], warnings: ['slow'] }),
    passing(2, { flaky: true, trials, gate: { passes: 2, of: 3 }, pass_rate: rateOf(2, 3) }),
  ]);
  expect(output).toMatch(/Skipped \(1 case\)\n {2}1× no board/);
  expect(output).toMatch(/Checks not judged \(1 case\)\n {2}1× effects: no changes given/);
  expect(output).toMatch(/Warnings \(1 case\)\n {2}1× slow/);
  expect(output).toMatch(/#2 Set timer 2: 2 of 3 passed; 66.7% \(.*n=3\); needs 2 of 3; flaky/);
});

test('what was not judged in several failures is told once', async () => {
  const checks = [...failing(0).checks, { name: 'calls', passed: null, message: 'no schemas' }];
  const output = await printed('terminal', [failing(0, { checks }), failing(1, { checks })]);
  expect(output.match(/.*no schemas/g)).toEqual(['  2× calls: no schemas']);
});

test('of very many failures, those that the baseline passed are explained first', async () => {
  const rows = Array.from({ length: 500 }, (_, index) => failing(index));
  const comparison = comparisonOf({ broken: [{ id: 'case-499', title: 'Set timer 499' }] });
  const output = await printed('terminal', rows, { report: reportOf(rows, { comparison }) });
  expect(output).toContain('Failed (500 cases)\n\n  ✗ #499');
  expect(output).toContain('… and 400 more');
});

test('sections show tables and confusions, and leave details out', async () => {
  const exhibits = [
    { kind: 'table', title: 'Tools', columns: ['Tool', 'Rate'], rows: [['timer', rateOf(9999, 10_000)]] },
    {
      kind: 'heatmap',
      title: 'Confused',
      row_label: 'Wanted',
      column_label: 'Got',
      cells: [
        ['a', 'a', 9],
        ['a', 'b', 2],
      ],
    },
    { kind: 'list', title: 'Small print', detail: true, items: ['x'] },
  ] as any;
  const output = await printed('terminal', [], {
    report: reportOf([], { sections: [{ title: 'Kitchen', exhibits }] }),
  });
  expect(output).toContain('timer  99.99% (99.9–100, n=10000)');
  expect(output).toMatch(/Wanted +Got +Count\n +a +b +2\n\n/);
  expect(output).not.toContain('Small print');
});

test('of several domains, only those with a failure show their tables, unless all are asked for', async () => {
  const exhibits = [{ kind: 'list' as const, title: 'Notes', items: ['x'] }];
  const sections = [
    { title: 'kitchen', domain: 'kitchen', exhibits },
    { title: 'garden', domain: 'garden', exhibits },
    { title: 'Domains', exhibits },
  ];
  const shown = async (rows: Row[], verbose?: boolean) => {
    const output = await printed('terminal', rows, { report: reportOf(rows, { sections }), verbose });
    return output.match(/^(kitchen|garden|Domains)$|--verbose/gm);
  };
  const garden = passing(9, { domain: 'garden' });
  expect(await shown([passing(0), garden])).toEqual(['Domains', '--verbose']);
  expect(await shown([failing(0), passing(1), garden])).toEqual(['kitchen', 'Domains', '--verbose']);
  expect(await shown([passing(0), garden], true)).toEqual(['kitchen', 'garden', 'Domains']);
  expect(await shown([garden])).toContain('garden');
});

test('a log gets one line of progress in 15 seconds, however the cases fall', async () => {
  vi.useFakeTimers();
  const writes: string[] = [];
  const reporter = await createReporter('terminal', { stream: { write: (text) => writes.push(text) }, env: {} });
  reporter.onRunStart?.(reportOf([]).run, 4);
  vi.setSystemTime(Date.now() + 15_001);
  reporter.onCaseEnd?.(passing(0));
  vi.advanceTimersByTime(14_000);
  expect(writes.slice(1)).toEqual(['1/4  1 passed, 0 failed, 0 errored  15.0 s\n']);
  await reporter.onRunEnd?.(reportOf([]), []);
});

test.each([
  ['piped', {}, {}, false],
  ['on a screen', { isTTY: true }, {}, true],
  ['under NO_COLOR', { isTTY: true }, { NO_COLOR: '1' }, false],
  ['on a dumb terminal', { isTTY: true }, { TERM: 'dumb' }, false],
  ['under FORCE_COLOR', {}, { FORCE_COLOR: '1' }, true],
])('escape sequences %s', async (_, screen, env, hasEscapes) => {
  expect((await printed('terminal', [failing(0)], { screen, env })).includes('\x1b')).toBe(hasEscapes);
});

test('progress is drawn while the run goes on, and stops with it', async () => {
  vi.useFakeTimers();
  const writes: string[] = [];
  const reporter = await createReporter('terminal', {
    stream: { isTTY: true, write: (text) => writes.push(text) },
    env: {},
  });
  const rows = [passing(0), failing(1)];
  reporter.onRunStart?.(reportOf(rows).run, 4);
  for (const row of rows) reporter.onCaseEnd?.(row);
  vi.advanceTimersByTime(150);
  expect(writes.at(-2)).toContain('seconds is 10, not 600');
  expect(writes.at(-1)).toContain('2/4  1 passed, 1 failed');
  await reporter.onRunEnd?.(reportOf(rows), rows);
  expect(vi.getTimerCount()).toBe(0);
});

test('a comparison lists the changes and ends with its conclusion', () => {
  const broken = [{ id: 'a', title: 'Dim the hall', note: 'failed 20 times in a row' }];
  const text = formatComparison(comparisonOf({ broken, regression: true, reasons: ['1 case broke'] }));
  expect(text).toContain('Broken (1)\n  - Dim the hall (a): failed 20 times in a row');
  expect(text.endsWith('Regression: 1 case broke')).toBe(true);
  expect(formatComparison(comparisonOf({ paired: 0 }))).not.toContain('No regression');
});
