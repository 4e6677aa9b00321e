import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { InputError, messageOf } from '@rehearse/core';
import { renderServedPage } from '@rehearse/reporters';
import { z } from 'zod';
import type { ReviewSession } from './session.js';

const HOST = '127.0.0.1';
const LARGEST_BODY = 1024;
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

const rulingSchema = z.strictObject({ key: z.string(), ruling: z.enum(['right', 'wrong']).nullable() });

interface Answer {
  status: number;
  type?: string;
  body: Iterable<string>;
}

/** Serves the page on loopback, under a path that other sites and other users of the machine cannot guess. */
export async function serveReview(session: ReviewSession, port: number): Promise<{ url: string; close(): void }> {
  const root = `/${randomBytes(16).toString('hex')}/`;
  const server = createServer((request, response) => {
    answer(session, root, request)
      .catch((error: unknown) => refusal(error instanceof InputError ? 409 : 500, messageOf(error)))
      .then((made) => send(response, made))
      // The browser went away.
      .catch(() => response.destroy());
  });
  await once(server.listen(port, HOST), 'listening').catch((error: unknown) => {
    throw new InputError({
      message: `cannot listen on port ${port} (${messageOf(error)})`,
      remedy: 'choose another with --port',
    });
  });
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}${root}`,
    close: (): void => server.close().closeAllConnections(),
  };
}

function refusal(status: number, text: string): Answer {
  return { status, body: [text] };
}

function send(response: ServerResponse, { status, type = 'text/plain', body }: Answer): Promise<void> {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` });
  return pipeline(Readable.from(body), response);
}

async function answer(session: ReviewSession, root: string, request: IncomingMessage): Promise<Answer> {
  const { method, url = '', headers } = request;
  // Any port is allowed, since it may be forwarded. Any other host name is refused, to prevent DNS rebinding.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? ''))
    return refusal(403, 'This page is served only to localhost.');
  const route = url.startsWith(root) && `${method} ${url.slice(root.length).replace(/\?.*/, '')}`;

  if (route === 'GET ') {
    const { report, rows, ...served } = await session.current('all');
    return { status: 200, type: 'text/html', body: await renderServedPage(report, rows, served) };
  }
  if (route === 'GET verdict')
    return { status: 200, type: 'application/json', body: [JSON.stringify(await session.current('changed'))] };
  if (route !== 'POST rulings') return refusal(404, 'Open the address that "rehearse review" printed.');

  if (headers.origin !== `http://${headers.host}`) return refusal(403, 'Only the review page can write rulings.');
  const isSmall = Number(headers['content-length']) <= LARGEST_BODY;
  const { data } = rulingSchema.safeParse(isSmall && (await json(request).catch(() => undefined)));
  if (data === undefined) return refusal(400, 'This is not a ruling.');
  session.rule(data.key, data.ruling);
  return { status: 200, body: ['Saved.'] };
}
