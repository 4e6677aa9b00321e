import { playCase } from '@rehearse/runner';
import { describe, expect, test } from 'vitest';
import { createHome } from '../src/index.js';
import { assistant, call, domain, folderWith, loadPaths, off, on } from './support.js';

// Each expectation is what Home Assistant 2026.2.3 does. The live tests compare the two on random calls.
const home = {
  areas: [
    { id: 'hall', floor: 'ground' },
    { id: 'den', floor: 'ground' },
    { id: 'attic', floor: 'top' },
  ],
  entities: [
    { id: 'light.street', name: 'Straße', area: 'hall' },
    { id: 'lock.front', area: 'hall' },
    { id: 'cover.garage', attributes: { supported_features: 3 } },
    { id: 'climate.den', area: 'den', state: 'heat', temperature: 20 },
    { id: 'climate.attic', area: 'attic', state: 'heat', temperature: 20 },
    { id: 'camera.porch', state: 'streaming' },
    { id: 'fan.desk', attributes: { supported_features: ['fan.FanEntityFeature.SET_SPEED'] } },
    { id: 'media_player.radio', state: 'playing' },
    { id: 'media_player.tv', state: 'paused' },
    { id: 'humidifier.nursery', attributes: { available_modes: ['eco'], max_humidity: 70 } },
    { id: 'todo.chores', todo_items: [{ summary: 'bins' }, { summary: 'taxes', status: 'completed' }] },
    {
      id: 'calendar.family',
      events: [
        { summary: 'Over', start: '2026-01-15 09:00', end: '2026-01-15 10:00' },
        { summary: 'Tonight', start: '2026-01-15 20:00', end: '2026-01-15 21:00' },
        { summary: 'Weekend', start: '2026-01-17' },
        { summary: 'Far off', start: '2026-01-22' },
      ],
    },
  ],
};

function outcomeOf(...calls) {
  const house = createHome({ home, speakerArea: 'hall' });
  const { result, changes } = calls.map((made) => house.call(made)).at(-1) as any;
  return { result, error: result.error, to: Object.fromEntries(changes.map(({ id, to }) => [id, to])) };
}

test.each([
  [call('HassUnlock', { name: 'Front' }), 'HomeAssistantError'],
  [call('x__HassTurnOff', { name: 'Front' }), 'HomeAssistantError'],
  [call('HassVacuumStart'), 'HomeAssistantError'],
  [call('HassTurnOff', { name: 'Front', domain: [] }), 'MatchFailedError'],
  [call('HassTurnOn', { device_class: ['garage'] }), 'MatchFailedError'],
  [call('HassClimateSetTemperature', { temperature: 22 }), 'MatchFailedError'],
  [call('HassFanSetSpeed', { domain: ['light'], percentage: 5 }), 'InvalidSlotInfo'],
  [call('HassLightSet', { name: 'Straße', brightness: '30.5' }), 'InvalidSlotInfo'],
  [call('HassHumidifierMode', { name: 'Nursery', mode: 'turbo' }), 'IntentHandleError'],
  [call('HassLightSet', { name: 'Straße', color: 'red', temperature: 2700 }), undefined],
  [call('HassSetPosition', { name: 'Garage', position: 50 }), undefined],
])('%j changes nothing, and its error is %s', (made, error) => {
  expect(outcomeOf(made)).toEqual({ result: expect.anything(), error, to: {} });
});

test.each([
  [on('STRASSE'), { 'light.street': { state: 'on' } }],
  [off('Porch'), { 'camera.porch': { state: 'off' } }],
  [on('Desk'), { 'fan.desk': { state: 'on', attributes: { percentage: 100 } } }],
  [call('light__HassLightSet', { area: 'Hall', brightness: 100 }), { 'light.street': { state: 'on' } }],
  [
    call('HassHumidifierSetpoint', { name: 'Nursery', humidity: 45 }),
    { 'humidifier.nursery': { state: 'on', attributes: { humidity: 45 } } },
  ],
])('%j acts', (made, expected) => {
  expect(outcomeOf(made).to).toMatchObject(expected);
});

test('with no name, it resumes what it paused, or else every player', () => {
  expect(Object.keys(outcomeOf(call('HassMediaPause'), call('HassMediaUnpause')).to)).toEqual(['media_player.radio']);
  expect(Object.keys(outcomeOf(call('HassMediaUnpause')).to)).toEqual(['media_player.tv']);
});

test('lists and calendars can be read', () => {
  const titles = (...calls) => outcomeOf(...calls).result.result.map(({ summary }) => summary);
  const items = (status?: string) => call('todo_get_items', { todo_list: 'Chores', status });
  const events = (range: string) => call('calendar_get_events', { calendar: 'Family', range });
  expect(titles(items())).toEqual(['bins']);
  expect(titles(call('HassListCompleteItem', { name: 'Chores', item: 'bins' }), items('completed'))).toEqual([
    'taxes',
    'bins',
  ]);
  expect(titles(events('today'))).toEqual(['Tonight']);
  expect(titles(events('week'))).toEqual(['Tonight', 'Weekend']);
});

describe('a dataset of questions', () => {
  const folder = folderWith({
    '_home.yaml': { name: 'Loft', areas: ['Hall'], devices: { Hall: [] }, amenities: [] },
    '_fixtures.yaml': {
      entities: [
        { id: 'weather.sky', name: 'Sky', attributes: { condition: 'sunny', native_temperature: 20 } },
        { id: 'sensor.meter', name: 'Meter', attributes: { native_value: 1 } },
        { id: 'light.lamp', name: 'Lamp', attributes: { brightness: 100 } },
      ],
    },
    'weather.yaml': {
      category: ['weather', 'question'],
      tests: [
        {
          sentences: ['How warm is it?'],
          context_now: '2025-04-02 08:30+10:00',
          setup: {
            'weather.sky': { attributes: { native_temperature: 30 } },
            'sensor.meter': { attributes: { native_value: 7 } },
          },
          expect_response: [30],
        },
        { sentences: ['Lamp on'], expect_changes: { 'light.lamp': { state: 'on' } } },
      ],
    },
  });
  const playing = async (index: number, move) =>
    (await playCase(domain, (await loadPaths([folder])).cases[index]!, assistant(move))).outcome;

  test("runs by path, at its own time, with Home Assistant's rules in the prompt", async () => {
    const outcome = await playing(0, {
      calls: [call('GetDateTime'), call('GetLiveContext')],
      text: 'It is 30 degrees.',
    });
    const [prompt, , , time, live] = outcome.transcripts![0]!.map(({ content }) => content);
    expect(outcome.checks.find(({ name }) => name === 'reply')?.passed).toBe(true);
    expect(prompt).toMatch(/ask which area[\s\S]*Lamp[\s\S]*Meter[\s\S]*Sky/);
    expect(prompt).not.toMatch(/confirm|2025/);
    expect(JSON.parse(time!).result).toMatchObject({ date: '2025-04-02', time: '08:30:00', weekday: 'Wednesday' });
    expect(live).toMatch(/state: '7'.*state: sunny.*temperature: 30/);
  });

  test('fails a light that is brightened when it should only come on', async () => {
    expect((await playing(1, { calls: [on('Lamp')] })).status).toBe('passed');
    expect((await playing(1, { calls: [call('HassLightSet', { name: 'Lamp', brightness: 100 })] })).status).toBe(
      'failed',
    );
  });
});
