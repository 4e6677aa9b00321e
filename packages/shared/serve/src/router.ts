import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { messageOf, TargetError, truncate, type WorldAccess } from '@rehearse/core';
import type { Addresses, SecretKind } from './addresses.js';
import type { Conversations } from './conversations.js';
import { type Incoming, type Outgoing, outgoing, type Routes } from './http.js';
import type { ServeOptions } from './options.js';
import { Sockets } from './sockets.js';

const SECRET_PATH = /^\/(mcp|model)\/([^/]+)(\/.*)?$/;
const NOT_SIMULATED = 501;
const NOT_FOUND = outgoing(404, '404: Not Found');

/** Checks each request's secret, and hands it to MCP, the model or the domain's API. */
export class Router implements Routes {
  /** The kinds of secret that the app has presented correctly. */
  readonly acceptedSecrets = new Set<SecretKind>();
  /** Whether the app has presented a wrong secret. */
  wasRefused = false;
  /** The first request that could have acted, but was rejected for a wrong secret. */
  firstRejectedRequest?: string;
  private readonly sockets?: Sockets;

  constructor(
    private readonly options: ServeOptions,
    private readonly addresses: Addresses,
    private readonly conversations: Conversations,
  ) {
    this.sockets = options.api && new Sockets(options.api, this.authorize, this.onError);
  }

  async request(request: Incoming): Promise<Outgoing | undefined> {
    const { tools, api, model } = this.options;
    const [, kind, secret, rest = '/'] = SECRET_PATH.exec(request.url.pathname) ?? [];
    if (kind === 'mcp' && tools) return this.mcp(request, this.enter(kind, secret));
    if (kind === 'model' && model) return this.model(request, this.enter(kind, secret), rest);
    if (api === undefined || !request.url.pathname.startsWith('/api')) return NOT_FOUND;
    const token = /^Bearer +(.*)$/i.exec(request.headers.authorization ?? '')?.[1];
    const isAllowed = this.addresses.conversationOf('token', token) !== undefined;
    const body = isAllowed ? await request.body() : '';
    const response = await api.request({ method: request.method, url: request.url, token, body }, this.authorize);
    if (!isAllowed && response.status === NOT_SIMULATED) {
      // The path is left out, since a webhook's is its secret.
      this.failOpenTurns('the app used a route that needs no token, such as a webhook, which is not simulated');
    } else if (!isAllowed && request.method !== 'GET') {
      this.turnAway(`${request.method} ${truncate(request.url.pathname, 100)}`);
    }
    return outgoing(response.status, response.body);
  }

  readonly upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
    if (this.sockets && request.url?.startsWith('/api/')) this.sockets.upgrade(request, socket, head);
    else socket.on('error', () => {}).end('HTTP/1.1 404 Not Found\r\n\r\n');
  };

  /** A request that could not be handled may have been a call. */
  readonly onError = (error: unknown): void => {
    this.failOpenTurns(`a request of the app could not be handled: ${messageOf(error)}`);
  };

  close(): void {
    this.sockets?.close();
  }

  private failOpenTurns(why: string): void {
    for (const conversation of this.conversations.inTurn()) conversation.fail(new TargetError('bad_request', why));
  }

  private turnAway(request: string): void {
    this.firstRejectedRequest ??= request;
    for (const conversation of this.conversations.inTurn()) conversation.rejectedRequest ??= request;
  }

  private readonly authorize = (token: string | undefined): WorldAccess | undefined => {
    const number = this.enter('token', token);
    return number === undefined ? undefined : this.conversations.access(number);
  };

  private enter(kind: SecretKind, secret: string | undefined): number | undefined {
    const number = this.addresses.conversationOf(kind, secret);
    if (number === undefined) this.wasRefused = true;
    else this.acceptedSecrets.add(kind);
    return number;
  }

  private async mcp({ method, url, headers, body }: Incoming, number: number | undefined): Promise<Outgoing> {
    if (number === undefined) {
      if (method === 'POST') this.turnAway('a request to MCP');
      return NOT_FOUND;
    }
    const text = await body();
    const conversation = this.conversations.find(number);
    const answer = async (): Promise<Outgoing> => {
      const { serveMcp } = await import('./mcp.js');
      const request = new Request(url, { method, headers, body: method === 'POST' ? text : undefined });
      const tools = conversation?.tools ?? [];
      const response = await serveMcp(request, text, tools, this.conversations.access(number));
      return {
        status: response.status,
        headers: Object.fromEntries(response.headers),
        chunks: [await response.text()],
      };
    };
    // A client's pings must not keep a turn open.
    return conversation && text.includes('tools/call') ? conversation.work(answer) : answer();
  }

  private async model(request: Incoming, number: number | undefined, path: string): Promise<Outgoing | undefined> {
    if (number === undefined) return NOT_FOUND;
    const conversation = this.conversations.find(number);
    const link = conversation?.model;
    if (conversation === undefined || link === undefined) {
      return outgoing(400, { error: { message: 'No conversation is under way.' } });
    }
    const { method, headers, signal } = request;
    const url = new URL(`${request.url.origin}${path}${request.url.search}`);
    return conversation.work(async () => link.respond({ method, url, headers, signal, body: await request.body() }));
  }
}
