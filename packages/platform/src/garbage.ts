import { getHeapStatistics } from 'node:v8';
import type { Reporter } from '@rehearse/core';

const CASES_BETWEEN_LOOKS = 250;
const SMALL_HEAP_BYTES = 96 * 2 ** 20;
const ALLOWED_GROWTH = 1.5;

/**
 * After loading a large corpus, V8 waits for the heap to reach four times that size before it collects again. This asks
 * for a collection sooner, and changes no setting of the caller's process. A small run never needs one.
 */
export function garbageLimiter(
  heapBytes: () => number = () => getHeapStatistics().used_heap_size,
  collect: () => Promise<void> = collectGarbage,
): Reporter {
  let cases = 0;
  let limit = SMALL_HEAP_BYTES * ALLOWED_GROWTH;
  return {
    onCaseEnd(): void {
      if (++cases % CASES_BETWEEN_LOOKS !== 0 || heapBytes() < limit) return;
      limit = Number.POSITIVE_INFINITY;
      collect().then(
        () => {
          limit = Math.max(heapBytes(), SMALL_HEAP_BYTES) * ALLOWED_GROWTH;
        },
        // Node may lack the inspector or forbid it. The run then only takes more memory.
        () => {},
      );
    },
  };
}

/** The session is inside this process, and opens no port. */
async function collectGarbage(): Promise<void> {
  const session = new (await import('node:inspector/promises')).Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage').finally(() => setImmediate(() => session.disconnect()));
}
