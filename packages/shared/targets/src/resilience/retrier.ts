import {
  type Clock,
  createRandom,
  type Random,
  type Reply,
  type SendOptions,
  TargetError,
  withTimeout,
} from '@rehearse/core';
import { ServerError, UnreachableError } from '../http/failures.js';
import { Throttle } from './throttle.js';

export const DEFAULT_RETRIES = 2;
const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 8000;
/** The longest `Retry-After` to obey. A longer wait would in effect end the run. */
const LONGEST_HINT_MS = 120_000;
/** After so many requests in a row have used up their retries, the server counts as down. */
const FAILURES_UNTIL_DOWN = 20;
const SPARE_PAUSES = 3;

type Timing = Pick<Reply, 'retried' | 'latency_ms'>;

/** Retries transient failures. All of a target's sessions share one, so that they slow down together. */
export class Retrier {
  private readonly throttle: Throttle;
  private readonly jitter: Random = createRandom('backoff');
  private tickets = 0;
  private failuresInARow = 0;
  private lastRateLimit: TargetError | undefined;

  constructor(
    private readonly retries: number,
    private readonly clock: Clock,
  ) {
    this.throttle = new Throttle(clock);
  }

  /** `timeoutMs` holds for each attempt, and the reply's latency is that of the one that succeeded. */
  async run<Result extends object>(
    attempt: (signal: AbortSignal) => Promise<Result>,
    options: SendOptions = {},
  ): Promise<Result & Timing> {
    const ticket = this.tickets++;
    const retried: string[] = [];
    for (;;) {
      if (this.isLimitHopeless()) throw this.lastRateLimit;
      await this.throttle.enter(ticket, options.signal);
      const started = this.clock.now();
      let failure: unknown;
      try {
        const reply: Result & Timing = await withTimeout(attempt, options);
        reply.latency_ms ??= this.clock.now() - started;
        if (retried.length > 0) reply.retried = retried;
        this.failuresInARow = 0;
        this.throttle.leave(true);
        return reply;
      } catch (error) {
        failure = error;
      }
      const wait = this.noteFailure(failure, retried.length, options.signal);
      if (!(failure instanceof TargetError)) throw failure;
      if (wait === undefined) throw afterAttempts(failure, retried.length + 1);
      retried.push(failure.message);
      if (failure.kind !== 'rate_limit') await this.clock.sleep(wait, options.signal);
    }
  }

  /** Returns the wait before the next attempt, or undefined if there is none. */
  private noteFailure(failure: unknown, retriesUsed: number, signal?: AbortSignal): number | undefined {
    const error = failure instanceof TargetError && !signal?.aborted && isTransient(failure) ? failure : undefined;
    const wait = error && (error.retryAfterMs ?? this.backoff(Math.max(retriesUsed, this.throttle.fruitlessPauses)));
    if (error?.kind === 'rate_limit' && wait !== undefined) {
      this.lastRateLimit = error;
      this.throttle.pause(wait);
    }
    this.throttle.leave(false);
    if (error === undefined) return undefined;
    // A server that is down gets one try for each request, so that a large corpus still ends quickly.
    if (retriesUsed < this.retries && (this.failuresInARow < FAILURES_UNTIL_DOWN || retriesUsed > 0)) return wait;
    this.failuresInARow += error instanceof UnreachableError ? FAILURES_UNTIL_DOWN : 1;
    return undefined;
  }

  /** Whether the rate limit has lasted longer than any single request would keep retrying. */
  private isLimitHopeless(): boolean {
    return this.throttle.fruitlessPauses > this.retries + SPARE_PAUSES && this.throttle.isPaused;
  }

  private backoff(doublings: number): number {
    return Math.min(FIRST_WAIT_MS * 2 ** doublings, LONGEST_BACKOFF_MS) * (1 - this.jitter.next() / 4);
  }
}

function isTransient(error: TargetError): boolean {
  if (error.kind === 'quota' || (error.retryAfterMs ?? 0) > LONGEST_HINT_MS) return false;
  const advice = error instanceof ServerError ? error.shouldRetry : undefined;
  return advice ?? (error.kind === 'rate_limit' || error.kind === 'outage' || error.kind === 'timeout');
}

function afterAttempts(error: TargetError, attempts: number): TargetError {
  if ((error.retryAfterMs ?? 0) > LONGEST_HINT_MS) {
    error.message += ` (it asks for a wait of ${Math.round((error.retryAfterMs ?? 0) / 1000)} s)`;
  } else if (attempts > 1) error.message += ` (after ${attempts} attempts)`;
  return error;
}
