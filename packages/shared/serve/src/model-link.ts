import {
  type Clock,
  type JsonObject,
  type Repair,
  type Reply,
  type SendOptions,
  type SessionOptions,
  type Target,
  TargetError,
  type Usage,
  withTimeout,
} from '@rehearse/core';
import type { MockRequest } from '@rehearse/mock-inference';
import { createRelay, type Relay, type WireRequest, type WireResponse } from '@rehearse/mock-inference/relay';
import type { ServeOptions } from './options.js';

/** Request fields that hold the conversation and its tools, which are passed on separately. */
const CONVERSATION_FIELDS = ['messages', 'input', 'instructions', 'system', 'contents', 'systemInstruction', 'tools'];
/** These change no answer, and many differ on every run. */
const BOOKKEEPING_FIELDS = [
  ...['stream', 'stream_options', 'store', 'include', 'metadata', 'user', 'keep_alive'],
  ...['previous_response_id', 'conversation', 'prompt_cache_key', 'safety_identifier'],
];
/** Faults that a successful retry clears. Any other fault counts, whatever the app does next. */
const TRANSIENT_FAULTS = ['rate_limit', 'outage', 'timeout'];
/** How OpenAI, Ollama and Gemini are asked for JSON with no schema. */
const JSON_MODE = /"type":"json_object"|"format":"json"|"responseMimeType":"application\/json"/;
const EMBEDDINGS = /\/(embeddings|embed)$|embedContents?$/i;

function settingsOf({ model, body = {} }: MockRequest): JsonObject {
  const isSetting = ([name, value]: [string, unknown]): boolean =>
    value !== null && !CONVERSATION_FIELDS.includes(name) && !BOOKKEEPING_FIELDS.includes(name);
  return { ...Object.fromEntries(Object.entries(body).filter(isSetting)), model };
}

/** Carries one conversation's requests from the app to its model, and adds up what they cost. */
export class ModelLink {
  limits: SendOptions = {};
  private readonly relay: Relay;
  private replies: Reply[] = [];
  private savedMs = 0;
  private fault?: unknown;
  /** Faults that no retry has cleared yet, by request. */
  private readonly unanswered = new Map<string, unknown>();

  constructor(
    private readonly model: Target,
    private readonly session: SessionOptions,
    faults: ServeOptions['modelFaults'],
    private readonly clock: Clock,
  ) {
    const take = session.take && `${session.take.key} ${session.take.trial}`;
    this.relay = createRelay({ ...faults, take, ask: (request) => this.ask(request) });
  }

  async respond(request: WireRequest): Promise<WireResponse | undefined> {
    if (!EMBEDDINGS.test(request.url.pathname)) return this.relay.respond(request);
    const message = "--app-model does not carry embeddings; give the app's embedding client an address of its own";
    this.fault ??= new TargetError('bad_request', message);
    const chunks = [JSON.stringify({ error: { message } })];
    return { status: 400, headers: { 'content-type': 'application/json' }, chunks };
  }

  /** An app may turn its model's failure into a polite reply, which must not be judged as its answer. */
  throwFault(): void {
    const [problem] = this.relay.problems;
    const [unanswered] = this.unanswered.values();
    const invalid = problem && new TargetError('bad_request', `the app's request to its model was refused: ${problem}`);
    const fault = this.fault ?? invalid ?? unanswered;
    if (fault !== undefined) throw fault;
  }

  /** Adds the model's activity since the last reply to the app's reply. A replay counts its recorded latency. */
  addTo(reply: Reply & { latency_ms: number }): Reply {
    const { replies, savedMs } = this;
    [this.replies, this.savedMs] = [[], 0];
    const later = (ms?: number): number | undefined => (ms === undefined ? undefined : ms + savedMs);
    const repairs: Repair[] = [...(reply.repairs ?? []), ...replies.flatMap((own) => own.repairs ?? [])];
    return {
      ...reply,
      usage: totalUsage(replies) ?? reply.usage,
      repairs,
      provider: replies.at(-1)?.provider ?? reply.provider,
      model: replies.at(-1)?.model ?? reply.model,
      latency_ms: reply.latency_ms + savedMs,
      first_token_ms: later(reply.first_token_ms),
      first_words_ms: later(reply.first_words_ms),
    };
  }

  private async ask(received: MockRequest): Promise<Reply> {
    const { messages, tools } = received;
    const context = settingsOf(received);
    const anyJson = JSON_MODE.test(JSON.stringify(context)) ? { type: 'object' } : undefined;
    const request = { messages, tools, context, response_schema: received.response_schema ?? anyJson };
    const key = JSON.stringify(messages);
    const started = this.clock.now();
    try {
      // A session for each request, so that a replay finds them in whatever order they come.
      const session = await this.model.open(this.session);
      const sent = this.model.capabilities.managesTimeouts
        ? session.send(request, this.limits)
        : withTimeout((signal) => session.send(request, { ...this.limits, signal }), this.limits);
      const reply = await sent.finally(() => session.close?.());
      this.savedMs += Math.max(0, (reply.latency_ms ?? 0) - (this.clock.now() - started));
      this.replies.push(reply);
      this.unanswered.delete(key);
      return reply;
    } catch (error) {
      if (error instanceof TargetError && TRANSIENT_FAULTS.includes(error.kind)) this.unanswered.set(key, error);
      else this.fault ??= error;
      throw error;
    }
  }
}

function totalUsage(replies: readonly Reply[]): Usage | undefined {
  const usages = replies.flatMap(({ usage }) => usage ?? []);
  if (usages.length === 0) return undefined;
  const sum = (key: keyof Usage): number => usages.reduce((total, usage) => total + (usage[key] ?? 0), 0);
  const cost = usages.some((usage) => usage.cost !== undefined) ? sum('cost') : undefined;
  return { input_tokens: sum('input_tokens'), output_tokens: sum('output_tokens'), cost };
}
