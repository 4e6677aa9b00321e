import { once } from 'node:events';
import { TargetError } from '@rehearse/core';
import { WebSocket } from 'ws';
import { connectionFailure, httpFailure } from '../http/failures.js';
import { agentThrough, proxyFor } from '../http/proxy.js';
import { MAX_REPLY_BYTES, replyTooLarge } from '../limits.js';
import type { Settings } from '../settings.js';
import { excerpt, objectOf } from '../values.js';
import type { Channel, Outgoing } from './channel.js';
import { type Frame, frameOf, isFailure, isLast } from './frames.js';
import type { Received, ReplyReader } from './reply-reader.js';

/** With no end marker, a reply is over once the app has been quiet for this long. */
const QUIET_MS = 1000;
const NORMAL_CLOSE_CODES = [1000, 1005];

/** One WebSocket for each conversation. */
export class SocketChannel implements Channel {
  private socket: WebSocket | undefined;
  private onMessage: ((data: string) => void) | undefined;
  private lateFrame: Frame | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly reader: ReplyReader,
  ) {}

  async exchange(message: Outgoing, signal: AbortSignal): Promise<Received & { latencyMs: number }> {
    this.assertNothingCameLate();
    if (this.socket?.readyState !== WebSocket.OPEN) await this.connect(message, signal);
    const socket = this.socket as WebSocket;
    const frames = await this.collect(socket, message.body.text, signal);
    const isStream = frames.length > 1 || this.settings.text_path !== undefined;
    return { frames, isStream, latencyMs: frames.at(-1)?.ms ?? 0 };
  }

  async close(): Promise<void> {
    if (this.socket?.readyState === WebSocket.OPEN) await roundTrip(this.socket);
    this.socket?.close();
    setTimeout(() => this.socket?.terminate(), QUIET_MS).unref();
    this.assertNothingCameLate();
  }

  private assertNothingCameLate(): void {
    const late = this.lateFrame;
    this.lateFrame = undefined;
    if (late === undefined) return;
    const remedy = 'name the message that ends a reply with "until"';
    throw new TargetError('bad_reply', `the app went on after its reply had ended: ${excerpt(late.value)}; ${remedy}`);
  }

  private async connect({ url, headers }: Outgoing, signal: AbortSignal): Promise<void> {
    const proxy = proxyFor(url);
    const socket = new WebSocket(url, {
      headers,
      maxPayload: MAX_REPLY_BYTES,
      agent: proxy && (await agentThrough(proxy, url)),
    });
    this.socket = socket;
    await new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => socket.readyState === WebSocket.CONNECTING && socket.terminate());
      socket.once('open', resolve).on('error', (error) => reject(connectionFailure(error, url.origin)));
      socket.once('unexpected-response', (_request, { statusCode = 0, statusMessage = '', headers: given }) => {
        reject(httpFailure(statusCode, statusMessage, given, true));
        socket.terminate();
      });
    });
    // A greeting that the app sends on connecting is not part of the first reply.
    await roundTrip(socket);
    // Binary messages are audio, which is not judged.
    socket.on('message', (data, isBinary) => !isBinary && this.receive(String(data)));
  }

  private receive(data: string): void {
    if (this.onMessage !== undefined) this.onMessage(data);
    else if (this.matters(frameOf(data, 0))) this.lateFrame ??= frameOf(data, 0);
  }

  private matters(frame: Frame): boolean {
    const { tool_calls, executed } = objectOf(frame.value);
    return this.reader.hasWords(frame) || isFailure(frame) || [tool_calls ?? [], executed ?? []].flat().length > 0;
  }

  private collect(socket: WebSocket, request: string, signal: AbortSignal): Promise<Frame[]> {
    const { clock, until, text_path, body } = this.settings;
    // An app that speaks Rehearse's own protocol answers in one message.
    const isOneMessage = (until ?? text_path ?? body) === undefined;
    const started = clock.now();
    const frames: Frame[] = [];
    let size = 0;
    let quiet: NodeJS.Timeout | undefined;
    return new Promise((resolve, reject) => {
      const end = (failure?: unknown): void => {
        this.onMessage = undefined;
        clearTimeout(quiet);
        socket.off('close', onClose);
        signal.removeEventListener('abort', onAbort);
        if (failure === undefined) resolve(frames);
        else {
          socket.terminate();
          reject(failure);
        }
      };
      const onAbort = (): void => end(signal.reason);
      const onClose = (code: number): void => {
        const isWhole = until === undefined && frames.length > 0 && NORMAL_CLOSE_CODES.includes(code);
        end(isWhole ? undefined : new TargetError('outage', `the WebSocket closed (${code}) before the reply's end`));
      };
      this.onMessage = (data: string): void => {
        size += data.length;
        const frame = frameOf(data, clock.now() - started);
        frames.push(frame);
        if (size > MAX_REPLY_BYTES) end(replyTooLarge());
        else if (isOneMessage || isLast(frame, until)) end();
        else if (quiet !== undefined) quiet.refresh();
        else if (until === undefined && this.matters(frame)) quiet = setTimeout(() => setImmediate(end), QUIET_MS);
      };
      if (signal.aborted) return onAbort();
      if (socket.readyState !== WebSocket.OPEN) return onClose(1006);
      signal.addEventListener('abort', onAbort);
      socket.once('close', onClose).send(request);
    });
  }
}

/** Waits for a pong, which guarantees that everything the app sent earlier has arrived. */
async function roundTrip(socket: WebSocket): Promise<void> {
  socket.ping();
  await once(socket, 'pong', { signal: AbortSignal.timeout(QUIET_MS) }).catch(() => {});
}
