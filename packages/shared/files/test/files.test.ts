import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import * as files from '../src/index.js';

const { guardFiles, isSameFile, writeAtomically } = files;

function scratch() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'files-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return (name = '') => `${folder}/${name}`;
}

it('refuses to write over an input, however its path is spelt', () => {
  const at = scratch();
  fs.mkdirSync(at('suites/deep'), { recursive: true });
  fs.writeFileSync(at('suites/a.yaml'), '');
  fs.symlinkSync('suites/a.yaml', at('link.json'));
  fs.symlinkSync('suites', at('folder'));
  fs.symlinkSync('suites/deep', at('shortcut'));
  fs.linkSync(at('suites/a.yaml'), at('hard.json'));
  const spellings = ['link.json', 'folder/a.yaml', 'hard.json', 'new/../suites/a.yaml', 'shortcut/../a.yaml'].map(at);
  const guard = (file) => guardFiles({ reads: { 'a suite': [at('suites/a.yaml')] }, writes: { 'the report': file } });
  for (const file of [...spellings, relative('.', at('suites/a.yaml'))])
    expect(() => guard(file), file).toThrow('this file is read as a suite, and the report would overwrite it');
  guard(at('a.yaml'));
});

it('refuses two outputs in one file that does not exist yet, but not in one device', () => {
  const at = scratch();
  fs.symlinkSync('new/out.json', at('link.json'));
  const guard = (left, right) => guardFiles({ reads: {}, writes: { 'the results': left, 'the cassette': right } });
  expect(() => guard(at('new/out.json'), at('link.json'))).toThrow('both the results and the cassette');
  guard('/dev/null', '/dev/null');
  guard(undefined, undefined);
  expect(isSameFile(at('a'), at('b'))).toBe(false);
});

it('writes text, bytes and pieces, through a link to a file that does not exist yet', () => {
  const at = scratch();
  fs.symlinkSync('new/real', at('link'));
  for (const content of ['é!', Buffer.from('é!'), ['é', '!']]) {
    writeAtomically(at('link'), content);
    expect(fs.readFileSync(at('new/real'), 'utf8')).toBe('é!');
  }
  expect(fs.lstatSync(at('link')).isSymbolicLink()).toBe(true);
});

it('keeps the permissions of the old file, and all of it when the write fails', () => {
  const at = scratch();
  fs.writeFileSync(at('a'), 'older', { mode: 0o600 });
  writeAtomically(at('a'), 'old');
  expect(fs.statSync(at('a')).mode & 0o777).toBe(0o600);
  function* pieces() {
    yield 'x'.repeat(100_000);
    throw Object.assign(new Error('no space left'), { code: 'ENOSPC', syscall: 'write' });
  }
  expect(() => writeAtomically(at('a'), pieces(), 'the cassette')).toThrow(/cassette cannot be written.*free some/);
  expect([fs.readdirSync(at()), fs.readFileSync(at('a'), 'utf8')]).toEqual([['a'], 'old']);
});
