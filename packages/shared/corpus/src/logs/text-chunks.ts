import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { InputError, messageOf } from '@rehearse/core';
import { decodeChunks } from '@rehearse/files/text';
import { normaliseText } from '../decode.js';

const CHUNK_BYTES = 64 * 1024;

function* bytesOf(file: string): Generator<Uint8Array> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    for (;;) {
      const bytes = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, bytes);
      if (length === 0) return;
      yield bytes.subarray(0, length);
    }
  } catch (error) {
    throw new InputError({ file, message: `cannot read it: ${messageOf(error)}` });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A file's text in pieces, in the form that `decodeText` gives a whole file. */
export function* textChunks(file: string): Generator<string> {
  let rest = '';
  for (const chunk of decodeChunks(bytesOf(file))) {
    if (chunk === undefined)
      throw new InputError({ file, message: 'this is not a text file', remedy: 'unpack it, or save it as UTF-8' });
    // A line end or an accent must not be cut in two.
    const text = rest + chunk;
    const cut = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('"')) + 1 || text.length;
    rest = text.slice(cut);
    yield normaliseText(text.slice(0, cut));
  }
  yield normaliseText(rest);
}

/** The digest that a load context gives the file, without holding it whole. */
export function digestOf(file: string): string {
  const digest = createHash('sha1');
  for (const chunk of textChunks(file)) digest.update(chunk);
  return digest.digest('hex');
}
