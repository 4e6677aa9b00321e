import {
  type CallOutcome,
  type Clock,
  type ExecutedCall,
  systemClock,
  TargetError,
  type WorldAccess,
} from '@rehearse/core';
import { SHARED } from './addresses.js';
import { type ConversationHost, refusal, ServedConversation } from './conversation.js';
import type { ServeOptions } from './options.js';

const DEFAULT_SETTLE_MS = 500;
const LONGEST_LEARNED_SETTLE_MS = 10_000;
const LONG_WAIT_FACTOR = 4;
/** An app's first call is slow, as it loads its client. Until a call has arrived, this many turns wait longer. */
const COLD_TURNS = 3;
const MOST_STRAYS_SHOWN = 3;
/** How many finished conversations to keep, so that a long run does not keep every world in memory. */
const MOST_KEPT = 200;

/** The conversations of a run, and which of them each request belongs to. */
export class Conversations implements ConversationHost {
  readonly clock: Clock;
  private usualSettleMs: number;
  private coldTurnsLeft = COLD_TURNS;
  private readonly byNumber = new Map<number, ServedConversation>();
  private readonly listeners = new Set<{ number: number; listener(): Promise<void> }>();
  private readonly strays: string[] = [];
  private strayCount = 0;
  private count = 0;
  private latest = new ServedConversation(this);

  constructor(private readonly options: ServeOptions) {
    this.clock = options.clock ?? systemClock;
    this.usualSettleMs = options.settleMs ?? DEFAULT_SETTLE_MS;
    this.latest.isClosed = true;
  }

  get settleMs(): number {
    return this.coldTurnsLeft >= 0 ? this.longWaitMs : this.usualSettleMs;
  }

  private get longWaitMs(): number {
    return Math.max(this.usualSettleMs, Math.min(LONG_WAIT_FACTOR * this.usualSettleMs, LONGEST_LEARNED_SETTLE_MS));
  }

  open(): { number: number; conversation: ServedConversation } {
    const conversation = new ServedConversation(this);
    this.byNumber.set(++this.count, conversation);
    for (const [number, old] of this.byNumber) {
      if (this.byNumber.size > MOST_KEPT && old.isClosed) this.byNumber.delete(number);
      else break;
    }
    return { number: this.count, conversation };
  }

  /** Points the shared addresses at the conversation, and lets open sockets catch up with its world. */
  async activate(conversation: ServedConversation): Promise<void> {
    this.latest = conversation;
    if (conversation.isInTurn) this.coldTurnsLeft--;
    const concerned = [...this.listeners].filter(
      ({ number }) => number === SHARED || this.byNumber.get(number) === conversation,
    );
    await Promise.all(concerned.map(({ listener }) => listener()));
  }

  inTurn(): ServedConversation[] {
    return [...this.byNumber.values()].filter((conversation) => conversation.isInTurn);
  }

  /** Undefined if the request cannot be attributed to one conversation. */
  find(number: number): ServedConversation | undefined {
    if (number !== SHARED) return this.byNumber.get(number);
    const waiting = this.inTurn();
    if (waiting.length <= 1) return waiting[0] ?? this.latest;
    const why = 'the app used the addresses in its environment while several cases were playing';
    const fault = new TargetError('bad_reply', `${why}; use context.endpoints, or leave out max_sessions`);
    for (const conversation of waiting) conversation.fail(fault);
    return undefined;
  }

  access(number: number): WorldAccess {
    const find = (): ServedConversation | undefined => this.find(number);
    return {
      get world() {
        return find()?.world;
      },
      run: async (call: ExecutedCall): Promise<CallOutcome> => {
        const conversation = find();
        if (conversation !== undefined) return conversation.run(call);
        if (number !== SHARED) this.sawStrayCall(`${call.name} when its case was over`);
        return refusal('This call belongs to no conversation.');
      },
      beforeTurn: (listener: () => Promise<void>): (() => void) => {
        const entry = { number, listener };
        this.listeners.add(entry);
        return (): void => void this.listeners.delete(entry);
      },
    };
  }

  /** Waits longer for late calls after the last case, since there is no next case to confuse them with. */
  async waitForLateCalls(signal?: AbortSignal): Promise<void> {
    if (this.longWaitMs > 0) await this.clock.sleep(this.longWaitMs, signal).catch(() => {});
  }

  /** An app that was late once may be later still the next time. */
  sawLateWork(afterMs: number): void {
    this.usualSettleMs = Math.max(this.usualSettleMs, Math.min(2 * afterMs, LONGEST_LEARNED_SETTLE_MS));
  }

  sawStrayCall(description: string): void {
    if (this.strayCount++ < MOST_STRAYS_SHOWN) this.strays.push(description);
  }

  sawCall(call: ExecutedCall, outcome: CallOutcome): void {
    this.coldTurnsLeft = -1;
    this.options.onCall?.(call, outcome);
  }

  /** Why the run cannot pass: calls that belong to no case. */
  doubts(): string[] {
    if (this.strayCount === 0) return [];
    const more = this.strayCount > MOST_STRAYS_SHOWN ? `, and ${this.strayCount - MOST_STRAYS_SHOWN} more` : '';
    return [`the app made calls that belong to no case: ${this.strays.join(', ')}${more}; raise --serve-settle`];
  }
}
