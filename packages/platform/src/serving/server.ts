import { type Domain, InputError } from '@rehearse/core';
import type { AppServer, ServeOptions } from '@rehearse/serve';
import type { Settings } from '../settings.js';

/** A shorter token would not be masked in output, and could be guessed. */
const SHORTEST_TOKEN = 8;
/** Used for every domain, so that one variable sets the token for any suite. */
const TOKEN_VARIABLE = 'REHEARSE_HA_TOKEN';

/** Starts the server for these domains, on the port and with the token that the user fixed, if any. */
export async function startServer(
  { env, servePort, serveSettleMs, onWarning }: Settings,
  domains: readonly Domain[],
  options: ServeOptions,
): Promise<AppServer> {
  const token = env[TOKEN_VARIABLE]?.trim() || undefined;
  if (token !== undefined && (token.length < SHORTEST_TOKEN || /[^\x21-\x7e]/.test(token))) {
    throw new InputError(`${TOKEN_VARIABLE} must have at least ${SHORTEST_TOKEN} characters, and no spaces or accents`);
  }
  const { startAppServer } = await import('@rehearse/serve');
  const api = options.tools ? await domains.find((domain) => domain.worldApi)?.worldApi?.() : undefined;
  return startAppServer({ ...options, api, token, port: servePort, settleMs: serveSettleMs, onWarning });
}
