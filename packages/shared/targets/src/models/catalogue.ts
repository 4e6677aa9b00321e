import type { TargetError } from '@rehearse/core';
import { createRedactor } from '@rehearse/core';
import { headersOf, keyOf, MissingKeyError, nameOf, parseHttpUrl, type Settings } from '../settings.js';
import type { Connect, Endpoint, ProviderName } from './provider.js';

interface Entry {
  /** The variables that may hold the key; the first is the one that messages name. */
  keys: [string, ...string[]];
  urlVariable: string;
  load(): Promise<{ connect: Connect }>;
}

export const PROVIDERS: Record<ProviderName, Entry> = {
  openai: { keys: ['OPENAI_API_KEY'], urlVariable: 'OPENAI_BASE_URL', load: () => import('./openai.js') },
  ollama: { keys: ['OLLAMA_API_KEY'], urlVariable: 'OLLAMA_HOST', load: () => import('./ollama.js') },
  anthropic: { keys: ['ANTHROPIC_API_KEY'], urlVariable: 'ANTHROPIC_BASE_URL', load: () => import('./anthropic.js') },
  gemini: {
    keys: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    load: () => import('./gemini.js'),
  },
};

export function isProvider(scheme: string): scheme is ProviderName {
  return Object.hasOwn(PROVIDERS, scheme);
}

export function endpointOf(provider: ProviderName, model: string, settings: Settings): Endpoint {
  const { keys, urlVariable } = PROVIDERS[provider];
  const key = keyOf(settings, keys);
  const headers = headersOf(settings);
  const given = settings.base_url ?? (settings.env[urlVariable]?.trim() || undefined);
  if (key === undefined && given === undefined && provider !== 'ollama') {
    throw new MissingKeyError(
      `${nameOf(settings)} needs a key: set ${keys[0]}, or give the base URL of a server that needs none`,
    );
  }
  const address = provider === 'ollama' && given !== undefined ? completeOllamaHost(given) : given;
  return { model, baseUrl: address && parseHttpUrl(address, settings).href.replace(/\/+$/, ''), key, headers };
}

/** OLLAMA_HOST is often a bare host or port. Ollama itself also takes a path, and strips quotes. */
function completeOllamaHost(quoted: string): string {
  const given = quoted.replace(/^["' ]+|["' ]+$/g, '');
  const bare = /^([\w.-]*|\[[\da-f:]+\])(:\d+)?(\/(?!\/).*)?$/i.exec(given);
  return bare === null ? given : `http://${bare[1] || '127.0.0.1'}${bare[2] ?? ':11434'}${bare[3] ?? ''}`;
}

/** Adds a remedy to an error that the user can fix, and masks the key if the server echoed it. */
export function explain(
  error: TargetError,
  provider: ProviderName,
  endpoint: Endpoint,
  settings: Settings,
): TargetError {
  const remedy = remedyFor(error, provider, endpoint, settings);
  if (remedy !== undefined) error.message = `${nameOf(settings)}: ${error.message}; ${remedy}`;
  if (endpoint.key !== undefined) error.message = createRedactor([endpoint.key])(error.message);
  return error;
}

function remedyFor(
  error: TargetError,
  provider: ProviderName,
  endpoint: Endpoint,
  settings: Settings,
): string | undefined {
  const variable = settings.api_key_env ?? PROVIDERS[provider].keys[0];
  if (error.kind === 'auth') return endpoint.key === undefined ? `set ${variable}` : `check the key in ${variable}`;
  if (provider === 'openai' && /v1\/responses|responses api|not a chat model/i.test(error.message)) {
    const isResponses = settings.api === 'responses' || endpoint.baseUrl?.endsWith('/responses');
    return `set "api: ${isResponses ? 'chat' : 'responses'}" in the target's settings`;
  }
  if (error.kind === 'missing_model') {
    if (provider === 'ollama') return `check the name, or run "ollama pull ${endpoint.model}"`;
    if (endpoint.baseUrl === undefined || /model/i.test(error.message)) return "check the model's name";
    return `check the model's name and the base URL${provider === 'openai' ? ', which usually ends in /v1' : ''}`;
  }
  const overflowed = error.kind === 'bad_request' && /context (length|size|window)/i.test(error.message);
  return overflowed && provider === 'ollama' ? "raise num_ctx in the target's settings" : undefined;
}
