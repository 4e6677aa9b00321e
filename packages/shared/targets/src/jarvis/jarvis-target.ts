import {
  InputError,
  type JsonObject,
  type Message,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type SessionOptions,
  type Target,
  TargetError,
  withTimeout,
} from '@rehearse/core';
import { httpRequest } from '../http/client.js';
import { DEFAULT_RETRIES, Retrier } from '../resilience/retrier.js';
import { headersOf, keyOf, MissingKeyError, nameOf, parseHttpUrl, requireSecret, type Settings } from '../settings.js';
import { objectOf, textOf } from '../values.js';
import { readJarvisReply, toolOutput, validationResult, withListsRead } from './replies.js';

type Call = (route: string, body: JsonObject, signal?: AbortSignal) => Promise<unknown>;

const END_TIMEOUT_MS = 5000;

export function createJarvisTarget(address: string, settings: Settings): Target {
  const root = parseHttpUrl(address, settings).href.replace(/\/*(api\/v0\/*)?$/, '/api/v0');
  const extra = headersOf(settings);
  const headers = { 'x-api-key': extra['x-api-key'] ?? credentialsOf(settings), ...extra };
  const call: Call = async (route, body, signal) =>
    (await httpRequest(root + route, { headers, body: JSON.stringify(body), signal }).catch(explain)).json();
  const retrier = new Retrier(settings.retries ?? DEFAULT_RETRIES, settings.clock);
  return {
    name: nameOf(settings),
    capabilities: { managesTimeouts: true, maxSessions: settings.max_sessions },
    open: async ({ conversationId }: SessionOptions): Promise<Session> =>
      new JarvisSession(conversationId, call, retrier, settings),
  };
}

/** The CC_ names are those of Jarvis's own test lane. */
function credentialsOf(settings: Settings): string {
  const whole = keyOf(settings, ['JARVIS_API_KEY']);
  if (whole?.includes(':')) {
    settings.onSecret(whole.slice(whole.indexOf(':') + 1));
    return whole;
  }
  const id = settings.env.JARVIS_NODE_ID?.trim() || settings.env.CC_NODE_ID?.trim();
  const variable = ['JARVIS_NODE_KEY', 'CC_NODE_KEY'].find((name) => settings.env[name]?.trim());
  const key = whole ?? (variable && requireSecret(settings, variable));
  if (id && key) return `${id}:${key}`;
  throw new MissingKeyError(
    `${nameOf(settings)} needs a node's credentials: ` +
      'set JARVIS_NODE_ID and JARVIS_NODE_KEY (or CC_NODE_ID and CC_NODE_KEY)',
  );
}

function explain(error: unknown): never {
  if (!(error instanceof TargetError)) throw error;
  if (error.kind === 'auth') error.message = `Jarvis refused the node's id and key: ${error.message}`;
  if (error.status === 404) throw new InputError(`there is no Jarvis command center at that address: ${error.message}`);
  throw error;
}

/** Jarvis keeps the history itself, so only what is new in each request is sent. */
class JarvisSession implements Session {
  private isStarted = false;
  private openQuestion: JsonObject | undefined;

  constructor(
    private readonly id: string,
    private readonly call: Call,
    private readonly retrier: Retrier,
    private readonly settings: Settings,
  ) {}

  async send(request: Request, options?: SendOptions): Promise<Reply> {
    const [route, body] = this.nextStep(request.messages);
    const retried = this.isStarted ? undefined : await this.start(request, options);
    const { clock } = this.settings;
    const started = clock.now();
    // Never retried: the server may already have added the turn to its history, or acted on it.
    const answer = await withTimeout(
      (signal) => this.call(route, { ...body, conversation_id: this.id }, signal),
      options,
    );
    const reply = withListsRead(readJarvisReply(answer), request.tools ?? []);
    this.openQuestion = reply.validation && objectOf(objectOf(answer).validation_request);
    return { ...reply, retried, latency_ms: clock.now() - started };
  }

  /** Older servers have no such route, and a conversation expires by itself. */
  async close(): Promise<void> {
    if (!this.isStarted) return;
    const end = (signal: AbortSignal): Promise<unknown> =>
      this.call('/conversation/end', { conversation_id: this.id }, signal);
    await withTimeout(end, { timeoutMs: END_TIMEOUT_MS }).catch(() => {});
  }

  private async start({ tools = [], context = {} }: Request, options?: SendOptions): Promise<string[] | undefined> {
    const body = {
      conversation_id: this.id,
      client_tools: tools,
      available_commands: context.available_commands ?? [],
      node_context: { ...objectOf(context.node_context), ...nodeContextOf(context) },
      skip_warmup_inference: true,
      ...this.settings.extra_body,
    };
    const { retried } = await this.retrier.run(async (signal) => {
      const { status } = objectOf(await this.call('/conversation/start', body, signal));
      if (status !== 'success')
        throw new TargetError('bad_reply', `Jarvis did not start the conversation (status ${status})`);
      return {};
    }, options);
    this.isStarted = true;
    return retried;
  }

  private nextStep(messages: readonly Message[]): [route: string, body: JsonObject] {
    const fresh = messages.slice(messages.findLastIndex((message) => message.role === 'assistant') + 1);
    const last = fresh.findLast((message) => message.role !== 'system');
    if (last === undefined) throw new TargetError('bad_request', 'the request has nothing new to say to Jarvis');
    if (!this.isStarted && fresh.length < messages.length) {
      throw new TargetError(
        'bad_request',
        'Jarvis keeps its own history, so it cannot join a conversation that has begun',
      );
    }
    if (last.role === 'tool') {
      const results = fresh.filter((message) => message.role === 'tool');
      const tool_results = results.map(({ tool_call_id, content }) => ({ tool_call_id, output: toolOutput(content) }));
      return ['/voice/command/continue', { tool_results }];
    }
    if (this.openQuestion === undefined) return ['/voice/command', { voice_command: last.content }];
    return ['/voice/command/continue', { tool_results: [validationResult(this.openQuestion, last.content)] }];
  }
}

function nodeContextOf({ ha_context: agents, timezone }: JsonObject): JsonObject {
  return { ...(agents !== undefined && { agents }), ...(textOf(timezone) && { timezone }) };
}
