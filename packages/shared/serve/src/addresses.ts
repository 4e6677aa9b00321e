import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { ServeOptions } from './options.js';

export type SecretKind = 'token' | 'mcp' | 'model';

/** The conversation number for addresses that stay the same for the whole run. */
export const SHARED = 0;

function digestOf(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** A run's secret addresses. Each conversation's secret is the run's plus a number, so masking one masks them all. */
export class Addresses {
  private readonly secrets: Record<SecretKind, string>;

  constructor(private readonly options: ServeOptions) {
    const token = options.token ?? randomBytes(24).toString('hex');
    const derived = (kind: SecretKind): string => createHmac('sha256', token).update(kind).digest('hex').slice(0, 32);
    this.secrets = { token, mcp: derived('mcp'), model: derived('model') };
    for (const secret of Object.values(this.secrets)) options.onSecret?.(secret);
  }

  /** What the app is told, under the keys of `context.endpoints`. */
  endpoints(url: string, conversation: number): Record<string, string> {
    const { tools, api, model } = this.options;
    const secret = (kind: SecretKind): string =>
      this.secrets[kind] + (conversation === SHARED ? '' : `-${conversation}`);
    return {
      ...(tools && { mcp_url: `${url}/mcp/${secret('mcp')}` }),
      ...(api && { [`${api.name}_url`]: url, [`${api.name}_token`]: secret('token') }),
      ...(model && { model_url: `${url}/model/${secret('model')}` }),
    };
  }

  /** The number of the conversation that a secret is for, if it is valid. */
  conversationOf(kind: SecretKind, given: string = ''): number | undefined {
    const secret = this.secrets[kind];
    if (!timingSafeEqual(digestOf(given.slice(0, secret.length)), digestOf(secret))) return undefined;
    const rest = given.slice(secret.length);
    return rest === '' ? SHARED : /^-[1-9]\d{0,9}$/.test(rest) ? Number(rest.slice(1)) : undefined;
  }
}
