import { InputError, messageOf, TargetError } from '@rehearse/core';
import { httpRequest } from '../http/client.js';
import type { HttpResponse } from '../http/response.js';

/** Rehearse applies its own time-out, so the SDK's is set to the longest delay that a timer allows. */
export const NO_SDK_TIMEOUT_MS: number = 2 ** 31 - 1;

type Fetch = typeof globalThis.fetch;
type Send = (url: Parameters<Fetch>[0], init: RequestInit) => Promise<HttpResponse>;

/**
 * Lets an SDK make one request, and returns the raw response. Replies and failures are read from that response, because
 * the SDKs skip stream lines that they cannot parse, hide how a stream ended, and drop the retry headers.
 */
async function sentBy(call: (send: Send) => Promise<unknown>, signal: AbortSignal | undefined): Promise<HttpResponse> {
  let sent: Promise<HttpResponse> | undefined;
  try {
    await call((url, init) => {
      sent = httpRequest(String(url), { headers: headersOf(init), body: String(init.body), signal });
      return sent;
    });
  } catch (error) {
    if (sent === undefined) throw new TargetError('bad_request', messageOf(error), { cause: error });
  }
  if (sent === undefined) throw new TargetError('bad_request', 'the SDK sent no request');
  return sent;
}

/** For an SDK that takes a `fetch` for each request, and reads the body of its response. */
export function responseTo(
  call: (fetch: Fetch) => Promise<unknown>,
  signal: AbortSignal | undefined,
): Promise<HttpResponse> {
  return sentBy((send) => call(async (url, init = {}) => standardResponse(await send(url, init))), signal);
}

/**
 * For the OpenAI and Anthropic SDKs, whose clients are costly to make. The client has `clientFetch`, and `call` passes
 * these options to its request and ends in `asResponse()`.
 */
export function rawResponseTo(
  call: (options: { fetchOptions: object }) => Promise<Response>,
  signal: AbortSignal | undefined,
): Promise<HttpResponse> {
  return sentBy((send) => call({ fetchOptions: { send } }), signal);
}

export const clientFetch: Fetch = async (url, init) =>
  standardResponse(await (init as { send: Send }).send(url, init ?? {}));

/** Drops the SDKs' headers that describe this machine's system and runtime. */
function headersOf({ headers }: RequestInit): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const [name, value] of headers instanceof Headers ? headers : new Headers(headers)) {
    if (!name.startsWith('x-stainless-')) kept[name] = value;
  }
  return kept;
}

/** Its body is read only if the SDK asks for it. */
function standardResponse(response: HttpResponse): Response {
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    controller.enqueue(Buffer.from(await response.text()));
    controller.close();
  };
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), {
    status: response.status,
    headers: { 'content-type': response.contentType },
  });
}

export async function importPeer<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    if (!/Cannot find (package|module)/.test(messageOf(error))) throw error;
    throw new InputError(`this target needs the package ${name}; install it with "npm install ${name}"`);
  }
}
