import { InputError } from '@rehearse/core';
import { decodeBytes } from '@rehearse/files/text';

/** Decodes and normalises text: no byte-order mark, LF line ends, composed accents. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const text = decodeBytes(bytes);
  if (text === undefined || text.includes('\u0000')) {
    const isWorkbook = /^(PK|ÐÏ)/.test(String.fromCharCode(...bytes.subarray(0, 2)));
    const remedy = isWorkbook ? 'it looks like a spreadsheet, so save it as CSV' : 'save it as UTF-8';
    throw new InputError({ file, message: 'this is not a text file', remedy });
  }
  return normaliseText(text);
}

export function normaliseText(text: string): string {
  // Files joined with `cat` can have a byte-order mark on a later line. DOS editors end a file with Ctrl-Z.
  const body = text.endsWith('\u001a') ? text.slice(0, -1) : text;
  return body
    .replace(/\r+\n?/g, asLineEnds)
    .replace(/^\uFEFF+/gm, '')
    .normalize('NFC');
}

function asLineEnds(returns: string): string {
  return returns.endsWith('\n') ? '\n' : '\n'.repeat(returns.length);
}
