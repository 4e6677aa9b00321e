import { validateHeaderName, validateHeaderValue } from 'node:http';
import { type Clock, createRedactor, InputError, isSecretField, secretsInUrls, systemClock } from '@rehearse/core';
import { MODEL_SCHEMES } from './models/schemes.js';
import type { TargetConfig, TargetOptions } from './spec.js';

/** A failover chain leaves such a provider out; for a lone target it is bad input. */
export class MissingKeyError extends InputError {}

/** One target's config with the defaults filled in. */
export interface Settings extends TargetConfig, Pick<TargetOptions, 'allowRealDevices' | 'onOutput'> {
  cwd: string;
  env: NonNullable<TargetOptions['env']>;
  clock: Clock;
  onSecret(secret: string): void;
}

const APPS = ['http', 'https', 'ws', 'wss'];
const SERVERS = [...MODEL_SCHEMES, 'http', 'https', 'jarvis'];
/**
 * The schemes that take each setting. Using one with another scheme is an error, so that it is not silently ignored.
 */
const TAKEN_BY: Partial<Record<keyof TargetConfig, readonly string[]>> = {
  base_url: MODEL_SCHEMES,
  temperature: MODEL_SCHEMES,
  max_tokens: MODEL_SCHEMES,
  stream: MODEL_SCHEMES,
  num_ctx: ['ollama'],
  digest: ['ollama'],
  system: [...MODEL_SCHEMES, ...APPS, 'module', 'exec'],
  extra_body: [...MODEL_SCHEMES, 'jarvis'],
  headers: [...SERVERS, 'ws', 'wss'],
  retries: SERVERS,
  api: ['openai'],
  body: APPS,
  text_path: APPS,
  executed_path: APPS,
  until: APPS,
  history: [...APPS, 'module', 'exec', 'jarvis', 'home-assistant'],
  start: APPS,
  health: APPS,
  start_timeout_ms: APPS,
};

export function settingsOf(config: TargetConfig, options: TargetOptions): Settings {
  const scheme = config.target.split(':', 1)[0]?.trim() ?? '';
  for (const [key, schemes] of Object.entries(TAKEN_BY)) {
    if (config[key as keyof TargetConfig] === undefined || schemes.includes(scheme)) continue;
    throw new InputError(`${key} has no effect on ${nameOf(config)}; it is for these targets: ${schemes.join(', ')}`);
  }
  return {
    ...config,
    base_url: config.base_url ?? options.baseUrl,
    headers: { ...options.headers, ...config.headers },
    stream: config.stream ?? options.stream,
    retries: config.retries ?? options.retries,
    temperature: config.temperature ?? options.temperature,
    prices: config.prices ?? options.prices,
    allowRealDevices: options.allowRealDevices,
    onOutput: options.onOutput,
    cwd: options.cwd ?? process.cwd(),
    env: options.env ?? process.env,
    clock: options.clock ?? systemClock,
    onSecret: options.onSecret ?? ((): void => {}),
  };
}

/**
 * The key from the variable named by `api_key_env`, which must be set, or else from the first `usual` variable that is
 * set.
 */
export function keyOf(settings: Settings, usual: readonly string[] = []): string | undefined {
  if (settings.api_key_env !== undefined) return requireSecret(settings, settings.api_key_env);
  const variable = usual.find((name) => settings.env[name]?.trim());
  return variable === undefined ? undefined : requireSecret(settings, variable);
}

export function requireSecret(settings: Settings, variable: string): string {
  const secret = settings.env[variable]?.trim();
  if (!secret) throw new MissingKeyError(`${nameOf(settings)} needs the environment variable ${variable}`);
  settings.onSecret(secret);
  if (/[^\x20-\x7e]/.test(secret)) throw new InputError(`${variable} holds a character that a header cannot carry`);
  return secret;
}

export function withVariables(text: string, settings: Settings): string {
  return text.replace(/\$\{(\w+)\}/g, (_, variable: string) => requireSecret(settings, variable));
}

/** The extra headers, with names in lower case and variables filled in. */
export function headersOf(settings: Settings): Record<string, string> {
  const entries = Object.entries(settings.headers ?? {}).map(([name, template]): [string, string] => {
    const value = withVariables(template, settings).trim();
    if (isSecretField(name)) {
      settings.onSecret(value.replace(/^(Bearer|Basic|Token) +/i, ''));
    }
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      throw new InputError(`the header ${JSON.stringify(name)} holds a character that a header cannot carry`);
    }
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(entries);
}

export function parseHttpUrl(text: string, settings: Settings): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new InputError(`"${withoutSecrets(text)}" is not an address; write it like http://localhost:8080`);
  }
  for (const secret of secretsInUrls(url.href)) settings.onSecret(secret);
  return url;
}

/** The target as it is shown and stored. */
export function nameOf(settings: Pick<Settings, 'target'>): string {
  return withoutSecrets(settings.target);
}

function withoutSecrets(text: string): string {
  return createRedactor([])(text.replace(/(:\/\/)[^\s/]*@/g, '$1'));
}
