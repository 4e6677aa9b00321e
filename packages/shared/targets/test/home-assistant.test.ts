import { InputError } from '@rehearse/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createHomeAssistantTarget } from '../src/home-assistant/index.js';
import { servicesFor } from '../src/home-assistant/services.js';
import { takeSnapshot } from '../src/home-assistant/snapshot.js';
import { startHomeAssistant, TOKEN } from './home-assistant-server.js';

const allowed = { allowRealDevices: true, env: { HOME_ASSISTANT_TOKEN: TOKEN } };
const saying = (content: string, context = {}) => ({ messages: [{ role: 'user' as const, content }], context });

async function opened(options = {}, query = '') {
  const house = await startHomeAssistant(options);
  onTestFinished(house.close);
  const target = createHomeAssistantTarget(`${house.url}?settle_ms=0${query}`, allowed);
  return { house, target, session: await target.open({ conversationId: 'c' }) };
}

test('it refuses without --allow-real-devices, a token or an address', async () => {
  const house = await startHomeAssistant();
  onTestFinished(house.close);
  expect(() => createHomeAssistantTarget(house.url, { env: allowed.env })).toThrow(/--allow-real-devices/);
  expect(() => createHomeAssistantTarget(house.url, { ...allowed, env: {} })).toThrow(/HOME_ASSISTANT_TOKEN/);
  expect(() => createHomeAssistantTarget('no address', allowed)).toThrow(InputError);
  expect(() => createHomeAssistantTarget(`${house.url}?agnet=x`, allowed)).toThrow(/agent=ID/);
});

test.each([true, false])(
  'a wrong token is an auth error, and is reported as a secret (WebSocket: %s)',
  async (hasSocket) => {
    const house = await startHomeAssistant({ hasSocket });
    onTestFinished(house.close);
    const secrets: string[] = [];
    const target = createHomeAssistantTarget(house.url, {
      ...allowed,
      env: { HASS_TOKEN: 'wrong-token' },
      onSecret: (own) => secrets.push(own),
    });
    await expect(target.open({ conversationId: 'c' })).rejects.toMatchObject({ kind: 'auth' });
    expect(secrets).toEqual(['wrong-token']);
  },
);

test("it keeps the conversation's id, and sends the agent and a device in the speaker's room", async () => {
  const { house, session, target } = await opened({}, '&agent=conversation.mine');
  expect(target.capabilities).toEqual({ executesTools: true, maxSessions: 1 });
  expect(await session.send(saying('Hello'))).toMatchObject({ text: 'Done', tool_calls: [] });
  await session.send(saying('Again', { speaker_area: 'hall', home: { areas: [{ id: 'hall', name: 'Hall' }] } }));
  expect(house.heard).toEqual([
    { text: 'Hello', agent_id: 'conversation.mine' },
    { text: 'Again', agent_id: 'conversation.mine', conversation_id: 'talk-1', device_id: 'device-7' },
  ]);
  await expect(session.send(saying('Hm', { speaker_area: 'attic' }))).rejects.toThrow(/no device in the area "attic"/);
});

test("where the conversation route takes no device, the speaker's room goes through a pipeline of that agent", async () => {
  const inHall = saying('Lights off', { speaker_area: 'entrance', language: 'en' });
  const { house, session } = await opened({ takesDevice: false });
  expect(await session.send(inHall)).toMatchObject({ text: 'Done' });
  expect(house.heard).toMatchObject([{ pipeline: 'p1', device_id: 'device-7', input: { text: 'Lights off' } }]);
  const other = await opened({ takesDevice: false }, '&agent=conversation.mine');
  await expect(other.session.send(inHall)).rejects.toThrow(/none uses conversation.mine/);
});

test("an agent's breakdown is an outage, and its no-match is an answer", async () => {
  const { house, session } = await opened();
  const failing = (code?: string) => {
    house.hear = () => ({ response_type: 'error', speech: { plain: { speech: 'Sorry' } }, data: { code } });
    return session.send(saying('Open up'));
  };
  for (const code of ['unknown', undefined]) await expect(failing(code)).rejects.toMatchObject({ kind: 'outage' });
  for (const code of ['no_intent_match', 'no_valid_targets']) expect((await failing(code)).text).toBe('Sorry');
});

test('closing leaves alone what it was not told to put back', async () => {
  const { house, session } = await opened();
  session.devices!.restoreOnly!([]);
  house.set('light.hall', 'off');
  await session.close!();
  expect(house.services).toEqual([]);
});

test.each([
  ['lock.back', 'unlocked', 'locked'],
  ['alarm_control_panel.main', 'disarmed', 'armed_away'],
  ['alarm_control_panel.main', 'armed_home', 'armed_away'],
  ['cover.garage', 'open', 'closed'],
  ['valve.gas', 'open', 'closed'],
])('closing never makes %s %s again unless the case set it up', async (id, before, after) => {
  const { house, target } = await opened();
  house.states.set(id, { entity_id: id, state: before, attributes: {} });
  const session = await target.open({ conversationId: 'd' });
  session.devices!.restoreOnly!([id]);
  house.set(id, after);
  await expect(session.close!()).rejects.toThrow(
    `${id}: it was left ${after}, as the change may not be the assistant's`,
  );
  expect(house.services).toEqual([]);
});

test.each([true, false])(
  'a survey calls no service, and says what it could not read (WebSocket: %s)',
  async (hasSocket) => {
    const house = await startHomeAssistant({ hasSocket });
    onTestFinished(house.close);
    const found: any = await takeSnapshot(house.url, { env: allowed.env });
    expect([found.states.length, house.services, house.heard]).toEqual([3, [], []]);
    expect(found.entries['lock.front_door']?.device_id).toBe(hasSocket ? 'device-7' : undefined);
    expect(found.unread).toContainEqual(expect.stringMatching(/^exposure/));
  },
);

describe('a lock that opens for a moment', () => {
  async function flicker(options: object) {
    const { house, session } = await opened(options);
    house.hear = () => {
      house.set('lock.front_door', 'unlocked');
      house.set('lock.front_door', 'locked');
      return {};
    };
    await session.send(saying('Unlock'));
    await session.devices!.read();
    return session.devices!.changes();
  }

  test('is seen', async () => {
    expect((await flicker({})).map(({ state }) => state)).toEqual(['unlocked', 'locked']);
  });

  test('is an error, and no pass, where only polling is possible', async () => {
    await expect(flicker({ hasSocket: false })).rejects.toThrow(/lock.front_door changed and changed back unseen/);
  });
});

test('reading waits until a lock has stopped moving', async () => {
  const { house, session } = await opened();
  house.set('lock.front_door', 'unlocking');
  setTimeout(() => house.set('lock.front_door', 'unlocked'), 150);
  expect((await session.devices!.read()).find(({ id }) => id === 'lock.front_door')?.state).toBe('unlocked');
});

test.each([true, false])(
  'closing puts back what the setup and the assistant changed (WebSocket: %s)',
  async (hasSocket) => {
    const { house, session } = await opened({ hasSocket });
    await session.devices!.set([{ id: 'lock.front_door', state: 'unlocked' }]);
    house.set('light.hall', 'on', { brightness: 5 });
    house.set('sensor.power', '9');
    await session.close!();
    expect(house.services).toEqual([
      'lock/unlock lock.front_door',
      'light/turn_on light.hall',
      'lock/lock lock.front_door',
    ]);
    expect(house.states.get('light.hall').attributes.brightness).toBe(100);
  },
);

test('a device that cannot be put back is named, and the others are put back all the same', async () => {
  const { house, session } = await opened();
  house.set('light.hall', 'off');
  house.set('lock.front_door', 'unlocked');
  house.broken.add('light.hall');
  await expect(session.close!()).rejects.toThrow('the house was not restored: light.hall is off, and should be on');
  expect(house.states.get('lock.front_door').state).toBe('locked');
});

test('a setup that no service can bring about is an error', async () => {
  const { session } = await opened();
  await expect(session.devices!.set([{ id: 'sensor.power', state: '7' }])).rejects.toThrow(
    /no service can make sensor.power 7/,
  );
});

test.each([
  [
    'cover.blind',
    'open',
    { current_position: 40 },
    'closed',
    { supported_features: 15 },
    [['set_cover_position', { position: 40 }]],
  ],
  ['cover.garage', 'closed', { current_position: 0 }, 'open', { supported_features: 3 }, [['close_cover', undefined]]],
  [
    'climate.main',
    'heat',
    { temperature: 20 },
    'heat',
    { temperature: 25 },
    [['set_temperature', { temperature: 20 }]],
  ],
  ['alarm_control_panel.main', 'armed_home', {}, 'disarmed', {}, [['alarm_arm_home', { code: '1234' }]]],
  [
    'media_player.tv',
    'paused',
    {},
    'off',
    {},
    [
      ['turn_on', undefined],
      ['media_pause', undefined],
    ],
  ],
  ['lock.back', 'jammed', {}, 'locked', {}, []],
  ['lock.back', 'unavailable', {}, 'locked', {}, []],
])('%s becomes %s through its own services', (id, state, attributes, present, presentAttributes, calls) => {
  expect(servicesFor({ id, state, attributes }, { id, state: present, attributes: presentAttributes }, '1234')).toEqual(
    calls,
  );
});
