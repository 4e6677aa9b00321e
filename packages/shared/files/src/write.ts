import { accessSync, closeSync, constants, mkdirSync, openSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { cannotWrite } from '@rehearse/core';
import writeFileAtomic from 'write-file-atomic';
import { realPathOf } from './identity.js';

/** Text may come in pieces, because all of it may not fit in one string. */
type Content = string | Uint8Array | Iterable<string>;

const BATCH_LENGTH = 1 << 16;

/** Makes the file's folder, and refuses a place that cannot be written. `what` names the file in the error. */
export function prepareFile(file: string, what: string = 'the file'): void {
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    const place = isStream(file) ? file : dirname(realPathOf(file));
    if (existing === undefined) mkdirSync(place, { recursive: true });
    accessSync(place, constants.W_OK);
  } catch (error) {
    throw cannotWrite(file, what, error);
  }
}

/** A reader finds the old file or the whole new one, never a part. A link stays a link. */
export function writeAtomically(file: string, content: Content, what: string = 'the file'): void {
  prepareFile(file, what);
  try {
    if (isStream(file)) writeAll(file, content);
    // The content is written through this hook, because the library takes no chunks and can miss a short write on a
    // full disk.
    else writeFileAtomic.sync(realPathOf(file), '', { tmpfileCreated: (draft: string) => writeAll(draft, content) });
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? cannotWrite(file, what, error) : error;
  }
}

export function writeJson(file: string, value: unknown): void {
  writeAtomically(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** A pipe or a device, which a rename would replace. */
function isStream(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isFile() === false;
}

function writeAll(file: string, content: Content): void {
  const descriptor = openSync(file, 'w');
  try {
    const parts = typeof content === 'string' || content instanceof Uint8Array ? [content] : inBatches(content);
    for (const part of parts) writeFileSync(descriptor, part);
  } finally {
    closeSync(descriptor);
  }
}

function* inBatches(pieces: Iterable<string>): Iterable<string> {
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = '';
  }
  yield batch;
}
