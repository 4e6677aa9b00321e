import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { NearbyReader } from '../src/journal/lines.js';

it('gives each line back, whatever its length and the order of asking, while the file grows over a torn end', () => {
  const folder = mkdtempSync(join(tmpdir(), 'rehearse-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const step = fc.tuple(fc.oneof(fc.nat(2000), fc.nat(90_000)), fc.nat());
  const property = fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
    const descriptor = openSync(join(folder, 'lines'), 'w+');
    const reader = new NearbyReader();
    const lines = [];
    let size = 0;
    for (const [length, pick] of steps) {
      const text = `é${lines.length}${'x'.repeat(length)}\n`;
      writeSync(descriptor, `${text}torn`, size);
      lines.push({ text, offset: size });
      size += Buffer.byteLength(text);
      for (const { text, offset } of [lines.at(-1), lines[pick % lines.length]])
        expect(reader.textAt(descriptor, size, offset, Buffer.byteLength(text))).toBe(text);
    }
    closeSync(descriptor);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
