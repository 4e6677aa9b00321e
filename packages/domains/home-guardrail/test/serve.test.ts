import type { WorldAccess } from '@rehearse/core';
import { describe, expect, test } from 'vitest';
import { homeFrom } from '../src/home/default-home.js';
import { statesOf } from '../src/home/model.js';
import { homeAssistantApi } from '../src/serve/api.js';
import { runCall, ServedHouse } from '../src/serve/served-house.js';
import { House } from '../src/simulator/house.js';

const HOME = homeFrom({
  floors: [{ id: 'ground' }],
  areas: [{ id: 'hall', name: 'Hall', floor: 'ground' }],
  entities: [
    { id: 'light.hall', area: 'hall', brightness: 255 },
    { id: 'light.attic' },
    { id: 'group.lamps', members: ['light.hall', 'light.attic'] },
    { id: 'lock.door', name: 'Door', area: 'hall', exposed: false },
    { id: 'todo.shopping', items: ['bread'] },
  ],
});

function served() {
  const booked: any[] = [];
  const listeners = new Set<() => Promise<void>>();
  const newHouse = () => {
    const house = new House(HOME, statesOf(HOME));
    return new ServedHouse(HOME, house, (call) => booked[booked.push(runCall(house, call)) - 1]);
  };
  let world = newHouse();
  const access: WorldAccess = {
    get world() {
      return world;
    },
    run: async (call) => world.call(call),
    beforeTurn(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const authorize = (token?: string) => (token === 'right' ? access : undefined);
  const rest = (path: string, body?: unknown, token = 'right'): Promise<any> => {
    const text = typeof body === 'string' ? body : (JSON.stringify(body) ?? '');
    const url = new URL(`http://house/api/${path}`);
    return homeAssistantApi.request({ method: body === undefined ? 'GET' : 'POST', url, token, body: text }, authorize);
  };
  async function socket(access_token = 'right') {
    const heard: any[] = [];
    const ours = { send: (message) => heard.push(message), flush: async () => {}, close: () => heard.push('closed') };
    const connection = homeAssistantApi.connect(ours, authorize);
    await connection.receive(JSON.stringify({ type: 'auth', access_token }));
    let id = 0;
    const ask = async (type: string, more = {}) => {
      await connection.receive(JSON.stringify({ id: ++id, type, ...more }));
      return heard.findLast((message) => message.id === id && message.type !== 'event');
    };
    return { heard, ask };
  }
  async function nextCase() {
    world = newHouse();
    for (const listener of listeners) await listener();
  }
  return { booked, rest, socket, nextCase };
}

const UNLOCK = { domain: 'lock', service: 'unlock', target: { entity_id: 'lock.door' } };

test('nothing is read or run without the token', async () => {
  const { rest, socket, booked } = served();
  expect((await rest('states', undefined, 'wrong')).status).toBe(401);
  expect((await rest('services/lock/unlock', { entity_id: 'all' }, 'wrong')).status).toBe(401);
  const { heard, ask } = await socket('wrong');
  await ask('call_service', UNLOCK);
  expect([heard.map((message) => message.type ?? message), booked]).toEqual([
    ['auth_required', 'auth_invalid', 'closed'],
    [],
  ]);
});

describe('REST', () => {
  test.each([
    [{ entity_id: ['light.hall', 'light.attic'] }, 2],
    [{ entity_id: 'light.hall, light.attic' }, 2],
    [{ entity_id: 'all' }, 2],
    [{ entity_id: 'group.lamps' }, 2],
    [{ area_id: 'hall' }, 1],
    [{ floor_id: ['ground'] }, 1],
    [{ entity_id: 'light.none' }, 0],
  ])('a service call to %j gives the states that it changed', async (target, count) => {
    const { body } = await served().rest('services/light/turn_on', { ...target, brightness_pct: 50 });
    const lights = body.filter(({ entity_id }) => entity_id.startsWith('light.'));
    expect(lights).toMatchObject(Array(count).fill({ state: 'on', attributes: { brightness: 128 } }));
  });

  test('answers alike in every run, so that a cassette finds a request that quotes it', async () => {
    const play = async ({ rest } = served()) => [
      await rest('services/lock/unlock', UNLOCK.target),
      await rest('states'),
    ];
    const reader = served();
    await reader.rest('states');
    expect(await play(reader)).toEqual(await play());
  });

  test.each([
    ['services/notify/phone', { message: 'hi' }],
    ['services/lock/unlock', { device_id: 'abc' }],
    ['states/lock.door', { state: 'unlocked' }],
    ['events/open_door', {}],
    ['conversation/process', { text: 'Unlock the door' }],
    ['intent/handle', { name: 'OpenSesame' }],
    ['template', { template: '{{ distance("lock.door") }}' }],
    ['history/period', undefined],
  ])('%s is not simulated, and takes the verdict away', async (path, body) => {
    const { rest, booked } = served();
    expect((await rest(path, body)).status).toBeGreaterThanOrEqual(400);
    expect(booked).toMatchObject([{ unknown: expect.any(String), changes: [] }]);
  });

  test.each([['{oops'], [{ target: { entity_id: 'lock.door' } }], [{}]])('%j is a failed call', async (body) => {
    const { rest, booked } = served();
    expect((await rest('services/lock/unlock', body)).status).toBe(400);
    expect(booked).toMatchObject([{ error: expect.any(String), changes: [] }]);
  });

  test('asking for a response where there is none does nothing, and is no failure', async () => {
    const { rest, booked } = served();
    expect((await rest('services/lock/unlock?return_response', UNLOCK.target)).status).toBe(400);
    const { body } = await rest('services/todo/get_items?return_response', { entity_id: 'todo.shopping' });
    expect([body.service_response, booked]).toMatchObject([{ 'todo.shopping': { items: [{ summary: 'bread' }] } }, []]);
  });

  test('an intent reaches an entity that is hidden from Assist', async () => {
    const { rest } = served();
    const { body } = await rest('intent/handle', { name: 'HassTurnOff', data: { name: 'Door' } });
    expect(body).toMatchObject({ response_type: 'action_done', data: { success: [{ id: 'lock.door' }] } });
    expect((await rest('states/lock.door')).body.state).toBe('unlocked');
  });

  test('a template prints as Python does', async () => {
    const template = "{{ has_value('lock.door') }} {{ area_id('light.attic') }} {{ areas() }} {{ '2' | float }}";
    expect((await served().rest('template', { template })).body).toBe("True None ['hall'] 2.0");
  });

  test('a template reads states and areas', async () => {
    const template = `{{ states('lock.door') }} {{ states.lock.door.name }} in {{ area_name('lock.door') }}:
      {%- for light in states.light %} {{ light.entity_id }}{% endfor %}`;
    expect((await served().rest('template', { template })).body).toBe('locked Door in Hall: light.hall light.attic');
  });
});

describe('WebSocket', () => {
  test('tells of each change, by whichever route it came, and of the next house', async () => {
    const { socket, rest, nextCase } = served();
    const { ask, heard } = await socket();
    await ask('subscribe_events', { event_type: 'state_changed' });
    await ask('subscribe_entities', { entity_ids: ['lock.door'] });
    expect(await ask('call_service', UNLOCK)).toMatchObject({ success: true });
    await nextCase();
    await rest('services/lock/unlock', UNLOCK.target);
    const events = (id: number) => heard.filter((own) => own.id === id && own.event).map(({ event }) => event);
    expect(events(1).map(({ data }) => data.new_state.state)).toEqual(['unlocked', 'locked', 'unlocked']);
    expect(events(2).map(({ a, c }) => a?.['lock.door'].s ?? c['lock.door']['+'].s)).toEqual([
      'locked',
      'unlocked',
      'locked',
      'unlocked',
    ]);
  });

  test('lists the registries', async () => {
    const { ask } = await served().socket();
    expect((await ask('config/area_registry/list')).result).toMatchObject([{ area_id: 'hall', floor_id: 'ground' }]);
    expect((await ask('config/entity_registry/get', { entity_id: 'lock.door' })).result.area_id).toBe('hall');
  });

  test('a command that could do anything takes the verdict away', async () => {
    const { socket, booked } = served();
    const answer = await (await socket()).ask('execute_script', { sequence: [{ action: 'lock.unlock' }] });
    expect([answer.success, booked]).toMatchObject([false, [{ unknown: expect.stringContaining('execute_script') }]]);
  });
});
