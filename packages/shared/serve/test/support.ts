import { setImmediate } from 'node:timers/promises';
import { localTarget, type Tool, type World } from '@rehearse/core';
import { onTestFinished } from 'vitest';
import { type ServeOptions, startAppServer } from '../src/index.js';

export const TOOLS: Tool[] = [
  {
    type: 'function',
    function: { name: 'go', parameters: { type: 'object', properties: { to: { type: 'string' } } } },
  },
];

export const world: World = {
  call: ({ arguments: { to } }) =>
    to === 'nowhere' ? { result: 'No such place', error: 'no' } : { result: { at: to } },
};

/** Time passes only while the server waits, and not before `pending` has settled. */
function testClock() {
  const clock = {
    time: 0,
    pending: undefined as (() => Promise<unknown>) | undefined,
    now: () => clock.time,
    async sleep(ms: number) {
      const { pending } = clock;
      clock.pending = undefined;
      clock.time += pending ? ms / 2 : ms;
      await (pending?.() ?? setImmediate());
    },
  };
  return clock;
}

export async function serving(app: (endpoints: any, said: string) => any, options: ServeOptions = { tools: true }) {
  const clock = testClock();
  const warnings: string[] = [];
  const server = await startAppServer({ clock, onWarning: ({ message }) => warnings.push(message), ...options });
  onTestFinished(async () => void (await server.close()));
  const target = server.wrap(
    localTarget('app', () => (request) => app(request.context?.endpoints, request.messages.at(-1)!.content)),
  );
  const open = async (key = 'a') => {
    const session = await target.open({ conversationId: key, take: { key, trial: 0 } });
    const say = (content = 'hi', options: object = { world }) =>
      session.send({ messages: [{ role: 'user', content }], tools: TOOLS }, options);
    return { say, close: () => session.close!() };
  };
  return { server, clock, warnings, open };
}

export function post(url: string, body: unknown) {
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  return fetch(url, { method: 'POST', headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
}

export const callTool = async (url: string, args: unknown, name = 'go') =>
  (await post(url, { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } })).text();
