import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { decodeBytes, decodeChunks } from '../src/text.js';

const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16 with no mark': (text) => Buffer.from(text, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'big-endian UTF-16 with no mark': (text) => Buffer.from(text, 'utf16le').swap16(),
  'Windows-1252': (text) => Buffer.from(text.replace('’', '\x92').replace('€', '\x80'), 'latin1'),
};

function inChunks(bytes, size) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  const texts = [...decodeChunks(chunks)];
  expect(texts).not.toContain(undefined);
  return texts.join('');
}

describe.each(Object.entries(ENCODINGS))('%s', (_name, encode) => {
  it('is read whole, and in chunks of any size', () => {
    const text = 'a first line with no accent\nIt’s 5 € at the café\nthé';
    expect(decodeBytes(encode(text))).toBe(text);
    for (const size of [16, 17, 40, 1000]) expect(inChunks(encode(text), size)).toBe(text);
  });

  it('is read when the only accent is the last character of a large file', () => {
    const text = `${'turn on the light,light_on\n'.repeat(12_000)}café`;
    expect(decodeBytes(encode(text)) === text).toBe(true);
    expect(inChunks(encode(text), 65_536) === text).toBe(true);
  });
});

it('does not split a character between chunks', () => {
  const text = `Café ${'打开灯😀'.repeat(9)}\né`;
  for (const size of [1, 2, 16, 17]) expect(inChunks(Buffer.from(text), size)).toBe(text);
});

it('stays with UTF-8 after a stray zero byte', () => {
  const text = `${'turn on the light\n'.repeat(20)}\0${'turn off the light\n'.repeat(20)}café`;
  expect(inChunks(Buffer.from(text), 500)).toBe(text);
});

it('keeps the whole lines of a UTF-8 file that was cut inside its last character', () => {
  expect(decodeBytes(Buffer.from('It’s the café\nIt’').subarray(0, -1))).toMatch(/^It’s the café\nIt/);
});

it('gives nothing for a file that is not text', () => {
  const zip = Buffer.from('PK\x03\x04\0\0\xff\x01', 'latin1');
  expect(decodeBytes(zip)).toBeUndefined();
  expect([...decodeChunks([zip])]).toEqual([undefined]);
});

it('loads the detector only for a file that is not UTF-8', () => {
  const program = `
    import { createRequire } from 'node:module';
    import { decodeBytes } from '@rehearse/files/text';
    for (const encoding of ['utf8', 'latin1']) {
      decodeBytes(Buffer.from('café', encoding));
      console.log(Object.keys(createRequire(import.meta.url).cache).some((file) => /jschardet|iconv/.test(file)));
    }`;
  const options = { cwd: import.meta.dirname, encoding: 'utf8' };
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', program], options)).toBe('false\ntrue\n');
});

it.each(['\n', '\r\n', '\r'])('keeps the UTF-8 lines of a file that gained Windows-1252 ones, with %j', (end) => {
  const lines = ['utterance', 'Café on', '', 'It’s the café', '打开灯', '"', 'é', 'thé'].map((line) => line + end);
  for (const saved of [[3], [7], [1, 3, 6]]) {
    const bytes = Buffer.concat(
      lines.map((line, at) => ENCODINGS[saved.includes(at) ? 'Windows-1252' : 'UTF-8'](line)),
    );
    expect(decodeBytes(bytes)).toBe(lines.join(''));
    expect(inChunks(bytes, 1000)).toBe(lines.join(''));
  }
});
