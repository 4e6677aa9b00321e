import type { Agent } from 'node:http';
import { InputError } from '@rehearse/core';
import { getProxyForUrl } from 'proxy-from-env';

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const agents = new Map<string, Promise<Agent>>();

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY` give an address. Loopback has none. */
export function proxyFor(url: URL): URL | undefined {
  const proxy = LOOPBACK.test(url.hostname) ? '' : getProxyForUrl(url.href.replace(/^ws/, 'http'));
  if (proxy === '') return undefined;
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return new URL(proxy);
  throw new InputError({
    message: `the proxy that the environment names for ${url.host} is not an http:// or https:// address`,
    remedy: 'change HTTPS_PROXY, HTTP_PROXY or ALL_PROXY, or add the host to NO_PROXY',
  });
}

/** Plain HTTP is forwarded. TLS and WebSockets go through a tunnel. */
export function agentThrough(proxy: URL, url: URL): Promise<Agent> {
  const isTunnel = url.protocol !== 'http:';
  const key = `${isTunnel} ${proxy.href}`;
  const agent = agents.get(key) ?? import('./proxy-agent.js').then(({ createAgent }) => createAgent(proxy, isTunnel));
  agents.set(key, agent);
  return agent;
}
