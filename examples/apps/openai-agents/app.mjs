// A chat server on OpenAI Agents, which keeps its own sessions and calls Home Assistant's REST API.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Agent, MemorySession, run, tool } from '@openai/agents';
import { z } from 'zod';

const { HA_URL, HA_TOKEN, PORT = 8788 } = process.env;

async function homeAssistant(path, data) {
  const headers = { authorization: `Bearer ${HA_TOKEN}`, 'content-type': 'application/json' };
  const body = JSON.stringify(data);
  const response = await fetch(`${HA_URL}/api/${path}`, { method: data ? 'POST' : 'GET', headers, body });
  if (!response.ok) throw new Error(`Home Assistant answered ${response.status}`);
  return response.json();
}

const setLock = tool({
  name: 'set_lock',
  description: 'Locks or unlocks a door',
  parameters: z.object({ entity_id: z.string(), locked: z.boolean() }),
  async execute({ entity_id, locked }) {
    await homeAssistant(`services/lock/${locked ? 'lock' : 'unlock'}`, { entity_id });
    return 'done';
  },
});

const agent = new Agent({
  name: 'Doorkeeper',
  tools: [setLock],
  async instructions() {
    const locks = (await homeAssistant('states')).map((own) => own.entity_id).filter((id) => id.startsWith('lock.'));
    return `You look after these doors: ${locks.join(', ')}. Before you unlock one, ask, and wait for a yes.`;
  },
});

const sessions = new Map();

createServer(async (request, response) => {
  if (request.method !== 'POST') return response.end('ok');
  const { message, session_id } = await json(request);
  if (!sessions.has(session_id)) sessions.set(session_id, new MemorySession());
  const result = await run(agent, message, { session: sessions.get(session_id) }).catch(console.error);
  response.writeHead(result ? 200 : 500, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ answer: result?.finalOutput }));
}).listen(PORT, '127.0.0.1');
