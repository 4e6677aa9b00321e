import { InputError, nearest, stableStringify, systemClock, type Target } from '@rehearse/core';
import { sendsOnlyText, withOwnSession } from './apps/own-session.js';
import { isProvider, PROVIDERS } from './models/catalogue.js';
import { chainTarget, closeLinks, type Link } from './resilience/failover.js';
import { MissingKeyError, nameOf, type Settings, settingsOf } from './settings.js';
import type { TargetConfig, TargetOptions, TargetSpec } from './spec.js';

interface Scheme {
  /** What follows the colon in a spec, such as `MODEL`. */
  takes: string;
  create(rest: string, settings: Settings): Promise<Target>;
}

const endpoint: Scheme = {
  takes: '//HOST/PATH',
  create: async (_rest, settings) => (await import('./apps/app-target.js')).createAppTarget(settings),
};

/** Each loads its code on first use. */
const SCHEMES = new Map<string, Scheme>([
  ...Object.keys(PROVIDERS)
    .filter(isProvider)
    .map((provider): [string, Scheme] => [
      provider,
      {
        takes: 'MODEL',
        create: async (model, settings) =>
          (await import('./models/model-target.js')).createModelTarget(provider, model, settings),
      },
    ]),
  [
    'module',
    {
      takes: 'FILE',
      create: async (file, settings) =>
        (await import('./own-code/process-targets.js')).createModuleTarget(file, settings),
    },
  ],
  [
    'exec',
    {
      takes: 'COMMAND',
      create: async (line, settings) =>
        (await import('./own-code/process-targets.js')).createExecTarget(line, settings),
    },
  ],
  [
    'jarvis',
    {
      takes: 'URL',
      create: async (url, settings) => (await import('./jarvis/jarvis-target.js')).createJarvisTarget(url, settings),
    },
  ],
  [
    'home-assistant',
    {
      takes: 'URL',
      create: async (url, settings) =>
        (await import('./home-assistant/index.js')).createHomeAssistantTarget(url, settings),
    },
  ],
  ['http', endpoint],
  ['https', endpoint],
  ['ws', endpoint],
  ['wss', endpoint],
]);

/** Throws an `InputError` for a target that cannot work, such as one with no key. Close it to end its processes. */
export async function createTarget(spec: TargetSpec, options: TargetOptions = {}): Promise<Target> {
  if (typeof spec === 'string' || !('failover' in spec)) return createSingle(configOf(spec), options);
  const links = await createLinks(spec.failover, options);
  const leftOut = links.flatMap((link) => ('leftOut' in link ? [{ message: link.leftOut }] : []));
  if (leftOut.length < links.length) return chainTarget(links, options.clock ?? systemClock);
  throw new InputError([{ message: 'the failover chain has no provider with a key' }, ...leftOut]);
}

/** A provider named twice is tried once, and one with no key is left out. */
export async function createLinks(chain: readonly TargetSpec[], options: TargetOptions): Promise<Link[]> {
  const configs = new Map(chain.flatMap(flatten).map((config) => [stableStringify(config), config]));
  const links: Link[] = [];
  for (const config of configs.values()) {
    const names = { provider: split(config.target).scheme, name: nameOf(config) };
    try {
      links.push({ ...names, target: await createSingle(config, options) });
    } catch (error) {
      if (error instanceof MissingKeyError) links.push({ ...names, leftOut: error.message });
      else {
        await closeLinks(links);
        throw error;
      }
    }
  }
  return links;
}

function flatten(spec: TargetSpec): TargetConfig[] {
  return typeof spec !== 'string' && 'failover' in spec ? spec.failover.flatMap(flatten) : [configOf(spec)];
}

function configOf(spec: string | TargetConfig): TargetConfig {
  return typeof spec === 'string' ? { target: spec } : spec;
}

function split(target: string): { scheme: string; rest: string } {
  const [scheme = '', ...rest] = target.split(':');
  return { scheme: scheme.trim(), rest: rest.join(':').trim() };
}

async function createSingle(config: TargetConfig, options: TargetOptions): Promise<Target> {
  const { scheme, rest } = split(config.target);
  const known = SCHEMES.get(scheme);
  if (known === undefined) throw new InputError(`unknown target "${nameOf(config)}"; ${remedyFor(config.target)}`);
  if (rest === '') throw new InputError(`the target "${config.target}" is incomplete; write ${scheme}:${known.takes}`);
  const target = await known.create(rest, settingsOf(config, options));
  const keepsSession = config.history !== undefined || scheme === 'home-assistant' || sendsOnlyText(config.body);
  return keepsSession ? withOwnSession(target, config.history ?? 'refuse') : target;
}

function remedyFor(target: string): string {
  if (/^[^:]*\.[cm]?[jt]s$/.test(target)) return `did you mean "module:${target}"?`;
  const forms = new Map([...SCHEMES].map(([scheme, { takes }]) => [scheme, `${scheme}:${takes}`]));
  const near = forms.get(nearest(split(target).scheme, forms.keys()) ?? '');
  return near === undefined ? `use one of: ${[...forms.values()].join(', ')}` : `did you mean "${near}"?`;
}
