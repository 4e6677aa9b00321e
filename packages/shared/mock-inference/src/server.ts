import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '@rehearse/core';
import { clientEnv } from './client-env.js';
import { engineOf, type MockModel } from './model.js';
import { json, respond, type WireRequest, type WireResponse } from './wire/respond.js';

const LARGEST_BODY_MEBIBYTES = 32;
/** `/as/groq/v1/chat/completions` is a request to the provider `groq`. */
const NAMED_PROVIDER = /^\/as\/([^/]+)\//;
const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

export interface MockServerOptions {
  /** By default, any free port. */
  port?: number;
  /** By default, 127.0.0.1. */
  host?: string;
}

export interface MockServer {
  /** With no path. OpenAI's clients want `/v1` after it. */
  readonly url: string;
  /** The variables that point the SDKs and agent frameworks here, with dummy keys. */
  readonly env: Record<string, string>;
  close(): Promise<void>;
}

export async function startMockServer(model: MockModel, options: MockServerOptions = {}): Promise<MockServer> {
  const { port = 0, host = '127.0.0.1' } = options;
  engineOf(model);
  const server = createServer((request, response) => {
    serve(model, request, response).catch((error: unknown) =>
      send(response, json({ error: { message: messageOf(error) } }, 400)),
    );
  });
  // Clients reuse idle connections, and one that is closed just then would look like an outage.
  server.keepAliveTimeout = 120_000;
  try {
    await once(server.listen({ port, host, backlog: 4096 }), 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const message = `cannot listen on ${host}:${port}: ${isTaken ? 'the port is in use' : messageOf(error)}`;
    throw new InputError({ message, remedy: isTaken ? 'choose another, or 0 for any free one' : undefined });
  }
  const url = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  return {
    url,
    env: clientEnv(url),
    close: (): Promise<void> =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function serve(model: MockModel, request: IncomingMessage, response: ServerResponse): Promise<void> {
  allowLocalPages(request, response);
  if (request.method === 'OPTIONS') return void response.writeHead(204).end();
  const body = await readBody(request);
  if (body === undefined)
    return send(response, json({ error: { message: `The body is over ${LARGEST_BODY_MEBIBYTES} MiB.` } }, 413));
  const url = new URL(`http://mock${request.url}`);
  const gone = new AbortController();
  response.once('close', () => response.writableEnded || gone.abort());
  const wire: WireRequest = {
    method: request.method ?? 'GET',
    url,
    headers: request.headers as Record<string, string>,
    body,
    signal: gone.signal,
    provider: NAMED_PROVIDER.exec(url.pathname)?.[1],
  };
  send(response, url.pathname.startsWith('/_mock/') ? control(model, wire) : await respond(engineOf(model), wire));
}

/** So that an app under development can call the mock from the browser. */
function allowLocalPages({ headers }: IncomingMessage, response: ServerResponse): void {
  if (headers.origin === undefined || !LOCAL_ORIGIN.test(headers.origin)) return;
  response.setHeader('access-control-allow-origin', headers.origin);
  response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '*');
  response.setHeader('access-control-expose-headers', '*');
}

/** Resolves to undefined as soon as the body is too large, and discards the rest. */
function readBody(request: IncomingMessage): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > LARGEST_BODY_MEBIBYTES * 2 ** 20) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks).toString())).on('error', reject);
  });
}

function send(response: ServerResponse, answer: WireResponse | undefined): void {
  if (answer === undefined || response.destroyed) return void response.destroy();
  response.writeHead(answer.status, answer.headers);
  for (const chunk of answer.chunks.slice(0, -1)) response.write(chunk);
  response.end(answer.chunks.at(-1));
}

/** HTTP routes for controlling the mock from tests in other languages. */
function control(model: MockModel, { method, url, headers, body }: WireRequest): WireResponse {
  // Any page in the user's browser can reach a loopback port.
  if (headers.origin !== undefined)
    return json({ error: { message: 'The mock is not controlled from web pages.' } }, 403);
  const route = `${method} ${url.pathname}`;
  if (route === 'GET /_mock/requests') return json(model.requests);
  if (route === 'GET /_mock/verify') model.verify();
  else if (route === 'POST /_mock/reset') model.reset(body.trim() === '' ? undefined : JSON.parse(body));
  else if (route === 'POST /_mock/faults') model.inject(JSON.parse(body));
  else
    return json(
      { error: { message: 'Use GET /_mock/requests, GET /_mock/verify, POST /_mock/reset or POST /_mock/faults.' } },
      404,
    );
  return json({ status: 'ok' });
}
