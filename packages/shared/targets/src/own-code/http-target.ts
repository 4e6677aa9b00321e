import { randomUUID } from 'node:crypto';
import {
  isObject,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type Target,
  TargetError,
} from '@rehearse/core';
import { httpRequest } from '../http/client.js';
import type { HttpResponse } from '../http/response.js';
import { Retrier } from '../resilience/retrier.js';
import { headersOf, keyOf, nameOf, parseHttpUrl, type Settings } from '../settings.js';
import { parseJson } from '../values.js';
import { protocolRequest, readProtocolReply } from './protocol.js';

export function createHttpTarget(settings: Settings): Target {
  const url = parseHttpUrl(settings.target, settings);
  const key = keyOf(settings);
  const headers = { ...(key && { authorization: `Bearer ${key}` }), ...headersOf(settings) };
  // No retries unless asked: this is the user's own app, and a second try would hide its crashes.
  const retrier = new Retrier(settings.retries ?? 0, settings.clock);

  const attempt = async (body: string, signal?: AbortSignal): Promise<Reply> => {
    const response = await httpRequest(url, { headers, body, signal, isApp: true }).catch(rethrowForEndpoint);
    return readProtocolReply(await replyIn(response), settings);
  };
  return {
    name: nameOf(settings),
    capabilities: { managesTimeouts: true, maxSessions: settings.max_sessions },
    open: async ({ conversationId }): Promise<Session> => ({
      send(request: Request, options?: SendOptions): Promise<Reply> {
        const body = JSON.stringify({ id: randomUUID(), ...protocolRequest(request, conversationId, settings) });
        return retrier.run((signal) => attempt(body, signal), options);
      },
    }),
  };
}

/** Plain text is a bare string, but only when the server calls it that: an HTML page or broken JSON is not an answer. */
async function replyIn(response: HttpResponse): Promise<unknown> {
  if (!response.contentType.startsWith('text/plain')) return response.json();
  const text = await response.text();
  if (text.includes('\uFFFD'))
    throw new TargetError('bad_reply', 'the reply is not in the charset that it names, or UTF-8');
  const value = parseJson(text);
  if (isObject(value) || typeof value === 'string') return value;
  return /^\s*($|[{[<])/.test(text) ? response.json() : text;
}

/** An app may answer 403 to a single request, so that does not stop the run. */
function rethrowForEndpoint(error: unknown): never {
  if (!(error instanceof TargetError) || error.status !== 403) throw error;
  throw new TargetError('bad_request', error.message, { status: error.status });
}
