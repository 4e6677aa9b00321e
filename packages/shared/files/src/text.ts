import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';

/** A short file holds too few accents to tell one code page from another, so only one is considered. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

// Loading the detector and its models takes as long as a short run, so a UTF-8 file does without them.
const require = createRequire(import.meta.url);
const iconv = (): typeof import('iconv-lite') => require('iconv-lite');
const jschardet = (): typeof import('jschardet') => require('jschardet');

function encodingOf(bytes: Uint8Array): string | undefined {
  // UTF-16 without accents is valid UTF-8 too, but has zero bytes.
  if (isUtf8(bytes) && !bytes.includes(0)) return 'utf-8';
  // Scan the whole file, since its only accent may be at the end.
  const { encoding } = jschardet().chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  return encoding?.toLowerCase();
}

/** A file's text, in whichever encoding an editor saved it. Undefined when it is not text. */
export function decodeBytes(bytes: Uint8Array): string | undefined {
  const encoding = encodingOf(bytes);
  return encoding && decodeAs(encoding, bytes);
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  if (encoding.startsWith('utf-16')) return iconv().decode(bytes, encoding);
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  // Released suites load when a Windows editor has added a line to a UTF-8 file, so UTF-8 lines stay UTF-8.
  const lines = iconv()
    .decode(bytes, 'latin1')
    .split(/(?<=[\r\n])/)
    .map((line) => Buffer.from(line, 'latin1'));
  return lines.map((line) => iconv().decode(line, isUtf8(line) ? 'utf-8' : 'windows-1252')).join('');
}

/** Like `decodeBytes`, for a file that is too large for memory. A UTF-16 character may span two chunks. */
export function* decodeChunks(chunks: Iterable<Uint8Array>): Generator<string | undefined> {
  let decoder: { write(bytes: Buffer): string; end(): string | undefined } | undefined;
  for (const bytes of endingInAscii(chunks)) {
    const encoding = decoder ? '' : encodingOf(bytes);
    if (encoding === undefined) return yield undefined;
    if (encoding.startsWith('utf-16')) decoder = iconv().getDecoder(encoding);
    yield decoder ? decoder.write(bytes) : decodeAs(encoding, bytes);
  }
  yield decoder?.end() ?? '';
}

/** The same bytes, cut so that no UTF-8 character is split between two chunks. */
function* endingInAscii(chunks: Iterable<Uint8Array>): Generator<Buffer> {
  const held: Uint8Array[] = [];
  for (const bytes of chunks) {
    const cut = bytes.findLastIndex((byte) => byte < 0x80) + 1;
    if (cut > 0) yield Buffer.concat([...held.splice(0), bytes.subarray(0, cut)]);
    held.push(bytes.subarray(cut));
  }
  yield Buffer.concat(held);
}
