import { readSync } from 'node:fs';

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 0x0a;

export interface Line {
  text: string;
  offset: number;
  /** In bytes, with the newline. */
  length: number;
}

/** The lines of a file that end in a newline. An incomplete last line is left out. */
export function* wholeLines(descriptor: number): Generator<Line> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let pending = Buffer.alloc(0);
  let offset = 0;
  for (;;) {
    const size = readSync(descriptor, chunk, 0, CHUNK_BYTES, offset + pending.length);
    if (size === 0) return;
    pending = Buffer.concat([pending, chunk.subarray(0, size)]);
    for (let end = pending.indexOf(NEWLINE); end !== -1; end = pending.indexOf(NEWLINE)) {
      yield { text: pending.toString('utf8', 0, end), offset, length: end + 1 };
      offset += end + 1;
      pending = pending.subarray(end + 1);
    }
  }
}
