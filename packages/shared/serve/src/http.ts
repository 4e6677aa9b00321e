import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { InputError, messageOf } from '@rehearse/core';

const HOST = '127.0.0.1';
export const LARGEST_BODY_BYTES: number = 32 * 2 ** 20;

export interface Incoming {
  method: string;
  url: URL;
  headers: Record<string, string>;
  /** Read only once the request is known to be allowed. */
  body(): Promise<string>;
  /** The client has gone. */
  signal: AbortSignal;
}

export interface Outgoing {
  status: number;
  headers: Record<string, string>;
  chunks: string[];
}

export interface Routes {
  /** Resolve to undefined to drop the connection. */
  request(request: Incoming): Promise<Outgoing | undefined>;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  onError(error: unknown): void;
}

export function outgoing(status: number, body: unknown): Outgoing {
  const [type, text] = typeof body === 'string' ? ['text/plain', body] : ['application/json', JSON.stringify(body)];
  return { status, headers: { 'content-type': `${type}; charset=utf-8` }, chunks: [text] };
}

async function readBody(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= LARGEST_BODY_BYTES) chunks.push(chunk);
  }
  if (size > LARGEST_BODY_BYTES) throw new Error(`a request of the app is over ${LARGEST_BODY_BYTES / 2 ** 20} MiB`);
  return Buffer.concat(chunks).toString();
}

async function answer(routes: Routes, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const gone = new AbortController();
  response.once('close', () => response.writableEnded || gone.abort());
  let reply: Outgoing | undefined;
  try {
    reply = await routes.request({
      method: request.method ?? 'GET',
      url: new URL(`http://${HOST}${request.url}`),
      headers: request.headers as Record<string, string>,
      body: () => readBody(request),
      signal: gone.signal,
    });
  } catch (error) {
    if (!gone.signal.aborted) routes.onError(error);
    reply = outgoing(500, messageOf(error));
  }
  if (reply === undefined || response.destroyed) return void response.destroy();
  response.writeHead(reply.status, reply.headers);
  for (const chunk of reply.chunks.slice(0, -1)) response.write(chunk);
  response.end(reply.chunks.at(-1));
}

/** Listens on loopback only. */
export async function listen(routes: Routes, port: number): Promise<{ server: Server; url: string }> {
  const server = createServer((request, response) => void answer(routes, request, response));
  server.on('upgrade', routes.upgrade);
  // Clients reuse idle connections, and one that is closed just then would look like an outage.
  server.keepAliveTimeout = 120_000;
  try {
    await once(server.listen({ port, host: HOST }), 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const message = `cannot listen on ${HOST}:${port}: ${isTaken ? 'the port is in use' : messageOf(error)}`;
    throw new InputError({ message, remedy: 'choose another with --serve-port' });
  }
  return { server, url: `http://${HOST}:${(server.address() as AddressInfo).port}` };
}
