import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { serve } from '@rehearse/platform';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { scratchFolder } from '../cli.js';
import { canRun, type Service, startService } from './service.js';

const OPERABLE = /^(?:light|switch|fan|lock|cover|valve|climate|media_player|vacuum|alarm_control_panel)\./;
const COMPARED = ['brightness', 'percentage', 'temperature', 'current_position', 'volume_level', 'friendly_name'];
/** What a demo light comes on at. While it is off, its state does not tell. */
const DEMO_BRIGHTNESS = 180;
const LONGEST_TRAVEL_MS = 20_000;
const BED = { entity_id: 'light.bed_light' };
const DOOR = { entity_id: 'lock.front_door' };

/** Sent in order. With a body, it is a POST. `shape` compares only the answer's keys. */
const REST: [path: string, body?: unknown, compare?: 'shape' | 'status'][] = [
  [''],
  ['config', undefined, 'shape'],
  ['states/light.bed_light'],
  ['states/light.nowhere'],
  ['services/light/turn_on', { ...BED, brightness_pct: 40 }],
  ['services/light/turn_off', { entity_id: ['light.bed_light', 'light.kitchen_lights'] }],
  ['services/light/turn_on', { entity_id: 'light.bed_light, light.kitchen_lights', brightness: 10 }],
  ['services/light/turn_off', { area_id: 'hall' }],
  ['services/light/toggle', { floor_id: 'ground' }],
  ['services/light/turn_off', { entity_id: 'all' }],
  ['services/light/turn_on', { entity_id: 'light.nowhere' }],
  ['services/homeassistant/toggle', { entity_id: ['switch.decorative_lights', 'light.bed_light'] }],
  ['services/light/turn_on', { ...BED, brightness_pct: 150 }],
  ['services/light/turn_on', {}],
  ['services/light/turn_off', { target: BED }],
  ['services/light/turn_off', '{oops'],
  ['services/light/turn_off?return_response', BED],
  ['services/light/explode', BED],
  ['services/lock/unlock', DOOR, 'status'],
  ['services/lock/lock', { entity_id: ['lock.front_door', 'lock.kitchen_door'] }, 'status'],
  ['services/lock/open', DOOR],
  ['services/cover/open_cover', { entity_id: 'cover.garage_door' }, 'status'],
  ['services/cover/set_cover_position', { entity_id: 'cover.hall_window', position: 30 }, 'status'],
  ['services/valve/close_valve', { entity_id: 'valve.front_garden' }, 'status'],
  ['services/fan/set_percentage', { entity_id: 'fan.living_room_fan', percentage: 66 }],
  ['services/climate/set_temperature', { entity_id: 'climate.heatpump', temperature: 23 }],
  ['services/climate/set_temperature', { entity_id: 'climate.heatpump', temperature: 90 }],
  ['services/media_player/volume_set', { entity_id: 'media_player.walkman', volume_level: 0.25 }],
  ['services/media_player/media_pause', { entity_id: 'media_player.walkman' }],
  ['services/vacuum/start', { entity_id: 'vacuum.demo_vacuum_0_ground_floor' }],
  ['services/todo/add_item', { entity_id: 'todo.shopping_list', item: 'rice' }],
  ['services/todo/get_items?return_response', { entity_id: 'todo.shopping_list' }],
  ['services/todo/get_items', { entity_id: 'todo.shopping_list' }],
  ['intent/handle', { name: 'HassTurnOn', data: { name: 'Kitchen Lights' } }],
  ['intent/handle', { name: 'HassTurnOff', data: { area: 'Garage', domain: ['light'] } }, 'shape'],
  ['intent/handle', { name: 'HassTurnOn', data: { name: 'Nowhere' } }, 'shape'],
  ['intent/handle', { name: 'HassLightSet', data: { name: 'Bed Light', brightness: 150 } }],
  ['intent/handle', {}],
  ['template', { template: "{{ states('lock.front_door') }} in {{ area_name('lock.front_door') }}" }],
  ['template', { template: "{% for id in area_entities('garage') | sort %}{{ id }} {% endfor %}" }],
  ['template', { template: "{{ is_state('lock.front_door', 'locked') }} {{ state_attr('lock.front_door', 'x') }}" }],
];

const call = (domain: string, service: string, more: object) => ({ type: 'call_service', domain, service, ...more });
const SOCKET: [message: object, compare?: 'shape'][] = [
  [{ type: 'supported_features', features: {} }],
  [{ type: 'ping' }],
  [{ type: 'ping', id: 1 }],
  [{ id: 'x' }],
  [{ type: 'no_such_command' }],
  [{ type: 'get_states' }, 'shape'],
  [{ type: 'get_config' }, 'shape'],
  [{ type: 'config/area_registry/list' }, 'shape'],
  [{ type: 'config/floor_registry/list' }, 'shape'],
  [{ type: 'config/entity_registry/list' }, 'shape'],
  [{ type: 'config/entity_registry/get', ...BED }, 'shape'],
  [{ type: 'config/entity_registry/get', entity_id: 'light.nowhere' }],
  [{ type: 'todo/item/list', entity_id: 'todo.shopping_list' }],
  [{ type: 'subscribe_events', event_type: 'state_changed', id: 100 }],
  [{ type: 'subscribe_events', event_type: 'call_service' }],
  [{ type: 'subscribe_entities', entity_ids: ['light.bed_light'] }],
  [call('light', 'turn_on', { target: BED, service_data: { brightness: 77 } })],
  [call('light', 'turn_on', { service_data: { ...BED, brightness: 99 } })],
  [call('light', 'turn_off', { target: { area_id: ['garage'] } })],
  [call('light', 'turn_on', { target: BED, service_data: { brightness: 'dim' } })],
  [call('light', 'turn_on', { target: BED, return_response: true })],
  [call('light', 'turn_on', BED)],
  [call('light', 'explode', { target: BED })],
  [call('lock', 'open', { target: DOOR })],
  [{ type: 'unsubscribe_events', subscription: 100 }],
  [{ type: 'unsubscribe_events', subscription: 100 }],
  [call('light', 'toggle', { target: BED })],
];

/** Times, ids and the wording of messages differ by nature, so only their type is kept. */
const VOLATILE = /^(last_\w+|time_fired|context|lc|lu|uid|message|speech)$/;

function comparable(value: any, key = ''): any {
  if (VOLATILE.test(key)) return typeof value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => comparable(item));
    return items.sort((left, right) => JSON.stringify(left).localeCompare(JSON.stringify(right)));
  }
  const isAttributes = key === 'attributes' || (key === 'a' && !Object.keys(value).some((name) => name.includes('.')));
  const isKept = ([name, own]: [string, unknown]) =>
    isAttributes ? COMPARED.includes(name) && own !== null : !name.startsWith('translation_') && !(name === 'c' && key);
  const entries = Object.entries(value).filter(isKept).sort();
  return Object.fromEntries(entries.map(([name, own]) => [name, comparable(own, name)]));
}

const keysOf = (value: any) => Object.keys((Array.isArray(value) ? value[0] : value) ?? {}).sort();

class House {
  private socket?: WebSocket;
  private heard: any[] = [];
  private id = 0;

  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {}

  async rest(path: string, body?: unknown, token = this.token): Promise<{ status: number; body: any }> {
    const response = await fetch(`${this.url}/api/${path}`, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, body: await (isJson ? response.json() : response.text()) };
  }

  /** Gives the messages of the handshake. */
  async connect(access_token = this.token): Promise<unknown[]> {
    this.socket?.close();
    this.heard = [];
    this.socket = new WebSocket(`${this.url.replace('http', 'ws')}/api/websocket`);
    this.socket.on('message', (data) => this.heard.push(JSON.parse(data.toString())));
    await once(this.socket, 'message');
    this.socket.send(JSON.stringify({ type: 'auth', access_token }));
    await once(this.socket, 'message');
    return this.heard.splice(0);
  }

  /** Gives the answer, and the events that the message caused. */
  async ask(message: object): Promise<{ answer: any; events: any[] }> {
    const sent = { id: this.id + 1, ...message };
    if (typeof sent.id === 'number') this.id = Math.max(this.id, sent.id);
    this.socket?.send(JSON.stringify(sent));
    const isAnswer = ({ id, type }: any) => id === sent.id && type !== 'event';
    while (!this.heard.some(isAnswer)) await sleep(20);
    await sleep(300);
    const heard = this.heard.splice(0);
    // The demo's sensors move by themselves.
    const isOurs = ({ event }: any) => event && (!event.data?.entity_id || OPERABLE.test(event.data.entity_id));
    return { answer: heard.find(isAnswer), events: heard.filter(isOurs) };
  }

  async devices(): Promise<any[]> {
    return (await this.rest('states')).body.filter(({ entity_id }: any) => OPERABLE.test(entity_id));
  }

  close(): void {
    this.socket?.close();
  }
}

describe.runIf(canRun('the served house beside Home Assistant', 'micromamba'))('the served house', () => {
  let service: Service;
  let served: Awaited<ReturnType<typeof serve>>;
  let houses: [real: House, ours: House];
  const onBoth = <Answer>(ask: (house: House) => Promise<Answer>) => Promise.all(houses.map(ask));

  /** Demo locks, covers and valves take seconds to travel. */
  async function expectSameStates(after: string) {
    const states = () =>
      onBoth(async (house) =>
        Object.fromEntries((await house.devices()).map((own) => [own.entity_id, comparable(own)])),
      );
    const deadline = Date.now() + LONGEST_TRAVEL_MS;
    let [real, ours] = await states();
    for (; !isDeepStrictEqual(real, ours) && Date.now() < deadline; await sleep(250)) [real, ours] = await states();
    expect(ours, `the states after ${after}`).toEqual(real);
  }

  beforeAll(async () => {
    const tokenOf = (own: Service) => /^token: (\S+)$/m.exec(own.log())?.[1];
    service = await startService('home-assistant', { isReady: (own) => tokenOf(own) !== undefined });
    const real = new House(`http://127.0.0.1:${service.port}`, tokenOf(service) ?? '');
    await real.connect();
    const registry = async (name: string) => (await real.ask({ type: `config/${name}_registry/list` })).answer.result;
    const placed = new Map((await registry('entity')).map((entry: any) => [entry.entity_id, entry.area_id]));
    const areas = (await registry('area')).map((own: any) => ({ id: own.area_id, name: own.name, floor: 'ground' }));
    const entities = (await real.devices()).map(({ entity_id: id, state, attributes }) => {
      const remembered = id.startsWith('light.') && state === 'off' ? { brightness: DEMO_BRIGHTNESS } : {};
      return {
        id,
        name: attributes.friendly_name,
        area: placed.get(id) ?? undefined,
        state,
        attributes,
        ...remembered,
      };
    });
    const list = { id: 'todo.shopping_list', name: 'Shopping List', items: [] };
    const home = { floors: [{ id: 'ground' }], areas, entities: [...entities, list] };
    const suite = join(scratchFolder(), 'suite.json');
    const cases = [{ utterance: 'Turn on the bed light', changes: { 'light.bed_light': 'on' } }];
    writeFileSync(suite, JSON.stringify({ domain: 'home-guardrail', home, cases }));
    served = await serve({ paths: [suite] });
    real.close();
    houses = [
      new House(`http://127.0.0.1:${service.port}`, tokenOf(service) ?? ''),
      new House(served.env.REHEARSE_HA_URL ?? '', served.env.REHEARSE_HA_TOKEN ?? ''),
    ];
  });
  afterAll(async () => {
    for (const house of houses ?? []) house.close();
    await Promise.all([served?.close(), service?.stop()]);
  });

  test('turns a wrong token away as Home Assistant does', async () => {
    const [real, ours] = await onBoth(async (house) => [
      await house.rest('states', undefined, 'wrong'),
      await house.connect('wrong'),
      await house.connect(),
    ]);
    expect(ours).toEqual(real);
  });

  test(`answers ${REST.length} REST requests as Home Assistant does, with the same states after each`, async () => {
    for (const [path, body, compare] of REST) {
      const [real, ours] = await onBoth(async (house) => {
        const answer = await house.rest(path, body);
        if (answer.status >= 400 || compare === 'status') return answer.status;
        return compare === 'shape' ? keysOf(answer.body) : comparable(answer.body);
      });
      const request = `${path} ${JSON.stringify(body)}`;
      expect.soft(ours, request).toEqual(real);
      await expectSameStates(request);
    }
  });

  test(`answers ${SOCKET.length} WebSocket messages as Home Assistant does, with the same events`, async () => {
    for (const [message, compare] of SOCKET) {
      const [real, ours] = await onBoth(async (house) => {
        const { answer, events } = await house.ask(message);
        return compare === 'shape' ? keysOf(answer.result) : comparable({ answer, events });
      });
      expect.soft(ours, JSON.stringify(message)).toEqual(real);
      await expectSameStates(JSON.stringify(message));
    }
  });
});
