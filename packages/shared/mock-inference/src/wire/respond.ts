import { isObject, isSecretField, type JsonObject, MASK, messageOf } from '@rehearse/core';
import type { Decision, Engine, ReceivedRequest, Refusal } from '../engine.js';
import type { MockRequest, WireFormat } from '../script.js';
import { anthropic } from './anthropic.js';
import { type Dialect, InvalidRequest } from './dialect.js';
import { GEMINI_PATH, gemini } from './gemini.js';
import { ollama, ollamaGenerate } from './ollama.js';
import { openai } from './openai.js';
import { openaiResponses } from './openai-responses.js';
import { SIDE_ROUTES } from './side-routes.js';

export interface WireRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body: string;
  signal?: AbortSignal;
  /** The provider's name, if the URL gives one. */
  provider?: string;
}

export interface WireResponse {
  status: number;
  headers: Record<string, string>;
  chunks: string[];
}

const ROUTES: readonly [path: RegExp, format: WireFormat, dialect: Dialect][] = [
  [/\/chat\/completions$/, 'openai', openai],
  [/\/responses$/, 'openai', openaiResponses],
  [/\/api\/chat$/, 'ollama', ollama],
  [/\/api\/generate$/, 'ollama', ollamaGenerate],
  // The Vercel AI SDK expects the `/v1` in the variable that Anthropic's own client wants without it.
  [/\/messages$/, 'anthropic', anthropic],
  [GEMINI_PATH, 'gemini', gemini],
];
const STREAM_ERROR: Refusal = {
  kind: 'server_error',
  status: 500,
  message: 'The server had an error while it answered (injected fault).',
};

export function json(body: unknown, status: number = 200, headers: Record<string, string> = {}): WireResponse {
  return {
    status,
    headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
    chunks: [JSON.stringify(body)],
  };
}

/** Resolves to undefined when the connection should be dropped. */
export async function respond(engine: Engine, wire: WireRequest): Promise<WireResponse | undefined> {
  const route = wire.method === 'POST' ? ROUTES.find(([path]) => path.test(wire.url.pathname)) : undefined;
  if (route === undefined) return respondToSideRoute(engine, wire);
  const [, format, dialect] = route;
  const headers = Object.entries(wire.headers).map(([name, value]) => [name, isSecretField(name) ? MASK : value]);
  const request: ReceivedRequest = {
    provider: wire.provider ?? format,
    model: '',
    messages: [],
    tools: [],
    stream: false,
    user: '',
    headers: Object.fromEntries(headers),
  };
  try {
    request.body = parseBody(wire.body);
    Object.assign(request, dialect.parse(request.body, wire.url, engine.stored));
    if (request.messages.length === 0) throw new InvalidRequest('there must be at least one message');
  } catch (error) {
    const refusal = engine.reject(request, messageOf(error));
    engine.keep(request);
    return refuse(dialect, refusal);
  }
  request.user = request.messages.findLast((message) => message.role === 'user')?.content ?? '';
  const decision = await engine.decide(request, { signal: wire.signal });
  if (decision.type === 'answer') dialect.store?.(decision.answer, request, engine.stored);
  return render(dialect, decision, request, wire.url);
}

function parseBody(text: string): JsonObject {
  if (text.trim() === '') throw new InvalidRequest('missing request body');
  const body: unknown = JSON.parse(text);
  if (!isObject(body)) throw new InvalidRequest('the body must be a JSON object');
  return body;
}

function refuse(dialect: Dialect, refusal: Refusal): WireResponse {
  const { status, retryAfterMs } = refusal;
  if (retryAfterMs === undefined) return json(dialect.error(refusal), status);
  const hints = { 'retry-after': String(Math.ceil(retryAfterMs / 1000)), 'retry-after-ms': String(retryAfterMs) };
  return json(dialect.error(refusal), status, hints);
}

function firstHalf<T extends string | string[]>(whole: T): T {
  return whole.slice(0, Math.ceil(whole.length / 2)) as T;
}

function render(dialect: Dialect, decision: Decision, request: MockRequest, url: URL): WireResponse | undefined {
  if (decision.type === 'disconnect') return undefined;
  if (decision.type === 'refuse') return refuse(dialect, decision.refusal);
  const { answer, ending } = decision;
  const refusal = dialect.refuses?.(answer);
  if (refusal !== undefined) return refuse(dialect, refusal);
  if (!request.stream) {
    const whole = json(ending === 'stream_error' ? dialect.error(STREAM_ERROR) : dialect.reply(answer, request));
    return ending === 'cut_stream' ? { ...whole, chunks: whole.chunks.map(firstHalf) } : whole;
  }
  const stream = dialect.stream(answer, request, url);
  const failure = ending === 'stream_error' ? [dialect.errorFrame(dialect.error(STREAM_ERROR))] : [];
  const chunks =
    ending === undefined ? [...stream.frames, ...stream.ending] : [...firstHalf(stream.frames), ...failure];
  return { status: 200, headers: { 'content-type': stream.contentType }, chunks };
}

function respondToSideRoute(engine: Engine, { method, url, body, provider = 'unknown' }: WireRequest): WireResponse {
  const path = url.pathname;
  const refuseWith = (message: string, status: number): WireResponse => {
    if (method === 'POST') {
      const request: ReceivedRequest = { provider, model: '', messages: [], tools: [], stream: false, user: '' };
      engine.reject(request, message);
      engine.keep(request);
    }
    return json({ error: { message } }, status);
  };
  if (path === '/' && method !== 'POST') return json({ status: 'ok' });
  const [pattern, answer] = SIDE_ROUTES.find(([candidate]) => candidate.test(path)) ?? [];
  if (pattern === undefined || answer === undefined) {
    const routes =
      '/v1/chat/completions, /v1/responses, /api/chat, /v1/messages and /v1beta/models/MODEL:generateContent';
    return refuseWith(`The mock has no ${method} ${path}. It answers a POST to ${routes}.`, 404);
  }
  try {
    const model = decodeURIComponent(pattern.exec(path)?.[1] ?? '');
    const { models } = engine.script;
    if (model !== '' && models?.includes(model) === false) {
      return refuse(openai, { kind: 'missing_model', status: 404, message: `model '${model}' not found` });
    }
    return json(answer({ body: body === '' ? {} : parseBody(body), model, models: models ?? ['mock'] }));
  } catch (error) {
    return refuseWith(messageOf(error), 400);
  }
}
