import {
  type JsonObject,
  type Message,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type Target,
  TargetError,
} from '@rehearse/core';
import { withSystemPrompt } from '../chat-shape.js';
import { readEvents } from '../http/events.js';
import { failureIn } from '../http/failures.js';
import { brokenCallReply, replyOf } from '../replies/reply.js';
import { DEFAULT_RETRIES, Retrier } from '../resilience/retrier.js';
import { nameOf, type Settings } from '../settings.js';
import { priced } from '../usage.js';
import { excerpt, objectOf } from '../values.js';
import { endpointOf, explain, PROVIDERS } from './catalogue.js';
import type { Endpoint, ModelTurn, Prompt, Provider, ProviderName } from './provider.js';
import { ToolNames } from './tool-names.js';

interface Received {
  turn: ModelTurn;
  firstTokenMs?: number;
  /** The text's length and the time, after each streamed piece. */
  growth: { length: number; ms: number }[];
  latencyMs: number;
}

export async function createModelTarget(name: ProviderName, model: string, settings: Settings): Promise<Target> {
  const endpoint = endpointOf(name, model, settings);
  const { connect } = await PROVIDERS[name].load();
  const session = new ModelSession(name, await connect(endpoint, settings), endpoint, settings);
  return {
    name: nameOf(settings),
    capabilities: { managesTimeouts: true, maxSessions: settings.max_sessions },
    open: async (): Promise<Session> => session,
  };
}

/** A model keeps no state, so one session serves every conversation. */
class ModelSession implements Session {
  private readonly retrier: Retrier;
  private takesSchemas = true;

  constructor(
    private readonly name: ProviderName,
    private readonly provider: Provider,
    private readonly endpoint: Endpoint,
    private readonly settings: Settings,
  ) {
    this.retrier = new Retrier(settings.retries ?? DEFAULT_RETRIES, settings.clock);
  }

  send(request: Request, options?: SendOptions): Promise<Reply> {
    const names = ToolNames.of(request);
    const messages = withSystemPrompt(request.messages, this.settings.system).map((each) => this.forWire(each, names));
    const ask = (schema?: JsonObject): Promise<Reply> =>
      this.retrier.run((signal) => this.attempt({ messages, tools: names.tools, schema }, names, signal), options);
    if (request.response_schema === undefined || !this.takesSchemas) return ask();
    return ask(request.response_schema).catch(async (error: unknown) => {
      if (!(error instanceof TargetError) || error.kind !== 'bad_request') throw error;
      // Many servers lack structured output. If the request succeeds without the schema, this is one of them.
      const reply = await ask();
      this.takesSchemas = false;
      return reply;
    });
  }

  private forWire(message: Message, names: ToolNames): Message {
    if (message.role === 'system' || message.role === 'user') return message;
    const { from, state } = objectOf(message.provider_state);
    return {
      ...message,
      name: message.name && names.sent(message.name),
      tool_calls: message.tool_calls?.map((call) => ({ ...call, name: names.sent(call.name) })),
      // After a failover, the history holds signatures that mean nothing to this model.
      provider_state: from === nameOf(this.settings) ? state : undefined,
    };
  }

  private async attempt(prompt: Prompt, names: ToolNames, signal?: AbortSignal): Promise<Reply> {
    try {
      const { turn, firstTokenMs, growth, latencyMs } = await this.receive(prompt, signal);
      await this.provider.review?.(prompt, turn, signal);
      // A prompt always uses tokens, so zeros mean that the server does not report usage.
      const isCounted = Boolean(turn.usage?.input_tokens || turn.usage?.output_tokens);
      turn.usage = isCounted ? priced(turn.usage, this.settings.prices) : undefined;
      const reply = replyOf(turn, names, this.provider.argumentsAs);
      reply.provider = this.name;
      reply.latency_ms = latencyMs;
      if (firstTokenMs !== undefined) reply.first_token_ms = firstTokenMs;
      // The user hears only the text that remains after reasoning and calls are removed.
      const start = reply.text.trim() === '' ? -1 : turn.text.lastIndexOf(reply.text.trim());
      const firstWords = start === -1 ? undefined : growth.find(({ length }) => length > start);
      if (firstWords !== undefined) reply.first_words_ms = firstWords.ms;
      if (turn.executed !== undefined) reply.executed = turn.executed;
      if (turn.state !== undefined) reply.provider_state = { from: nameOf(this.settings), state: turn.state };
      return reply;
    } catch (error) {
      if (!(error instanceof TargetError)) throw error;
      const broken = brokenCallReply(error);
      if (broken === undefined) throw explain(error, this.name, this.endpoint, this.settings);
      return { ...broken, provider: this.name };
    }
  }

  private async receive(prompt: Prompt, signal?: AbortSignal): Promise<Received> {
    const { clock, stream } = this.settings;
    const started = clock.now();
    const response = await this.provider.send(prompt, signal);
    const reader = this.provider.createReader();
    const { turn } = reader;
    let firstTokenMs: number | undefined;
    const growth: Received['growth'] = [];
    let last: unknown;
    const add = (event: unknown): void => {
      const failure = failureIn(event);
      if (failure !== undefined) throw failure;
      reader.add(event);
      last = event;
      if (!stream || !turn.hasBegun) return;
      const ms = clock.now() - started;
      firstTokenMs ??= ms;
      if (turn.text.length > (growth.at(-1)?.length ?? 0)) growth.push({ length: turn.text.length, ms });
    };
    if (stream || /event-stream|ndjson/.test(response.contentType)) await readEvents(response, add);
    else add(await response.json());

    if (turn.ending !== undefined) return { turn, firstTokenMs, growth, latencyMs: clock.now() - started };
    if (stream) throw new TargetError('outage', `the stream stopped before its end; the last event: ${excerpt(last)}`);
    throw new TargetError('bad_reply', `the reply holds no finished answer: ${excerpt(last)}`);
  }
}
