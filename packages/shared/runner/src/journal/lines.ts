import { readSync } from 'node:fs';

const CHUNK_BYTES = 1 << 20;
const BLOCK_BYTES = 1 << 16;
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

/** Reads lines in blocks, which saves system calls when they are requested in roughly file order. */
export class NearbyReader {
  private block = Buffer.allocUnsafe(BLOCK_BYTES);
  private start = 0;
  private end = 0;

  /** The file's first `settled` bytes must never change again. */
  textAt(descriptor: number, settled: number, offset: number, length: number): string {
    if (offset < this.start || offset + length > this.end) {
      // Trials end out of order, so the next line may lie a little before this one.
      const before = Math.min(offset, BLOCK_BYTES / 4);
      if (before + length > this.block.length) this.block = Buffer.allocUnsafe(before + length);
      this.start = offset - before;
      const size = Math.min(Math.max(BLOCK_BYTES, before + length), settled - this.start);
      this.end = this.start + readSync(descriptor, this.block, 0, size, this.start);
    }
    return this.block.toString('utf8', offset - this.start, Math.min(offset + length, this.end) - this.start);
  }
}
