import type { LinkKind } from './wire.js';

/** Longer lines are cut from the front, so that endless noise cannot fill the memory. */
const LONGEST_LINE = 4096;

/** Returns a function that yields the non-empty lines that each chunk completes. A datagram always ends its line. */
export function createLineReader(kind: LinkKind, lineEnd: RegExp = /[\r\n]/): (chunk: Uint8Array) => string[] {
  const decoder = new TextDecoder();
  let unfinished = '';
  return (chunk: Uint8Array): string[] => {
    const lines = (unfinished + decoder.decode(chunk, { stream: true })).split(lineEnd);
    unfinished = kind === 'udp' ? '' : (lines.pop() ?? '').slice(-LONGEST_LINE);
    return lines.filter((line) => line.trim() !== '').map((line) => line.slice(-LONGEST_LINE));
  };
}
