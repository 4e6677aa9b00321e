import { isObject, TargetError, tryParseExactJson } from '@rehearse/core';
import { createParser } from 'eventsource-parser';
import { httpRequest } from '../http/client.js';
import { type HttpResponse, notJson } from '../http/response.js';
import { LineSplitter } from '../lines.js';
import type { Settings } from '../settings.js';
import type { Channel, Outgoing } from './channel.js';
import { type Frame, frameOf, isLast } from './frames.js';
import type { Received } from './reply-reader.js';

const JSON_LINES = /nd-?json|jsonl|json-?lines|stream\+json/;
const EVENTS = /^\s*(?:data|event|id|retry)?:/;
/** How long to keep reading an open connection after the reply has ended. */
const AFTER_END_MS = 500;

/** Text as it arrived, with the time since the request was sent. */
interface Chunk {
  text: string;
  ms: number;
}

export class HttpChannel implements Channel {
  /** Many apps keep their session in a cookie. */
  private readonly cookies = new Map<string, string>();

  constructor(private readonly settings: Settings) {}

  async exchange({ url, headers, body }: Outgoing, signal: AbortSignal): Promise<Received & { latencyMs: number }> {
    const { clock, until } = this.settings;
    const started = clock.now();
    const elapsed = (): number => clock.now() - started;
    const cookie = [headers.cookie, ...this.cookies.values()].filter(Boolean).join('; ');
    const all = { 'content-type': body.contentType, ...headers, ...(cookie && { cookie }) };
    const response = await httpRequest(url, { headers: all, body: body.text, signal, isApp: true }).catch(rethrow);
    for (const [pair = ''] of (response.headers['set-cookie'] ?? []).map((line) => line.split(';'))) {
      this.cookies.set(pair.split('=')[0] ?? '', pair);
    }
    const received = response.contentType.includes('event-stream')
      ? await readEvents(response, until, elapsed)
      : readBody(await chunksOf(response, elapsed), response.contentType);
    if (until !== undefined && !received.frames.some((frame) => isLast(frame, until))) {
      throw new TargetError('outage', `the reply stopped before its end, which is ${JSON.stringify(until)}`);
    }
    return { latencyMs: elapsed(), ...received };
  }
}

/** An app may answer 403 to a single request, so that does not stop the run. */
function rethrow(error: unknown): never {
  if (!(error instanceof TargetError) || error.status !== 403) throw error;
  throw new TargetError('bad_request', error.message, { status: error.status });
}

function eventParser(onFrame: (frame: Frame) => void, elapsed: () => number): (text: string) => void {
  return createParser({ onEvent: ({ data, event }) => onFrame(frameOf(data, elapsed(), event)) }).feed;
}

/**
 * Some servers keep the connection open after the reply, which then ends at `until` or `[DONE]`. A call or an error may
 * still follow that end, so reading goes on for a moment.
 */
async function readEvents(
  response: HttpResponse,
  until: Settings['until'],
  elapsed: () => number,
): Promise<Received & { latencyMs: number }> {
  const frames: Frame[] = [];
  let endedAt: number | undefined;
  let timer: NodeJS.Timeout | undefined;
  await new Promise<void>((resolve, reject) => {
    const feed = eventParser((frame) => {
      frames.push(frame);
      if (endedAt !== undefined || !isLast(frame, until ?? '[DONE]')) return;
      endedAt = frame.ms;
      // In a busy process, a timer fires before the data that arrived in time is read.
      timer = setTimeout(() => setImmediate(resolve), AFTER_END_MS);
    }, elapsed);
    response
      .read(feed)
      .then(() => feed('\n\n'))
      .then(resolve, (error: unknown) => (endedAt === undefined ? reject(error) : resolve()));
  });
  clearTimeout(timer);
  response.body.destroy();
  return { frames, isStream: true, latencyMs: endedAt ?? elapsed() };
}

async function chunksOf(response: HttpResponse, elapsed: () => number): Promise<Chunk[]> {
  const chunks: Chunk[] = [];
  await response.read((text) => chunks.push({ text, ms: elapsed() }));
  return chunks;
}

/** Detects the format from the body, since apps stream under any content type. HTML or broken JSON is an error. */
function readBody(chunks: readonly Chunk[], contentType: string): Received {
  const text = chunks.map((chunk) => chunk.text).join('');
  const isPlain = contentType.startsWith('text/plain');
  const whole = tryParseExactJson(text);
  const isDocument = whole !== undefined && (!isPlain || isObject(whole) || typeof whole === 'string');
  if (isDocument && !JSON_LINES.test(contentType)) return { frames: [{ value: whole, ms: 0 }], isStream: false };

  const frames: Frame[] = [];
  if (EVENTS.test(text) && /^data:/m.test(text)) {
    let now = 0;
    const feed = eventParser(
      (frame) => frames.push(frame),
      () => now,
    );
    for (const chunk of chunks) {
      now = chunk.ms;
      feed(chunk.text);
    }
    feed('\n\n');
    return { frames, isStream: true };
  }
  if (/^\s*\{/.test(text) || JSON_LINES.test(contentType)) return { frames: jsonLines(chunks), isStream: true };
  if (!isPlain || /^\s*($|[[<])/.test(text)) throw notJson(text);
  if (text.includes('\uFFFD'))
    throw new TargetError('bad_reply', 'the reply is not in the charset that it names, or UTF-8');
  const firstWords = chunks.find((chunk) => /[\p{L}\p{N}]/u.test(chunk.text));
  return { frames: [{ value: text, ms: firstWords?.ms ?? 0 }], isStream: chunks.length > 1 };
}

function jsonLines(chunks: readonly Chunk[]): Frame[] {
  const lines = new LineSplitter();
  const timed = chunks.flatMap(({ text, ms }) => lines.push(text).map((line) => ({ line, ms })));
  timed.push(...lines.flush().map((line) => ({ line, ms: chunks.at(-1)?.ms ?? 0 })));
  return timed
    .filter(({ line }) => line.trim() !== '')
    .map(({ line, ms }) => {
      const value = line.trim() === '[DONE]' ? line : tryParseExactJson(line);
      if (value === undefined) throw notJson(line);
      return { value, ms };
    });
}
