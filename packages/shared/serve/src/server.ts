import { once } from 'node:events';
import type { Server } from 'node:http';
import { type Session, type SessionOptions, type Target, TargetError, type Tool, type World } from '@rehearse/core';
import { clientEnv } from '@rehearse/mock-inference/relay';
import { Addresses, SHARED } from './addresses.js';
import { SECRETS_REMEDY } from './conversation.js';
import { Conversations } from './conversations.js';
import { listen } from './http.js';
import { ModelLink } from './model-link.js';
import type { ServeOptions } from './options.js';
import { Router } from './router.js';
import { servedSession } from './session.js';

export interface AppServer {
  /** The variables that point an app here. They lead to whichever conversation is under way. */
  readonly env: Record<string, string>;
  /** The same target, with the calls that arrive here listed in its replies under `executed`. */
  wrap(app: Target): Target;
  /** Shows a world to an app that is starting. A call to it is not run, and raises a doubt. */
  preview(tools: readonly Tool[] | undefined, world: World | undefined): Promise<void>;
  /** Serves a world with no conversation, until the server is closed. */
  hold(tools: readonly Tool[] | undefined, world: World): Promise<void>;
  /** Waits for any last calls from the apps, before they are closed. */
  waitForLateCalls(signal?: AbortSignal): Promise<void>;
  /** Stops listening, and returns any reasons why the run cannot pass. Close the apps first. */
  close(): Promise<string[]>;
}

export async function startAppServer(options: ServeOptions): Promise<AppServer> {
  const addresses = new Addresses(options);
  const conversations = new Conversations(options);
  const router = new Router(options, addresses, conversations);
  const { server, url } = await listen(router, options.port ?? 0);
  return new RunningServer(options, { addresses, conversations, router, server, url });
}

interface Parts {
  addresses: Addresses;
  conversations: Conversations;
  router: Router;
  server: Server;
  url: string;
}

class RunningServer implements AppServer {
  readonly env: Record<string, string>;
  private hasPlayed = false;
  private apps = 0;

  constructor(
    private readonly options: ServeOptions,
    private readonly parts: Parts,
  ) {
    const endpoints = parts.addresses.endpoints(parts.url, SHARED);
    const own = Object.entries(endpoints).map(([name, value]) => [`REHEARSE_${name.toUpperCase()}`, value]);
    this.env = { ...(endpoints.model_url && clientEnv(endpoints.model_url)), ...Object.fromEntries(own) };
  }

  wrap(app: Target): Target {
    const served = this.options.tools || undefined;
    // Apps that share a model each have their own recording of it.
    const suffix = ++this.apps === 1 ? '' : ` app ${this.apps}`;
    return {
      name: app.name,
      capabilities: { ...app.capabilities, managesTimeouts: true, served },
      open: (options: SessionOptions): Promise<Session> => this.open(app, options, suffix),
      close: async (): Promise<void> => app.close?.(),
    };
  }

  async preview(tools: readonly Tool[] = [], world: World | undefined): Promise<void> {
    const { conversation } = this.parts.conversations.open();
    const model = this.linkFor({ conversationId: 'start', take: { key: 'start', trial: 0 } });
    Object.assign(conversation, { tools, world, model, isClosed: true });
    await this.parts.conversations.activate(conversation);
  }

  async hold(tools: readonly Tool[] | undefined, world: World): Promise<void> {
    const { conversation } = this.parts.conversations.open();
    conversation.mostCalls = Number.POSITIVE_INFINITY;
    conversation.beginTurn(tools, world);
    await this.parts.conversations.activate(conversation);
  }

  async waitForLateCalls(signal?: AbortSignal): Promise<void> {
    if (this.hasPlayed) await this.parts.conversations.waitForLateCalls(signal);
  }

  async close(): Promise<string[]> {
    const { server, router, conversations } = this.parts;
    if (server.listening) {
      router.close();
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
      if (this.hasPlayed) this.warnOfUnused();
    }
    return conversations.doubts();
  }

  private async open(app: Target, options: SessionOptions, suffix: string): Promise<Session> {
    const { addresses, conversations, url } = this.parts;
    const session = await app.open(options);
    const { number, conversation } = conversations.open();
    const take = options.take && { ...options.take, key: options.take.key + suffix };
    conversation.model = this.linkFor({ ...options, take });
    this.hasPlayed = true;
    return servedSession({
      session,
      managesTimeouts: app.capabilities.managesTimeouts === true,
      conversation,
      conversations,
      endpoints: addresses.endpoints(url, number),
      assertConnected: (): void => this.assertConnected(),
    });
  }

  private linkFor(session: SessionOptions): ModelLink | undefined {
    const { model, modelFaults } = this.options;
    return model && new ModelLink(model, session, modelFaults, this.parts.conversations.clock);
  }

  private get hasReachedWorld(): boolean {
    const { acceptedSecrets } = this.parts.router;
    return acceptedSecrets.has('mcp') || acceptedSecrets.has('token');
  }

  /** An app that is locked out does nothing, and would pass every case that asks for nothing. */
  private assertConnected(): void {
    const { wasRefused, acceptedSecrets } = this.parts.router;
    if (!wasRefused || (this.options.tools ? this.hasReachedWorld : acceptedSecrets.has('model'))) return;
    const why = 'the app came with a wrong token or address, and was turned away';
    throw new TargetError('bad_request', `${why}; ${SECRETS_REMEDY}`);
  }

  private warnOfUnused(): void {
    const { tools, model, onWarning } = this.options;
    const remedy = 'check that it takes its addresses from its environment or from context.endpoints';
    if (tools && !this.hasReachedWorld) onWarning?.({ message: 'the app never reached what --serve served', remedy });
    const { firstRejectedRequest } = this.parts.router;
    if (firstRejectedRequest !== undefined && this.hasReachedWorld) {
      const message = `${firstRejectedRequest} had a wrong token or address, so it was neither run nor judged`;
      onWarning?.({ message, remedy });
    }
    if (model && !this.parts.router.acceptedSecrets.has('model')) {
      onWarning?.({ message: 'the app never reached the model of --app-model', remedy });
    }
  }
}
