import { type Case, type Domain, InputError, messageOf, type Target, TargetError } from '@rehearse/core';
import type { AppServer, ServeOptions } from '@rehearse/serve';
import { MODEL_SCHEMES } from '@rehearse/targets';
import type { Settings } from '../settings.js';
import { type ChosenTarget, chooseTargets, isTarget, schemesOf } from '../target-choices.js';
import { openWorld } from './open-world.js';
import { startServer } from './server.js';

/** Schemes that cannot be served: they have no tool loop of their own, or they act on a real house. */
const NOT_APPS = ['reference', ...MODEL_SCHEMES, 'home-assistant'];

export function isApp(chosen: ChosenTarget): boolean {
  return isTarget(chosen.choice) || schemesOf(chosen).some((scheme) => !NOT_APPS.includes(scheme));
}

/** Whether Rehearse starts the app's process, and so can set its environment variables. */
function isStarted(chosen: ChosenTarget): boolean {
  const hasStart = typeof chosen.choice === 'object' && 'start' in chosen.choice;
  return hasStart || schemesOf(chosen).some((scheme) => scheme === 'module' || scheme === 'exec');
}

async function readFaults(file: string): Promise<ServeOptions['modelFaults']> {
  const [{ parseOrThrow, readDocument }, { scriptSchema }] = await Promise.all([
    import('@rehearse/corpus'),
    import('@rehearse/mock-inference'),
  ]);
  const { faults, seed, rules, models } = parseOrThrow(scriptSchema, readDocument(file));
  if (faults?.length && rules === undefined && models === undefined) return { faults, seed };
  throw new InputError({ file, message: '--app-faults takes a script with "faults", and no "rules" or "models"' });
}

/** The apps of a run under `--serve` or `--app-model`, and the server that they call. */
export class Apps {
  private readonly started: Target[] = [];

  private constructor(
    private readonly settings: Settings,
    private readonly server: AppServer,
  ) {}

  /**
   * Checks that some target is an app. For `--serve` this only warns, since a shared config may set it for every run.
   */
  static checkTargets(settings: Settings): void {
    if (chooseTargets(settings).some(isApp)) return;
    const remedy = 'name your app with --target';
    if (settings.appModel !== undefined) throw new InputError({ message: '--app-model needs an app to serve', remedy });
    settings.onWarning?.({ message: '--serve has no effect, as no target runs its own loop', remedy });
  }

  static async start(
    settings: Settings,
    domains: ReadonlyMap<string, Domain>,
    cases: readonly Case[],
    options: Pick<ServeOptions, 'model' | 'onSecret'>,
  ): Promise<Apps> {
    const used = [...new Set(cases.map(({ domain }) => domains.get(domain) as Domain))];
    const modelFaults = settings.appFaults === undefined ? undefined : await readFaults(settings.appFaults);
    const first = settings.serve ? cases.find(({ skip }) => skip === undefined) : undefined;
    // Many apps read their tools or their house once, as they start.
    const { tools, world } = first ? await openWorld(domains.get(first.domain) as Domain, first, settings) : {};
    const server = await startServer(settings, used, { ...options, modelFaults, tools: settings.serve });
    await server.preview(tools, world);
    return new Apps(settings, server);
  }

  /** The variables for a process that is started. */
  get env(): Settings['env'] {
    return { ...this.settings.env, ...this.server.env };
  }

  /** Wraps the app as a served target, and registers it to be closed. */
  add(app: Target, chosen: ChosenTarget): Target {
    // A target object passed in by the caller is closed by the caller.
    if (app !== chosen.choice) this.started.push(app);
    const { name, capabilities, open } = this.server.wrap(app);
    // An app whose addresses are fixed for the whole run can only have one conversation at a time.
    const hasFixedAddresses = isStarted(chosen) || this.settings.servePort !== undefined;
    const maxSessions = app.capabilities.maxSessions ?? (hasFixedAddresses ? 1 : undefined);
    return { name, capabilities: { ...capabilities, maxSessions }, open };
  }

  /**
   * Rejects if an app did something that must fail the run. The server closes last, to receive the apps' final calls.
   */
  async close(): Promise<void> {
    await this.server.waitForLateCalls(this.settings.signal);
    const ends = await Promise.allSettled(this.started.map(async (app) => app.close?.()));
    const faults = ends.flatMap((end) => (end.status === 'rejected' ? messageOf(end.reason) : []));
    const doubts = [...(await this.server.close()), ...faults];
    if (doubts.length > 0) throw new TargetError('bad_reply', doubts.join('; '));
  }
}
