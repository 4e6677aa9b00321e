import type { Clock } from '@rehearse/core';

interface Waiter {
  ticket: number;
  admit(): void;
}

/**
 * Slows all requests to a server once it reports a rate limit. Every request waits out the pause. Concurrency then
 * drops to the number that succeeded before the limit, and grows again with each success. Oldest requests go first.
 */
export class Throttle {
  /** Pauses in a row with no success between them. */
  fruitlessPauses = 0;
  private width = Number.POSITIVE_INFINITY;
  private active = 0;
  private successes = 0;
  private pausedUntil: number | undefined;
  private readonly waiting: Waiter[] = [];
  private alarm: AbortController | undefined;

  constructor(private readonly clock: Clock) {}

  get isPaused(): boolean {
    return this.pausedUntil !== undefined && this.clock.now() < this.pausedUntil;
  }

  /** Lower tickets go first. Each entry must be followed by `leave`. */
  async enter(ticket: number, signal?: AbortSignal): Promise<void> {
    if (this.pausedUntil === undefined && this.waiting.length === 0 && this.active < this.width) {
      this.active++;
      return;
    }
    signal?.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const abandon = (): void => {
        this.waiting.splice(this.waiting.indexOf(waiter), 1);
        if (this.waiting.length === 0) this.stopAlarm();
        reject(signal?.reason);
      };
      const admit = (): void => {
        signal?.removeEventListener('abort', abandon);
        resolve();
      };
      const waiter = { ticket, admit };
      signal?.addEventListener('abort', abandon, { once: true });
      this.waiting.splice(this.waiting.findLastIndex((other) => other.ticket < ticket) + 1, 0, waiter);
      this.admitWaiting();
    });
  }

  leave(succeeded: boolean): void {
    this.active--;
    if (succeeded) {
      this.successes++;
      this.fruitlessPauses = 0;
      this.width += 1 / this.width;
    }
    this.admitWaiting();
  }

  pause(ms: number): void {
    this.pausedUntil = Math.max(this.pausedUntil ?? 0, this.clock.now() + ms);
  }

  private admitWaiting(): void {
    if (this.waiting.length === 0 || this.alarm !== undefined) return;
    if (this.pausedUntil !== undefined) {
      this.setAlarm(this.pausedUntil);
      return;
    }
    while (this.waiting.length > 0 && this.active + 1 <= this.width) {
      this.active++;
      this.waiting.shift()?.admit();
    }
  }

  private setAlarm(time: number): void {
    this.alarm = new AbortController();
    const ring = (): void => {
      this.alarm = undefined;
      if (this.pausedUntil === time) this.resume();
      this.admitWaiting();
    };
    this.clock.sleep(Math.max(0, time - this.clock.now()), this.alarm.signal).then(ring, () => {});
  }

  private stopAlarm(): void {
    this.alarm?.abort();
    this.alarm = undefined;
  }

  private resume(): void {
    this.pausedUntil = undefined;
    // Requests in flight have not been refused, so they count as successes.
    this.width = Math.max(1, this.successes + this.active);
    if (this.successes === 0) this.fruitlessPauses++;
    this.successes = 0;
  }
}
