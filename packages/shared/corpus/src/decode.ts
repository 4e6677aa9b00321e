import { InputError } from '@rehearse/core';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** A short file holds too few accents to tell one code page from another, so only one is considered. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** Text as people save it, in one form: no byte-order mark, LF line ends, composed accents. */
export function decodeText(bytes: Uint8Array, file: string): string {
  // The whole file is looked at, since its only accent may be at its end.
  const { encoding, mimeType } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  const text = encoding === null ? undefined : iconv.decode(bytes, encoding.replace(/-sig$/i, ''));
  if (text === undefined || text.includes('\u0000')) {
    const isWorkbook = /zip|spreadsheet|excel|ole/.test(mimeType ?? '') || /\.(xls[xmb]?|ods)$/i.test(file);
    const remedy = isWorkbook ? 'it looks like a spreadsheet, so save it as CSV' : 'save it as UTF-8';
    throw new InputError({ file, message: 'this is not a text file', remedy });
  }
  // Files joined with `cat` keep a mark at the start of a later line. DOS editors end a file with Ctrl-Z.
  const body = text.endsWith('\u001a') ? text.slice(0, -1) : text;
  return body
    .replace(/\r+\n?/g, asLineEnds)
    .replace(/^\uFEFF+/gm, '')
    .normalize('NFC');
}

function asLineEnds(returns: string): string {
  return returns.endsWith('\n') ? '\n' : '\n'.repeat(returns.length);
}
