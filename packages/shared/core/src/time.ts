import { TargetError } from './errors.js';
import type { SendOptions } from './target.js';

export interface Clock {
  /** Milliseconds from an arbitrary start; never goes back. */
  now(): number;
  /** Milliseconds since 1970. */
  date?(): number;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const systemClock: Required<Clock> = {
  date: (): number => Date.now(),
  now: (): number => performance.now(),
  sleep: (ms: number, signal?: AbortSignal): Promise<void> =>
    new Promise((resolve, reject) => {
      if (signal?.aborted) return reject(signal.reason);
      const abort = (): void => {
        clearTimeout(timer);
        reject(signal?.reason);
      };
      const timer = setTimeout(() => {
        signal?.removeEventListener('abort', abort);
        resolve();
      }, ms);
      signal?.addEventListener('abort', abort, { once: true });
    }),
};

function ignore(): void {}

/** Settles at the time-out or the abort even when `work` ignores the signal that it is given. */
export function withTimeout<T>(work: (signal: AbortSignal) => Promise<T>, options: SendOptions = {}): Promise<T> {
  const controller = new AbortController();
  return waitAtMost(() => work(controller.signal), options, controller);
}

/** Like `withTimeout`, for work that cannot be stopped. It skips creating a signal, which is slow on Node 20. */
export function waitAtMost<T>(work: () => Promise<T>, options: SendOptions, controller?: AbortController): Promise<T> {
  const { signal, timeoutMs } = options;
  if (signal?.aborted) return Promise.reject(signal.reason);
  return new Promise<T>((resolve, reject) => {
    const release = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', listener);
      // Node keeps a removed listener linked to the next one, which would hold its request in memory until a full GC.
      listener.handleEvent = ignore;
    };
    const stop = (reason: unknown): void => {
      release();
      reject(reason);
      controller?.abort(reason);
    };
    const listener = { handleEvent: (): void => stop(signal?.reason) };
    const onTimeout = (): void => stop(new TargetError('timeout', `no reply within ${timeoutMs} ms`));
    const timer = timeoutMs === undefined ? undefined : setTimeout(onTimeout, timeoutMs);
    signal?.addEventListener('abort', listener, { once: true });
    (async () => work())().then(resolve, reject).then(release);
  });
}
