import { createHash } from 'node:crypto';
import { createRandom } from '@rehearse/core';
import { unmet } from './match.js';
import type { Fault, MockRequest } from './script.js';

/** Attempts are counted for this many different requests, so that a server which runs for days does not grow. */
const MOST_REMEMBERED = 100_000;

export interface InjectedFault {
  /** Delays add up. Of the other faults, the first that applies wins. */
  delayMs: number;
  fault?: Fault;
}

/**
 * Decides which requests get a fault. Each draw is seeded by the request and its attempt number, so the result does not
 * depend on the order of arrival.
 */
export class FaultInjector {
  private readonly entries: { fault: Fault; injected: number }[] = [];
  private readonly attempts = new Map<string, number>();

  constructor(private readonly seed: number) {}

  add(fault: Fault): void {
    this.entries.push({ fault, injected: 0 });
  }

  strike(request: MockRequest, take: string, mayCallTools: boolean): InjectedFault {
    const strike: InjectedFault = { delayMs: 0 };
    if (this.entries.length === 0) return strike;
    const attempt = this.attemptOf(request, take);
    for (const [index, entry] of this.entries.entries()) {
      const { fault } = entry;
      const random = createRandom(this.seed, index, attempt);
      const applies =
        fault.kind === 'delay' || (strike.fault === undefined && (fault.kind !== 'broken_arguments' || mayCallTools));
      if (!applies || entry.injected >= (fault.times ?? Infinity) || unmet(fault.when, request).length > 0) continue;
      if (random.next() >= (fault.rate ?? 1)) continue;
      entry.injected++;
      const { ms = 0, max_ms = ms } = fault;
      if (fault.kind === 'delay') strike.delayMs += ms + random.next() * (max_ms - ms);
      else strike.fault = fault;
    }
    return strike;
  }

  private attemptOf({ provider, model, messages }: MockRequest, take: string): string {
    const said = messages.map(({ role, content }) => [role, content]);
    const key = createHash('sha1')
      .update(JSON.stringify([provider, model, take, said]))
      .digest('base64');
    const attempt = this.attempts.get(key) ?? 0;
    if (this.attempts.size >= MOST_REMEMBERED) this.attempts.clear();
    this.attempts.set(key, attempt + 1);
    return `${attempt} ${key}`;
  }
}
