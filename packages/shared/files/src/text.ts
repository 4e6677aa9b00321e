import { isAscii, isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';

// The detector's models take 45 MiB and a tenth of a second, so both libraries load on first use.
const iconv = (): typeof import('iconv-lite') => createRequire(import.meta.url)('iconv-lite');
const jschardet = (): typeof import('jschardet') => createRequire(import.meta.url)('jschardet');

/** A short file holds too few accents to tell one code page from another, so only one is considered. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** A file's text, in whichever encoding an editor saved it. Undefined when it is not text. */
export function decodeBytes(bytes: Uint8Array): string | undefined {
  const texts = partsOf(bytes).map(decodePart);
  return texts.includes(undefined) ? undefined : texts.join('');
}

/** A UTF-8 file that has gained a line from a Windows editor has no one encoding, so each line is a part. */
function partsOf(bytes: Uint8Array): Uint8Array[] {
  // The line ends of UTF-16 hold zeros, and cannot be cut at a byte.
  if (isUtf8(bytes) || bytes.includes(0)) return [bytes];
  const lines = Buffer.from(bytes)
    .toString('latin1')
    .split(/(?<=[\r\n])/)
    .map((line) => Buffer.from(line, 'latin1'));
  return lines.some((line) => isUtf8(line) && !isAscii(line)) ? lines : [bytes];
}

function decodePart(bytes: Uint8Array): string | undefined {
  if (isPlainUtf8(bytes)) return new TextDecoder().decode(bytes);
  // All of it is looked at, since its only accent may be at its end.
  const encoding = encodingOf(bytes, bytes.length + 1);
  return encoding && iconv().decode(bytes, encoding);
}

/** As `decodeBytes`, for a file that is too large to hold. The first chunk tells whether it is UTF-16. */
export function* decodeChunks(chunks: Iterable<Uint8Array>): Generator<string | undefined> {
  let decoder: ChunkDecoder | undefined;
  for (const bytes of chunks) {
    // One byte short, which tells the detector that the last character may be cut off.
    const encoding = decoder || isPlainUtf8(bytes) ? '' : encodingOf(bytes, Math.max(bytes.length - 1, 1));
    if (encoding === undefined) return yield undefined;
    decoder ??= /^utf-16/i.test(encoding) ? utf16Decoder(encoding) : lineDecoder();
    yield decoder.write(Buffer.from(bytes));
  }
  if (decoder) yield decoder.end();
}

interface ChunkDecoder {
  write(bytes: Buffer): string | undefined;
  end(): string | undefined;
}

function utf16Decoder(encoding: string): ChunkDecoder {
  const decoder = iconv().getDecoder(encoding);
  return { write: (bytes) => decoder.write(bytes), end: () => decoder.end() ?? '' };
}

/** Decodes whole lines, or in a long line up to an ASCII byte, so that no character is cut in two. */
function lineDecoder(): ChunkDecoder {
  let held: Buffer[] = [];
  const decode = (bytes: Buffer): string | undefined =>
    isUtf8(bytes) ? new TextDecoder().decode(bytes) : decodeBytes(bytes);
  return {
    write(bytes) {
      const cut = bytes.lastIndexOf('\n') + 1 || bytes.findLastIndex((byte) => byte < 0x80) + 1;
      const ready = cut === 0 ? [] : [...held, bytes.subarray(0, cut)];
      held = cut === 0 ? [...held, bytes] : [bytes.subarray(cut)];
      return decode(Buffer.concat(ready));
    },
    end: () => decode(Buffer.concat(held)),
  };
}

/** Unmarked UTF-16 is valid UTF-8 too, but for its zeros. */
function isPlainUtf8(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

function encodingOf(bytes: Uint8Array, maxBytes: number): string | undefined {
  return jschardet().chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes }).encoding?.replace(/-sig$/i, '');
}
