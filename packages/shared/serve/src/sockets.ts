import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { ApiSocket, Authorize, WorldApi } from '@rehearse/core';
import { type WebSocket, WebSocketServer } from 'ws';
import { LARGEST_BODY_BYTES } from './http.js';

/** Some clients only read when they send, and so do not answer a ping in time. */
const LONGEST_FLUSH_MS = 250;

function flush(socket: WebSocket): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      socket.off('pong', done);
      resolve();
    };
    const timer = setTimeout(done, LONGEST_FLUSH_MS);
    socket.on('pong', done).ping(undefined, undefined, (error) => error && done());
  });
}

/** The WebSockets of a domain's API. */
export class Sockets {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: LARGEST_BODY_BYTES });

  constructor(
    private readonly api: WorldApi,
    private readonly authorize: Authorize,
    private readonly onError: (error: unknown) => void,
  ) {}

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    this.server.handleUpgrade(request, stream, head, (socket) => {
      const ours: ApiSocket = {
        send: (message: unknown): void => socket.send(JSON.stringify(message)),
        flush: (): Promise<void> => flush(socket),
        close: (): void => socket.close(),
      };
      const connection = this.api.connect(ours, this.authorize);
      let queue = Promise.resolve();
      socket.on('message', (data) => {
        queue = queue.then(() => connection.receive(data.toString())).catch(this.onError);
      });
      socket.on('close', () => void queue.then(connection.closed)).on('error', this.onError);
    });
  }

  close(): void {
    for (const socket of this.server.clients) socket.terminate();
  }
}
