import {
  InputError,
  type Reply,
  type Request,
  round,
  type SendOptions,
  type Session,
  type SessionOptions,
  type Target,
  TargetError,
  type Usage,
} from '@rehearse/core';
import { UnansweredError } from '../usage.js';

export interface BudgetLimits {
  /** Input and output together. */
  maxTokens?: number;
  /** In the currency of the targets' prices. */
  maxCost?: number;
}

export interface Budget {
  /** The same target, which refuses further requests once the cap is reached. Requests under way still finish. */
  wrap(target: Target): Target;
}

/** A cap shared by every target that it wraps. The run also ends if a target does not report its spending. */
export function createBudget(limits: BudgetLimits): Budget {
  if ([limits.maxTokens, limits.maxCost].some((limit) => limit !== undefined && !(limit >= 0))) {
    throw new InputError('a cap on tokens or cost must be a number, 0 or more');
  }
  if (limits.maxTokens === undefined && limits.maxCost === undefined) return { wrap: (target) => target };
  const cap = new SpendingCap(limits);
  return {
    wrap: (target: Target): Target => ({
      name: target.name,
      capabilities: target.capabilities,
      open: async (options: SessionOptions) => capped(await target.open(options), target.name, cap),
      close: target.close?.bind(target),
    }),
  };
}

function capped(session: Session, name: string, cap: SpendingCap): Session {
  return {
    devices: session.devices,
    close: session.close?.bind(session),
    async send(request: Request, options?: SendOptions): Promise<Reply> {
      cap.assertNotReached();
      const reply = await session.send(request, options).catch((error: unknown) => {
        if (error instanceof UnansweredError && error.usage !== undefined) cap.charge(error.usage, name);
        throw error;
      });
      // A server that rejects the model's call reports no usage for it, though it does for every other reply.
      const isRejectedCall = reply.usage === undefined && reply.tool_calls.some((call) => call.malformed);
      if (!isRejectedCall) cap.charge(reply.usage, name);
      return reply;
    },
  };
}

/** Counts tokens and cost against the limits. */
export class SpendingCap {
  private tokens = 0;
  private cost = 0;
  private uncountable: string | undefined;

  constructor(private readonly limits: BudgetLimits) {}

  assertNotReached(): void {
    const { maxTokens = Number.POSITIVE_INFINITY, maxCost = Number.POSITIVE_INFINITY } = this.limits;
    if (this.uncountable !== undefined) throw new TargetError('budget', `the cap cannot be kept: ${this.uncountable}`);
    if (this.tokens >= maxTokens) {
      throw new TargetError('budget', `the cap of ${maxTokens} tokens was reached (${this.tokens} used)`);
    }
    if (this.cost >= maxCost) {
      throw new TargetError('budget', `the cost cap of ${maxCost} was reached (${round(this.cost, 6)} spent)`);
    }
  }

  count(usage: Usage | undefined): void {
    this.tokens += (usage?.input_tokens ?? 0) + (usage?.output_tokens ?? 0);
    this.cost += usage?.cost ?? 0;
  }

  /** Counts one reply of the target `name`, and throws if it does not say what it spent. */
  charge(usage: Usage | undefined, name: string): void {
    this.count(usage);
    if (usage === undefined) this.uncountable = `${name} reports no token usage`;
    else if (usage.cost === undefined && this.limits.maxCost !== undefined) {
      this.uncountable = `${name} has no prices; give it prices: { input, output }, for a million tokens`;
    } else return;
    this.assertNotReached();
  }
}
