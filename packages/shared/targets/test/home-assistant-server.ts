import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';

export const TOKEN = 'stand-in-token-0123';

const SERVICE_STATES: Record<string, string> = { turn_on: 'on', turn_off: 'off', lock: 'locked', unlock: 'unlocked' };

/** As much of Home Assistant as the target uses, on loopback. `hear` plays its conversation agent. */
export async function startHomeAssistant({ hasSocket = true, takesDevice = true } = {}) {
  let clock = 0;
  const entity = (entity_id: string, state: string, attributes = {}) =>
    [entity_id, { entity_id, state, attributes, last_changed: '0' }] as const;
  const states = new Map<string, any>([
    entity('light.hall', 'on', { brightness: 100 }),
    entity('lock.front_door', 'locked'),
    entity('sensor.power', '5'),
  ]);
  const sockets = new WebSocketServer({ noServer: true });
  const house = {
    url: '',
    states,
    heard: [] as any[],
    services: [] as string[],
    broken: new Set<string>(),
    hear: (_text: string): unknown => ({ speech: { plain: { speech: 'Done' } }, response_type: 'action_done' }),
    set(id: string, state: string, attributes = {}) {
      const old = states.get(id);
      const last_changed = old.state === state ? old.last_changed : String(++clock);
      const new_state = { ...old, state, attributes: { ...old.attributes, ...attributes }, last_changed };
      states.set(id, new_state);
      for (const client of sockets.clients)
        client.send(JSON.stringify({ type: 'event', event: { data: { new_state } } }));
    },
    async close() {
      for (const client of sockets.clients) client.terminate();
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };

  const server = createServer(async (request, response) => {
    const send = (status: number, body: unknown) => void response.writeHead(status).end(JSON.stringify(body));
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return send(401, 'Unauthorized');
    if (request.url === '/api/states') return send(200, [...states.values()]);
    if (request.method === 'GET') return send(404, 'Not Found');
    const body: any = await json(request);
    if (request.url === '/api/conversation/process') {
      if (body.device_id && !takesDevice) return send(400, { message: "extra keys not allowed @ data['device_id']" });
      house.heard.push(body);
      return send(200, { conversation_id: 'talk-1', response: house.hear(body.text) });
    }
    const { entity_id: id, ...attributes } = body;
    house.services.push(`${request.url!.replace('/api/services/', '')} ${id}`);
    if (!house.broken.has(id)) house.set(id, SERVICE_STATES[request.url!.split('/').at(-1)!]!, attributes);
    return send(200, []);
  });

  const results: Record<string, unknown> = {
    'config/area_registry/list': [{ area_id: 'entrance', name: 'Hall' }],
    'assist_pipeline/pipeline/list': {
      pipelines: [{ id: 'p1', conversation_engine: 'conversation.home_assistant', language: 'en' }],
    },
    'config/entity_registry/list': [{ entity_id: 'lock.front_door', device_id: 'device-7' }],
    'config/device_registry/list': [{ id: 'device-7', area_id: 'entrance' }],
  };
  server.on('upgrade', (request, stream, head) => {
    if (!hasSocket) return void stream.end('HTTP/1.1 404 Not Found\r\n\r\n');
    sockets.handleUpgrade(request, stream, head, (socket) => {
      const send = (message: object) => socket.send(JSON.stringify(message));
      send({ type: 'auth_required' });
      socket.on('message', (data) => {
        const { id, type, access_token, ...rest } = JSON.parse(String(data));
        if (type === 'auth') send({ type: access_token === TOKEN ? 'auth_ok' : 'auth_invalid' });
        else send({ id, type: 'result', success: true, result: results[type] });
        if (type !== 'assist_pipeline/run') return;
        house.heard.push(rest);
        const intent_output = { response: house.hear(rest.input.text) };
        send({ id, type: 'event', event: { type: 'intent-end', data: { intent_output } } });
      });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  house.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return house;
}
