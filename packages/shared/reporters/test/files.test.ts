import { constants } from 'node:buffer';
import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@rehearse/core';
import { expect, test } from 'vitest';
import { createReporter, defaultFileName, reporterForContent, reporterForFile } from '../src/index.js';
import { failing, passing, printed, reportOf, scratch } from './fixtures.js';

async function save(file: string, rows: Iterable<any>, report = reportOf([])) {
  await (await createReporter('json', { file })).onRunEnd?.(report, rows);
}

test('results are one JSON object, with the extras beside our own keys', async () => {
  const file = join(scratch(), 'new', 'folder', 'results.json');
  const rows = [passing(0), failing(1)];
  const { extras, ...report } = reportOf(rows, { extras: { slow_tests: [1], summary: 'theirs', results: [] } });
  await save(file, rows, { extras, ...report });
  const results = JSON.parse(readFileSync(file, 'utf8'));
  expect(results).toEqual({ ...report, slow_tests: [1], results: rows });
  expect(Object.keys(results).slice(0, 4)).toEqual(['format', 'run', 'verdict', 'summary']);
  expect(JSON.parse(await printed('json', [])).results).toEqual([]);
});

test('results larger than the longest string are saved', async () => {
  const row = passing(0, { text: 'x'.repeat(2 ** 20) });
  let length = 0;
  const write = (text: string) => {
    length += text.length;
  };
  await (await createReporter('json', { stream: { write } })).onRunEnd?.(reportOf([]), Array(520).fill(row));
  expect(length).toBeGreaterThan(constants.MAX_STRING_LENGTH);
});

test('a write that fails leaves the old file whole', async () => {
  const folder = scratch();
  const file = join(folder, 'results.json');
  writeFileSync(file, 'old');
  function* rows() {
    yield passing(0, { text: 'x'.repeat(200_000) });
    throw new Error('the journal is gone');
  }
  await expect(save(file, rows())).rejects.toThrow('the journal is gone');
  expect(readFileSync(file, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['results.json']);
});

test('a link stays a link', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'real.json'), '');
  symlinkSync('real.json', join(folder, 'latest.json'));
  await save(join(folder, 'latest.json'), []);
  expect(lstatSync(join(folder, 'latest.json')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, 'real.json'), 'utf8')).toContain('"format": 1');
});

test('a bad name or place is refused before the run', async () => {
  await expect(createReporter('junti')).rejects.toThrow('did you mean "junit"?');
  await expect(createReporter('json', { file: scratch() })).rejects.toThrow(/cannot be written: it is a folder/);
});

test('formats and file names lead to each other', () => {
  expect(['a.JSON', 'b/c.xml', 'd.md'].map(reporterForFile)).toEqual(['json', 'junit', 'markdown']);
  expect(() => reporterForFile('report.pdf')).toThrow(InputError);
  expect(['json', 'junit', 'terminal'].map(defaultFileName)).toEqual(['results.json', 'junit.xml', undefined]);
});

// A run removes old reports by this, and must remove nothing else.
test.each(['json', 'junit', 'markdown', 'html'])('a %s report is known by its start', async (name) => {
  expect(reporterForContent((await printed(name, [passing(0)])).slice(0, 8192))).toBe(name);
});

test.each([
  '{ "format": 1, "kind": "cassette" }',
  '{ "domain": "voice-commands", "cases": [] }',
  '<?xml version="1.0"?>\n<testsuites name="vitest tests">',
  '# Passing notes',
  '<!doctype html><title>Rehearse</title>',
])('%s is no report', (text) => {
  expect(reporterForContent(text)).toBeUndefined();
});
