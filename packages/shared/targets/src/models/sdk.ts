import { InputError, messageOf, TargetError } from '@rehearse/core';
import { httpRequest } from '../http/client.js';
import type { HttpResponse } from '../http/response.js';

/** The time-out is ours to apply; this is the longest that a timer takes. */
export const NO_SDK_TIMEOUT_MS: number = 2 ** 31 - 1;

/**
 * Has an SDK make one request through the `fetch` that it is handed, and gives the response to that request. Replies
 * and failures are read from it and not from the SDK, because the SDKs skip stream lines that they cannot parse, hide
 * how a stream ended, and drop the headers that say when to retry.
 */
export async function responseTo(
  call: (fetch: typeof globalThis.fetch) => Promise<unknown>,
  signal: AbortSignal | undefined,
): Promise<HttpResponse> {
  let sent: Promise<HttpResponse> | undefined;
  try {
    await call(async (url, init = {}) => {
      sent = httpRequest(String(url), { headers: headersOf(init), body: String(init.body), signal });
      return standardResponse(await sent);
    });
  } catch (error) {
    if (sent === undefined) throw new TargetError('bad_request', messageOf(error), { cause: error });
  }
  if (sent === undefined) throw new TargetError('bad_request', 'the SDK sent no request');
  return sent;
}

/** The SDKs' notes on this machine's system and runtime are left out. */
function headersOf({ headers }: RequestInit): Record<string, string> {
  const all = headers instanceof Headers ? headers : new Headers(headers);
  return Object.fromEntries([...all].filter(([name]) => !name.startsWith('x-stainless-')));
}

/** Its body is read only if the SDK asks for it. */
function standardResponse(response: HttpResponse): Response {
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    controller.enqueue(Buffer.from(await response.text()));
    controller.close();
  };
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), {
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
