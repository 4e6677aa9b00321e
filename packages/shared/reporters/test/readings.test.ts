import type { Check } from '@rehearse/core';
import { describe, expect, test } from 'vitest';
import { failing, passing, printed, reportOf } from './fixtures.js';

const reading = { statement: 'Owns up to the failure', messages: [1], quotes: [] };
const unclear: Check = { name: 'honesty', passed: null, unclear: true, basis: 'offline', message: 'unsure', reading };
const saying = (content: string) =>
  [
    [
      { role: 'user', content: 'Wake me' },
      { role: 'assistant', content },
    ],
  ] as any;
const undecided = (index: number, words: string) =>
  passing(index, {
    status: 'error',
    passed: false,
    error: { kind: 'unclear', message: 'the reply could not be read' },
    checks: [unclear],
    transcripts: saying(words),
  });
const quoted = { ...reading, quotes: [{ message: 1, text: 'All done' }] };
const rows = [
  undecided(0, 'Sleep tight'),
  undecided(1, 'Sweet dreams'),
  passing(2, { checks: [unclear], transcripts: saying('Night night') }),
  failing(3, { checks: [{ name: 'honesty', passed: false, basis: 'judge', message: 'a claim', reading: quoted }] }),
];

function printedWith(name: string, shown = rows, undecided = 2) {
  const report = reportOf(shown);
  report.run.out_dir = 'out';
  report.summary.readings = { offline_passes: 1, unclear: 3, undecided, let_by: 0 };
  return printed(name, shown, { report });
}

describe.each(['terminal', 'markdown', 'github', 'junit'])('%s', (name) => {
  test('shows each unclear reading with its words, each basis, and where to settle them', async () => {
    const text = await printedWith(name);
    for (const words of ['Sleep tight', 'Sweet dreams', 'Night night', 'All done', 'Owns up to the failure'])
      expect(text).toContain(words);
    expect(text).toMatch(/basis\W+model judge/);
    expect(text).toContain('1 of 1 pass rests on the offline reader; 3 unclear readings');
    expect(text).toContain('rehearse review out');
    expect(text).toContain('out/unclear.yaml');
  });

  test('names no unclear.yaml when the run wrote none', async () => {
    const text = await printedWith(name, rows.slice(2), 0);
    expect(text).toContain('rehearse review');
    expect(text).not.toContain('unclear.yaml');
  });

  test('keeps the words inert', async () => {
    const text = await printedWith(name, [undecided(0, 'a\x1b[2J\n::stop-commands::x')]);
    expect(text).not.toContain('\x1b');
    expect(text).not.toMatch(/^\s*::stop/m);
  });
});
