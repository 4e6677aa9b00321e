import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cannotWrite } from '@rehearse/core';

const abandoned = new FinalizationRegistry(closeSync);

/** Holds values on disk, so that a log need not fit in memory. The file is unlinked, so it ends with the process. */
export class Spool<Value> {
  private readonly path = join(tmpdir(), `rehearse-${randomUUID()}`);
  private readonly ends: number[] = [0];
  private descriptor?: number;

  /** Returns the value's place, for `get`. */
  put(value: Value): number {
    const bytes = Buffer.from(JSON.stringify(value));
    const start = this.ends.at(-1) as number;
    try {
      this.descriptor ??= this.open();
      for (let done = 0; done < bytes.length; )
        done += writeSync(this.descriptor, bytes, done, bytes.length - done, start + done);
    } catch (error) {
      throw cannotWrite(this.path, 'a working copy of the log', error);
    }
    return this.ends.push(start + bytes.length) - 2;
  }

  get(place: number): Value {
    const [start = 0, end = 0] = this.ends.slice(place, place + 2);
    const bytes = Buffer.allocUnsafe(end - start);
    readSync(this.descriptor as number, bytes, 0, bytes.length, start);
    return JSON.parse(bytes.toString());
  }

  close(): void {
    if (this.descriptor !== undefined && abandoned.unregister(this)) closeSync(this.descriptor);
  }

  private open(): number {
    const descriptor = openSync(this.path, 'wx+', 0o600);
    unlinkSync(this.path);
    abandoned.register(this, descriptor, this);
    return descriptor;
  }
}
