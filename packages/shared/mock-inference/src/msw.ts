import { type HttpHandler, HttpResponse, http } from 'msw';
import { engineOf, type MockModel } from './model.js';
import { respond } from './wire/respond.js';

const OFFICIAL_ADDRESSES: Record<string, string[]> = {
  openai: ['https://api.openai.com'],
  ollama: ['http://127.0.0.1:11434', 'http://localhost:11434'],
  anthropic: ['https://api.anthropic.com'],
  gemini: ['https://generativelanguage.googleapis.com'],
};

export interface HandlerOptions {
  /** Further addresses to answer at, by the provider's name: `{ openrouter: 'https://openrouter.ai' }`. */
  providers?: Record<string, string>;
}

/**
 * Handlers for the providers' own addresses. Create SDK clients after `server.listen()`, or they keep the real fetch.
 */
export function mockHandlers(model: MockModel, options: HandlerOptions = {}): HttpHandler[] {
  const engine = engineOf(model);
  const addresses = [
    ...Object.entries(options.providers ?? {}),
    ...Object.entries(OFFICIAL_ADDRESSES).flatMap(([provider, urls]) => urls.map((url) => [provider, url] as const)),
  ];
  return addresses.map(([provider, address]) =>
    http.all(`${address.replace(/\/+$/, '')}/*`, async ({ request }): Promise<Response> => {
      const { method, signal } = request;
      const wire = {
        method,
        signal,
        provider,
        url: new URL(request.url),
        headers: Object.fromEntries(request.headers),
      };
      const answer = await respond(engine, { ...wire, body: await request.text() }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      return answer
        ? new HttpResponse(streamOf(answer.chunks), { status: answer.status, headers: answer.headers })
        : HttpResponse.error();
    }),
  );
}

function streamOf(chunks: readonly string[]): ReadableStream<Uint8Array> {
  return new ReadableStream({
    start(controller: ReadableStreamDefaultController<Uint8Array>): void {
      for (const chunk of chunks) controller.enqueue(new TextEncoder().encode(chunk));
      controller.close();
    },
  });
}
