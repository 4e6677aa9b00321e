import { randomUUID } from 'node:crypto';
import {
  InputError,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type Target,
  TargetError,
} from '@rehearse/core';
import { protocolRequest } from '../own-code/protocol.js';
import { Retrier } from '../resilience/retrier.js';
import { headersOf, keyOf, nameOf, parseHttpUrl, type Settings } from '../settings.js';
import { objectOf } from '../values.js';
import type { Channel } from './channel.js';
import { HttpChannel } from './http-channel.js';
import { sendsOnlyText } from './own-session.js';
import { ReplyReader } from './reply-reader.js';
import type { StartedApp } from './started-app.js';
import { createBodyWriter, fill, placeholdersIn } from './template.js';

/** An app behind an HTTP route or a WebSocket. */
export async function createAppTarget(settings: Settings): Promise<Target> {
  const address = settings.target.trim();
  const isSocket = address.startsWith('ws');
  const httpUrl = parseHttpUrl(address.replace(/^ws/, 'http'), settings);
  const key = keyOf(settings);
  const headers: Record<string, string> = { ...(key && { authorization: `Bearer ${key}` }), ...headersOf(settings) };
  placeholdersIn([address, ...Object.values(headers)].join(' '), settings);
  assertSettingsApply(settings);
  const writeBody = createBodyWriter(settings);
  const OwnChannel = isSocket ? (await import('./socket-channel.js')).SocketChannel : HttpChannel;
  // No retries unless asked: this is the user's own app, and a second try would hide its crashes.
  const retrier = new Retrier(isSocket ? 0 : (settings.retries ?? 0), settings.clock);
  const app = await startApp(httpUrl, headers, settings);

  const open = (conversationId: string): Session => {
    const reader = new ReplyReader(settings);
    const channel: Channel = new OwnChannel(settings, reader);
    return {
      close: channel.close?.bind(channel),
      async send(request: Request, options?: SendOptions): Promise<Reply> {
        const values = { id: randomUUID(), ...protocolRequest(request, conversationId, settings) };
        const message = {
          url: new URL(fill(address, values, encodeURIComponent)),
          headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, fill(value, values)])),
          body: writeBody(values),
        };
        const attempt = async (signal: AbortSignal): Promise<Reply> => {
          const received = await channel.exchange(message, signal);
          const reply = reader.read(received, objectOf(request.context?.endpoints).mcp_url !== undefined);
          return { ...reply, latency_ms: received.latencyMs };
        };
        return retrier.run(attempt, options).catch(async (error: unknown) => {
          const isDropped = error instanceof TargetError && error.kind === 'outage' && error.status === undefined;
          throw (isDropped && (await app?.crash())) || error;
        });
      },
    };
  };
  return {
    name: nameOf(settings),
    capabilities: { managesTimeouts: true, maxSessions: settings.max_sessions },
    async open({ conversationId }): Promise<Session> {
      await app?.ensureRunning();
      return open(conversationId);
    },
    close: app && ((): Promise<void> => app.close()),
  };
}

function assertSettingsApply(settings: Settings): void {
  const refuse = (key: string, why: string): never => {
    throw new InputError(`${key} has no effect on ${nameOf(settings)}, ${why}`);
  };
  if (settings.system !== undefined && sendsOnlyText(settings.body)) refuse('system', 'whose body has no {{messages}}');
  for (const key of ['health', 'start_timeout_ms'] as const) {
    if (settings[key] !== undefined && settings.start === undefined) refuse(key, 'which has no "start"');
  }
}

async function startApp(
  url: URL,
  headers: Record<string, string>,
  settings: Settings,
): Promise<StartedApp | undefined> {
  if (settings.start === undefined) return undefined;
  const app = new (await import('./started-app.js')).StartedApp(settings.start, url, headers, settings);
  await app.ensureRunning();
  return app;
}
