import {
  type Clock,
  InputError,
  messageOf,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type SessionOptions,
  type Target,
  TargetError,
  type TargetErrorKind,
  withTimeout,
} from '@rehearse/core';

/** One place in a chain: a target, or the reason why it is left out. */
export type Link = { provider: string; name: string } & ({ target: Target } | { leftOut: string });

export interface ProviderFailure {
  provider: string;
  kind: TargetErrorKind;
  message: string;
}

export class AllFailedError extends TargetError {
  constructor(
    readonly failures: readonly ProviderFailure[],
    leftOut: readonly string[],
    totalMs: number,
  ) {
    const causes = [...failures.map(describe), ...leftOut.map((reason) => `left out: ${reason}`)];
    super(kindOf(failures), `All providers failed: ${causes.join('; ')}`, { timings: { total_ms: totalMs } });
  }
}

function describe({ provider, message }: ProviderFailure): string {
  return message.startsWith(`${provider}:`) ? message : `${provider}: ${message}`;
}

/** The error kind for a chain. Bad keys and missing models stop the run only if every link failed that way. */
function kindOf(failures: readonly ProviderFailure[]): TargetErrorKind {
  const [first, ...rest] = failures.map((failure) => failure.kind);
  if (first === undefined) return 'auth';
  const isFatal = (kind: TargetErrorKind): boolean => kind === 'auth' || kind === 'missing_model';
  return rest.every((kind) => kind === first || (isFatal(kind) && isFatal(first))) ? first : 'outage';
}

/** Asks each link in turn, after that link's own retries, and stops at the first reply. */
export async function chainTarget(links: readonly Link[], clock: Clock): Promise<Target> {
  const targets = links.flatMap((link) => ('target' in link ? [link.target] : []));
  if (targets.some((target) => target.capabilities.executesTools)) {
    await closeLinks(links);
    throw new InputError(
      'a failover chain cannot hold a target that operates devices, since an action could happen twice',
    );
  }
  const maxSessions = Math.min(...targets.map((target) => target.capabilities.maxSessions ?? Number.POSITIVE_INFINITY));
  return {
    name: `failover(${links.map((link) => link.name).join(', ')})`,
    capabilities: { managesTimeouts: true, maxSessions: Number.isFinite(maxSessions) ? maxSessions : undefined },
    open: async (options: SessionOptions): Promise<Session> => new ChainSession(links, options, clock),
    close: (): Promise<void> => closeLinks(links),
  };
}

export async function closeLinks(links: readonly Link[]): Promise<void> {
  await Promise.all(links.map((link) => ('target' in link ? link.target.close?.() : undefined)));
}

class ChainSession implements Session {
  private readonly sessions = new Map<Target, Session>();

  constructor(
    private readonly links: readonly Link[],
    private readonly options: SessionOptions,
    private readonly clock: Clock,
  ) {}

  async send(request: Request, options: SendOptions = {}): Promise<Reply> {
    const started = this.clock.now();
    const failures: ProviderFailure[] = [];
    for (const [place, link] of this.links.entries()) {
      if (!('target' in link)) continue;
      try {
        const reply = await this.ask(link.target, request, options);
        if (place === 0) return { ...reply, provider: link.provider };
        const retried = [...failures.map(describe), ...(reply.retried ?? [])];
        return { ...reply, provider: `${link.provider}-failover`, retried: retried.length > 0 ? retried : undefined };
      } catch (error) {
        options.signal?.throwIfAborted();
        const kind = error instanceof TargetError ? error.kind : 'crash';
        if (kind === 'budget') throw error;
        failures.push({ provider: link.provider, kind, message: messageOf(error) });
      }
    }
    const leftOut = this.links.flatMap((link) => ('leftOut' in link ? [link.leftOut] : []));
    throw new AllFailedError(failures, leftOut, this.clock.now() - started);
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.values()].map((session) => session.close?.()));
  }

  private async ask(target: Target, request: Request, options: SendOptions): Promise<Reply> {
    const session = this.sessions.get(target) ?? (await withTimeout(() => target.open(this.options), options));
    this.sessions.set(target, session);
    if (target.capabilities.managesTimeouts) return session.send(request, options);
    return withTimeout((signal) => session.send(request, { ...options, signal }), options);
  }
}
