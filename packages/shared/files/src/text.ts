import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** A short file holds too few accents to tell one code page from another, so only one is considered. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** A file's text, in whichever encoding an editor saved it. Undefined when it is not text. */
export function decodeBytes(bytes: Uint8Array): string | undefined {
  // The whole file is looked at, since its only accent may be at its end.
  const encoding = encodingOf(bytes, bytes.length + 1);
  return encoding && iconv.decode(bytes, encoding);
}

/** As `decodeBytes`, for a file that is too large to hold. The first chunk tells the encoding. */
export function* decodeChunks(chunks: Iterable<Uint8Array>): Generator<string | undefined> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  for (const bytes of chunks) {
    // One byte short, which tells the detector that the last character may be cut off.
    const encoding = decoder ? '' : encodingOf(bytes, Math.max(bytes.length - 1, 1));
    if (encoding === undefined) return yield undefined;
    decoder ??= iconv.getDecoder(encoding === 'ascii' ? 'utf-8' : encoding);
    yield decoder.write(Buffer.from(bytes));
  }
  yield decoder?.end() ?? '';
}

function encodingOf(bytes: Uint8Array, maxBytes: number): string | undefined {
  return chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes }).encoding?.replace(/-sig$/i, '');
}
