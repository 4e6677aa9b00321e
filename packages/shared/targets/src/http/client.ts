// Default imports, because msw intercepts by patching these objects.
import http, { type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { TargetError } from '@rehearse/core';
import { connectionFailure, httpFailure } from './failures.js';
import { agentThrough, proxyFor } from './proxy.js';
import { HttpResponse } from './response.js';

export interface HttpOptions {
  headers: Record<string, string>;
  /** POSTed. Without one, the request is a GET. */
  body?: string | Uint8Array;
  signal?: AbortSignal;
  /** The server is an app, not a model, so a 404 does not mean a missing model. */
  isApp?: boolean;
}

interface Route extends Pick<RequestOptions, 'protocol' | 'hostname' | 'port' | 'path' | 'auth'> {
  address: string;
  url: URL;
  proxy: URL | undefined;
}

const MAX_REDIRECTS = 3;
/** Below the five seconds after which many servers drop an idle connection. */
const POOL = { keepAlive: true, timeout: 4000 };
const agents = { plain: new http.Agent(POOL), secure: new https.Agent(POOL) };
let lastRoute: Route | undefined;

/** Uses `node:http`, for half the CPU of the built-in fetch. Anything but a 2xx answer is a `TargetError`. */
export async function httpRequest(address: string | URL, options: HttpOptions): Promise<HttpResponse> {
  let route = routeTo(String(address));
  for (let redirects = 0; ; redirects++) {
    const message = await send(route, options);
    const response = new HttpResponse(message);
    if (response.ok) return response;
    const body = await response.text();
    const { location } = message.headers;
    if (location === undefined || response.status >= 400) {
      throw httpFailure(response.status, body, message.headers, options.isApp);
    }

    const { url } = route;
    const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
    // Another origin must not get the keys, and the other redirects would turn the POST into a GET.
    if (next?.origin !== url.origin || response.status < 307 || redirects === MAX_REDIRECTS) {
      throw new TargetError('bad_request', `the server redirects to ${location}; give that address instead`, {
        status: response.status,
      });
    }
    route = routeTo(next.href);
  }
}

/** Caches the last parsed address, since a run sends nearly every request to the same one. */
function routeTo(address: string): Route {
  if (lastRoute?.address !== address) {
    const url = new URL(address);
    const { protocol, hostname, port, path, auth } = urlToHttpOptions(url);
    lastRoute = { address, url, proxy: proxyFor(url), protocol, hostname, port, path, auth };
  }
  return lastRoute;
}

async function send(
  { url, proxy, protocol, hostname, port, path, auth }: Route,
  { headers, body, signal }: HttpOptions,
): Promise<IncomingMessage> {
  const [transport, direct] = protocol === 'https:' ? [https, agents.secure] : [http, agents.plain];
  const agent = proxy === undefined ? direct : await agentThrough(proxy, url);
  const place = proxy === undefined ? url.origin : `${url.origin} through the proxy ${proxy.origin}`;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const allHeaders = {
      'content-type': 'application/json',
      'accept-encoding': 'gzip, br',
      ...headers,
      'content-length': Buffer.byteLength(body ?? ''),
    };
    const method = body === undefined ? 'GET' : 'POST';
    const request = transport.request(
      { protocol, hostname, port, path, auth, method, agent, headers: allHeaders },
      resolve,
    );
    const abort = (): void => void request.destroy(new Error('aborted'));
    signal?.addEventListener('abort', abort);
    request.on('close', () => signal?.removeEventListener('abort', abort));
    request.on('error', (error) => reject(signal?.aborted ? signal.reason : connectionFailure(error, place)));
    request.end(body);
  });
}
