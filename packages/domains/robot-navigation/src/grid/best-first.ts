import { Heap } from './heap.js';

export interface Search<State> {
  start: State;
  next(state: State): Iterable<State>;
  /** The least goes first. An infinite one is dropped. */
  priorityOf(state: State): number;
  /** Of states with the same key, only the first is expanded. */
  keyOf(state: State): string;
  /** Called only when a state is about to be expanded, so it may be expensive. */
  isAllowed(state: State): boolean;
  isDone(state: State): boolean;
  /** The most states to follow. */
  limit: number;
}

/** The first allowed state that is done, apart from the start. */
export function bestFirst<State>(search: Search<State>): State | undefined {
  const pending = new Heap<State>();
  const followed = new Set<string>();
  for (let state: State | undefined = search.start; state !== undefined; state = pending.pop()) {
    const key = search.keyOf(state);
    if (state !== search.start) {
      const isDone = search.isDone(state);
      if ((!isDone && followed.has(key)) || !search.isAllowed(state)) continue;
      if (isDone) return state;
    }
    if (followed.add(key).size > search.limit) return undefined;
    for (const next of search.next(state)) {
      const priority = search.priorityOf(next);
      if (Number.isFinite(priority)) pending.push(next, priority);
    }
  }
  return undefined;
}
