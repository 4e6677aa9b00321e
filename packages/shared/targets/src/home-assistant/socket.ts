import { isObject, type JsonObject, TargetError, tryParseObject, withTimeout } from '@rehearse/core';
import WebSocket from 'ws';
import { agentThrough, proxyFor } from '../http/proxy.js';
import { type Api, REQUEST_TIMEOUT_MS } from './api.js';

/** Home Assistant's WebSocket API, which reports every change as it happens. */
export class Socket {
  private lastId = 0;
  private readonly waiting = new Map<number, (message: JsonObject) => void>();
  private onChange: ((event: JsonObject) => void) | undefined;
  /** Listeners for other events, by the id of the command that subscribed to them. */
  private readonly listeners = new Map<number, (event: JsonObject) => void>();

  private constructor(private readonly socket: WebSocket) {}

  /** Returns undefined if the server, or a proxy in front of it, does not accept WebSockets. */
  static async connect(api: Api): Promise<Socket | undefined> {
    const url = new URL('api/websocket', api.base);
    url.protocol = url.protocol.replace('http', 'ws');
    const proxy = proxyFor(url);
    const agent = proxy && (await agentThrough(proxy, url));
    const raw = new WebSocket(url, { handshakeTimeout: REQUEST_TIMEOUT_MS, agent });
    const socket = new Socket(raw);
    return new Promise((resolve, reject) => {
      const silence = setTimeout(() => raw.terminate(), REQUEST_TIMEOUT_MS).unref();
      raw.on('error', () => resolve(undefined));
      raw.on('close', () => {
        resolve(undefined);
        for (const answer of socket.waiting.values())
          answer({ success: false, error: { message: 'the connection closed' } });
      });
      raw.on('message', (data) => {
        const message = tryParseObject(String(data)) ?? {};
        if (message.type === 'auth_required') raw.send(JSON.stringify({ type: 'auth', access_token: api.token }));
        else if (message.type === 'auth_invalid') reject(new TargetError('auth', 'Home Assistant refused the token'));
        else if (message.type === 'auth_ok') {
          clearTimeout(silence);
          resolve(socket);
        } else socket.receive(message);
      });
    });
  }

  async command(
    command: JsonObject,
    timeoutMs: number = REQUEST_TIMEOUT_MS,
    onEvent?: (event: JsonObject) => void,
  ): Promise<unknown> {
    const id = ++this.lastId;
    if (onEvent) this.listeners.set(id, onEvent);
    const answer = await withTimeout(
      () =>
        new Promise<JsonObject>((resolve) => {
          this.waiting.set(id, resolve);
          this.socket.send(JSON.stringify({ ...command, id }), (error) => error && resolve({ success: false, error }));
        }),
      { timeoutMs },
    ).finally(() => this.waiting.delete(id));
    if (answer.success !== false) return answer.result;
    throw new TargetError(
      'outage',
      `${command.type} failed: ${isObject(answer.error) ? answer.error.message : 'no cause given'}`,
    );
  }

  async subscribe(eventType: string, onEvent: (event: JsonObject) => void): Promise<void> {
    this.onChange = onEvent;
    await this.command({ type: 'subscribe_events', event_type: eventType });
  }

  close(): void {
    this.socket.terminate();
  }

  private receive(message: JsonObject): void {
    const id = Number(message.id);
    if (message.type === 'event' && isObject(message.event)) (this.listeners.get(id) ?? this.onChange)?.(message.event);
    else this.waiting.get(id)?.(message);
  }
}
