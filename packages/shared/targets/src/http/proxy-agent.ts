import type { Agent } from 'node:http';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';

export function createAgent(proxy: URL, isTunnel: boolean): Agent {
  const options = { keepAlive: true };
  return isTunnel ? new HttpsProxyAgent(proxy, options) : new HttpProxyAgent(proxy, options);
}
