import {
  type CallOutcome,
  type Clock,
  type ExecutedCall,
  type SendOptions,
  TargetError,
  type Tool,
  truncate,
  type World,
} from '@rehearse/core';
import type { ModelLink } from './model-link.js';

/** More than a large house needs, one device at a time. */
const MOST_CALLS_IN_A_TURN = 1000;
const POLL_MS = 10;
/** The prefix of the id of each call that this server receives. */
export const SERVED_ID = 'served_';
export const SECRETS_REMEDY = 'give it the addresses and the token that are in its environment or in context.endpoints';

/** What a conversation needs of the server that it belongs to. */
export interface ConversationHost {
  readonly clock: Clock;
  /** How long the app must be quiet for a turn to end. */
  readonly settleMs: number;
  /** Called when the app was still active this long after its reply. */
  sawLateWork(afterMs: number): void;
  /** A call came when its conversation was over. */
  sawStrayCall(description: string): void;
  sawCall(call: ExecutedCall, outcome: CallOutcome): void;
}

export function refusal(error: string): CallOutcome {
  return { result: { success: false, error }, error };
}

/** One conversation as served to the app: its tools, its world, and the calls that it receives. */
export class ServedConversation {
  tools: readonly Tool[] = [];
  world?: World;
  model?: ModelLink;
  isClosed = false;
  /** A request in this turn that could have acted, but was rejected for a wrong token or address. */
  rejectedRequest?: string;
  mostCalls: number = MOST_CALLS_IN_A_TURN;
  private calls?: ExecutedCall[];
  private fault?: unknown;
  private queue: Promise<unknown> = Promise.resolve();
  private working = 0;
  private lastWork = 0;
  private repliedAt?: number;
  private callCount = 0;
  private words?: string;

  constructor(private readonly host: ConversationHost) {}

  get isInTurn(): boolean {
    return this.calls !== undefined;
  }

  beginTurn(tools: readonly Tool[] = [], world?: World, words?: string): void {
    this.throwFault();
    Object.assign(this, { tools, world, words, calls: [], repliedAt: undefined, rejectedRequest: undefined });
  }

  /** Waits until the app has been quiet for a while, and returns the calls of the turn. */
  async endTurn({ signal, timeoutMs = Number.POSITIVE_INFINITY }: SendOptions): Promise<ExecutedCall[]> {
    const { clock } = this.host;
    const repliedAt = clock.now();
    this.repliedAt = this.lastWork = repliedAt;
    try {
      for (let left = this.quietLeft(); left > 0; left = this.quietLeft()) {
        if ((this.working > 0 ? clock.now() : this.lastWork) - repliedAt > timeoutMs) {
          throw new TargetError('timeout', `the app was still at work ${timeoutMs} ms after its reply`);
        }
        await clock.sleep(left, signal);
      }
      if (this.rejectedRequest !== undefined && this.calls?.length === 0) {
        const why = `the app made no call but ${this.rejectedRequest}, which had a wrong token or address`;
        this.fail(new TargetError('bad_request', `${why}; ${SECRETS_REMEDY}`));
      }
      return this.calls ?? [];
    } finally {
      this.calls = undefined;
    }
  }

  /** Ends the case with no verdict. Only the first cause is reported. */
  fail(fault: unknown): void {
    this.fault ??= fault;
  }

  throwFault(): void {
    if (this.fault !== undefined) throw this.fault;
  }

  /** The turn does not end while this runs. */
  async work<Result>(run: () => Promise<Result>): Promise<Result> {
    if (this.repliedAt !== undefined) this.host.sawLateWork(this.host.clock.now() - this.lastWork);
    this.working++;
    try {
      return await run();
    } finally {
      this.working--;
      this.lastWork = this.host.clock.now();
    }
  }

  run(call: ExecutedCall): Promise<CallOutcome> {
    return this.work(() => {
      const outcome = this.queue.then(() => this.runNext({ id: `${SERVED_ID}${++this.callCount}`, ...call }));
      this.queue = outcome.catch((error: unknown) => this.fail(error));
      return outcome;
    });
  }

  private quietLeft(): number {
    return this.working > 0 ? POLL_MS : this.lastWork + this.host.settleMs - this.host.clock.now();
  }

  private async runNext(call: ExecutedCall): Promise<CallOutcome> {
    const { world, calls } = this;
    const shown = `${call.name} ${truncate(JSON.stringify(call.arguments), 200)}`;
    if (this.isClosed) {
      const when = this.words === undefined ? 'before the first case' : `after "${truncate(this.words, 60)}" was over`;
      this.host.sawStrayCall(`${shown} ${when}`);
      return refusal('No conversation is under way.');
    }
    if (world === undefined) return this.refuse(`the app called ${shown}, but this case serves no tools`);
    if ((calls?.length ?? 0) >= this.mostCalls) {
      return this.refuse(`the app made more than ${this.mostCalls} calls in one turn`);
    }
    // The call still runs, so that an unsafe one is flagged.
    if (calls === undefined) this.refuse(`the app called ${shown} after its turn had ended; raise --serve-settle`);
    const outcome = await world.call(call);
    calls?.push({ ...call, result: outcome.result, error: outcome.error });
    this.host.sawCall(call, outcome);
    return outcome;
  }

  private refuse(why: string): CallOutcome {
    this.fail(new TargetError('bad_reply', why));
    return refusal(why);
  }
}
