import { messageOf, type Reply, systemClock, TargetError, type TargetErrorKind } from '@rehearse/core';
import { type Call, type Decision, Engine, type Refusal } from './engine.js';
import type { MockRequest, Script, ScriptedReply } from './script.js';
import { respond, type WireRequest, type WireResponse } from './wire/respond.js';

export { clientEnv } from './client-env.js';
export type { WireRequest, WireResponse };

export interface RelayOptions extends Pick<Script, 'faults' | 'seed'> {
  /** Gets the reply. A rejection reaches the client as its provider's error. */
  ask(request: MockRequest): Promise<Reply>;
  /** With the seed, it decides which requests meet a fault. */
  take?: string;
}

/** Serves every provider's wire format, taking replies from a function instead of a script. */
export interface Relay {
  /** Resolves to undefined when the connection should be dropped. */
  respond(request: WireRequest): Promise<WireResponse | undefined>;
  /** Why requests were not valid. */
  readonly problems: ReadonlySet<string>;
}

const REFUSALS: Partial<Record<TargetErrorKind, Pick<Refusal, 'kind' | 'status'>>> = {
  rate_limit: { kind: 'rate_limit', status: 429 },
  quota: { kind: 'quota', status: 429 },
  auth: { kind: 'auth', status: 401 },
  missing_model: { kind: 'missing_model', status: 404 },
  outage: { kind: 'server_error', status: 503 },
  timeout: { kind: 'server_error', status: 504 },
};

/** Any other fault is a 400, which clients do not retry. */
function refusalOf(error: unknown): Refusal {
  const known = error instanceof TargetError ? error : undefined;
  const refusal = (known && REFUSALS[known.kind]) ?? { kind: 'bad_request', status: 400 };
  return { ...refusal, message: messageOf(error), retryAfterMs: known?.retryAfterMs };
}

class RelayEngine extends Engine {
  private readonly refusals = new WeakMap<MockRequest, Refusal>();

  constructor(private readonly relay: RelayOptions) {
    super({ clock: systemClock, keepRequests: 0 });
    this.load({ faults: relay.faults, seed: relay.seed, rules: [{ reply: (request) => this.fetch(request) }] });
  }

  override async decide(request: MockRequest, call: Call = {}): Promise<Decision> {
    const decision = await super.decide(request, { ...call, take: this.relay.take });
    const refusal = this.refusals.get(request);
    return refusal === undefined ? decision : { type: 'refuse', refusal };
  }

  private async fetch(request: MockRequest): Promise<ScriptedReply> {
    try {
      const { text, tool_calls, usage } = await this.relay.ask(request);
      const calls = tool_calls.map((call) => ({
        name: call.name,
        arguments: call.malformed === undefined ? call.arguments : (call.raw_arguments ?? '{'),
      }));
      return { text, tool_calls: calls, usage };
    } catch (error) {
      this.refusals.set(request, refusalOf(error));
      return {};
    }
  }
}

export function createRelay(options: RelayOptions): Relay {
  const engine = new RelayEngine(options);
  return { respond: (request: WireRequest) => respond(engine, request), problems: engine.problems };
}
