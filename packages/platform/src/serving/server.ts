import { type Domain, InputError } from '@rehearse/core';
import type { AppServer, ServeOptions } from '@rehearse/serve';
import type { Settings } from '../settings.js';

/** Shorter ones are not masked, and could be guessed. */
const SHORTEST_TOKEN = 8;
/** Serves every domain, so that one variable fixes the addresses whatever the suite. */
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
