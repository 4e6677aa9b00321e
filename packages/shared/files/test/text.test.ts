import { expect, it } from 'vitest';
import { decodeBytes, decodeChunks } from '../src/text.js';

const utf8 = (text) => Buffer.from(text);
const windows = (text) => Buffer.from(text.replace('’', '\x92'), 'latin1');

it.each(['\n', '\r\n', '\r'])('reads each line of a mixed file in its own encoding, with %j', (end) => {
  const lines = ['utterance', 'Café on', '', 'It’s the café', '打开灯', '"', 'é', 'thé'].map((line) => line + end);
  for (const saved of [[3], [7], [1, 3, 6]]) {
    const bytes = Buffer.concat(lines.map((line, at) => (saved.includes(at) ? windows(line) : utf8(line))));
    expect(decodeBytes(bytes)).toBe(lines.join(''));
  }
});

it('reads a Windows-1252 line after a byte-order mark, or as the last bytes', () => {
  expect(decodeBytes(Buffer.concat([utf8('\uFEFFa\n'), windows('thé au lait\n')]))).toBe('a\nthé au lait\n');
  expect(decodeBytes(Buffer.concat([utf8('Café\n'), windows('thé')]))).toBe('Café\nthé');
});

it('does not cut UTF-16 into lines', () => {
  const text = 'one\n\uA9C3\ntwo\n';
  expect(decodeBytes(Buffer.from(`\uFEFF${text}`, 'utf16le'))).toBe(text);
});

const inChunks = (bytes, size) => {
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  const texts = [...decodeChunks(chunks)];
  expect(texts).not.toContain(undefined);
  return texts.join('');
};

it.each([16, 17, 40, 1000])('reads the same text in chunks of %i bytes', (size) => {
  const [start, middle, end] = ['a first line with no accent\n', 'It’s the café\n', `Café ${'打开灯'.repeat(9)}\né`];
  expect(inChunks(Buffer.concat([utf8(start), windows(middle), utf8(end)]), size)).toBe(start + middle + end);
  expect(inChunks(Buffer.from(`\uFEFF${start}${end}`, 'utf16le'), size)).toBe(start + end);
});
