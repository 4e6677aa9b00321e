import { hash } from 'node:crypto';
import { Spool } from './spool.js';

const BATCH_LENGTH = 50;

/**
 * Groups more small values than fit in memory. They are dealt into 256 parts on disk, so that those with the same key
 * are in the same part, in the order in which they came.
 */
export class Partitions<Value> {
  private readonly spool = new Spool<Value[]>();
  private readonly parts = new Map<string, { batches: number[]; unwritten: Value[] }>();

  add(key: string, value: Value): void {
    const name = hash('sha1', key).slice(0, 2);
    const part = this.parts.get(name) ?? { batches: [], unwritten: [] };
    this.parts.set(name, part);
    if (part.unwritten.push(value) === BATCH_LENGTH) part.batches.push(this.spool.put(part.unwritten.splice(0)));
  }

  /** Gives each part once, and then is empty. */
  *drain(): Generator<Iterable<Value>> {
    for (const { batches, unwritten } of this.parts.values()) yield this.valuesOf(batches, unwritten);
    this.close();
  }

  close(): void {
    this.parts.clear();
    this.spool.close();
  }

  private *valuesOf(batches: readonly number[], unwritten: readonly Value[]): Generator<Value> {
    for (const place of batches) yield* this.spool.get(place);
    yield* unwritten;
  }
}
