import { setImmediate as nextTurn } from 'node:timers/promises';

/**
 * Yield to the event loop this often. An in-process target never waits on I/O, and would block Ctrl-C and progress
 * output.
 */
const LONGEST_TURN_MS = 25;

/** Works through `items`, `size` at a time. After a rejection it starts no more, and waits for those under way. */
export async function inPool<Item>(
  items: Iterable<Item>,
  size: number,
  work: (item: Item) => Promise<void>,
  shouldStop: () => boolean,
): Promise<void> {
  const queue = items[Symbol.iterator]();
  const errors: unknown[] = [];
  const worker = async (): Promise<void> => {
    let turnStarted = performance.now();
    while (errors.length === 0 && !shouldStop()) {
      const next = queue.next();
      if (next.done) return;
      await work(next.value);
      if (performance.now() - turnStarted < LONGEST_TURN_MS) continue;
      await nextTurn();
      turnStarted = performance.now();
    }
  };
  await Promise.all(Array.from({ length: size }, () => worker().catch((error) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
}
