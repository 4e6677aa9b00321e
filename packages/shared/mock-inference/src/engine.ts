import { type Clock, isObject, type Message, messageOf } from '@rehearse/core';
import { FaultInjector } from './faults.js';
import { type Answer, answerOf, RuleSet, withBrokenArguments } from './rules.js';
import type { Fault, FaultKind, MockRequest, Rule, Script } from './script.js';

export interface ReceivedRequest extends MockRequest {
  /** The rule that fitted. */
  rule?: string;
  fault?: FaultKind;
  /** Why the script had no reply, or the request was not valid. */
  problem?: string;
}

export interface Refusal {
  kind: 'rate_limit' | 'quota' | 'server_error' | 'auth' | 'bad_request' | 'missing_model';
  status: number;
  message: string;
  retryAfterMs?: number;
}

/** What to send, before it is converted to a provider's format. */
export type Decision =
  | { type: 'answer'; answer: Answer; ending?: 'cut_stream' | 'stream_error' }
  | { type: 'refuse'; refusal: Refusal }
  | { type: 'disconnect' };

export interface Call {
  signal?: AbortSignal;
  /** Tells apart conversations with the same words. */
  take?: string;
}

export interface EngineOptions {
  clock: Clock;
  keepRequests: number;
  onRequest?(request: ReceivedRequest): void;
}

function badRequest(message: string, status: number = 400): Refusal {
  return { kind: 'bad_request', status, message };
}

function refusalFor({ kind, status = 500, retry_after_ms = 1000 }: Fault): Refusal | undefined {
  if (kind === 'rate_limit')
    return { kind, status: 429, message: 'Rate limit reached (injected fault).', retryAfterMs: retry_after_ms };
  if (kind === 'quota')
    return { kind, status: 429, message: 'The quota is spent; check your plan and billing (injected fault).' };
  if (kind === 'auth') return { kind, status: 401, message: 'The API key is not valid (injected fault).' };
  return kind === 'server_error' ? { kind, status, message: 'The server had an error (injected fault).' } : undefined;
}

function untilAborted(signal?: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) => {
    if (signal?.aborted) reject(signal.reason);
    signal?.addEventListener('abort', () => reject(signal.reason), { once: true });
  });
}

/** Plays a script. Every way of serving it goes through `decide`. */
export class Engine {
  readonly requests: ReceivedRequest[] = [];
  /** Kept separately from `requests`, which may hold only the most recent ones. */
  readonly problems = new Set<string>();
  /** Earlier responses and their items, for the clients that refer to them by id. */
  readonly stored = new Map<string, Message[]>();
  rules = new RuleSet();
  faults = new FaultInjector(0);
  script: Script = {};

  constructor(private readonly options: EngineOptions) {}

  load(script: Script): void {
    this.script = script;
    this.requests.length = 0;
    this.problems.clear();
    this.stored.clear();
    this.rules = new RuleSet();
    this.faults = new FaultInjector(script.seed ?? 0);
    for (const rule of script.rules ?? []) this.rules.add(rule);
    for (const fault of script.faults ?? []) this.faults.add(fault);
  }

  keep(request: ReceivedRequest): void {
    if (this.requests.push(request) > this.options.keepRequests) this.requests.shift();
    this.options.onRequest?.(request);
  }

  /** Rejects a request, and records the problem for `verify`. */
  reject(request: ReceivedRequest, problem: string): Refusal {
    if (this.problems.size < 100) this.problems.add(problem);
    request.problem = problem;
    return badRequest(problem);
  }

  async decide(request: MockRequest, { signal, take = '' }: Call = {}): Promise<Decision> {
    if (this.script.models?.includes(request.model) === false && request.body !== undefined) {
      this.keep(request);
      return {
        type: 'refuse',
        refusal: { kind: 'missing_model', status: 404, message: `model '${request.model}' not found` },
      };
    }
    const match = this.rules.find(request);
    const mayCallTools =
      typeof match?.reply === 'function' ||
      (typeof match?.reply === 'object' && Boolean(match.reply.tool_calls?.length));
    const { delayMs, fault } = this.faults.strike(request, take, mayCallTools);
    const received: ReceivedRequest = { ...request, rule: match?.label, fault: fault?.kind };
    const unscripted = match ? undefined : this.reject(received, this.rules.explainUnscripted(request));
    if (fault === undefined || fault.kind === 'broken_arguments') match?.use();
    this.keep(received);

    if (delayMs > 0) await this.options.clock.sleep(delayMs, signal);
    if (fault?.kind === 'hang') return untilAborted(signal);
    if (fault?.kind === 'disconnect') return { type: 'disconnect' };
    const refusal = (fault && refusalFor(fault)) ?? unscripted;
    if (refusal !== undefined) return { type: 'refuse', refusal };
    try {
      return applyFault(await this.answer(match?.reply ?? '', request), fault);
    } catch (error) {
      return {
        type: 'refuse',
        refusal: this.reject(received, `The reply of ${match?.label} failed: ${messageOf(error)}`),
      };
    }
  }

  private async answer(reply: NonNullable<Rule['reply']>, request: MockRequest): Promise<Answer> {
    const given = typeof reply === 'function' ? await reply(request) : reply;
    if (typeof given !== 'string' && !isObject(given)) throw new TypeError(`it gave ${given}, and not text or a reply`);
    return answerOf(given, request);
  }
}

function applyFault(answer: Answer, fault: Fault | undefined): Decision {
  if (fault?.kind === 'cut_stream' || fault?.kind === 'stream_error')
    return { type: 'answer', answer, ending: fault.kind };
  return { type: 'answer', answer: fault?.kind === 'broken_arguments' ? withBrokenArguments(answer) : answer };
}
