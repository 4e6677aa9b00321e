import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** A short file holds too few accents to tell one code page from another, so only one is considered. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** A file's text, in whichever encoding an editor saved it. Undefined when it is not text. */
export function decodeBytes(bytes: Uint8Array): string | undefined {
  // The whole file is looked at, since its only accent may be at its end.
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  return encoding === null ? undefined : iconv.decode(bytes, encoding.replace(/-sig$/i, ''));
}
