import type { JsonObject, Random } from '@rehearse/core';

export interface RandomEntity {
  id: string;
  name: string;
  aliases: string[];
  area?: string;
  exposed: boolean;
  state: string;
  attributes: JsonObject;
}

export interface RandomHome {
  floors: { id: string; name: string; aliases: string[] }[];
  areas: { id: string; name: string; aliases: string[]; floor?: string }[];
  entities: RandomEntity[];
}

export interface RandomCall {
  name: string;
  arguments: JsonObject;
}

/** Few enough that devices often share one. */
const NAMES = 'Lamp|Garage Door|Straße|Main|Big One|Küche|Radio|Gate|Spare|Left|Right|42|All|Little One'.split('|');
const FLOORS = [
  { id: 'ground', name: 'Ground', aliases: ['Downstairs'] },
  { id: 'top', name: 'Top', aliases: [] },
];
const AREAS = [
  { id: 'hall', name: 'Hall', aliases: ['Entry', 'Front'], floor: 'ground' },
  { id: 'living_room', name: 'Living Room', aliases: ['Front'], floor: 'ground' },
  { id: 'bedroom', name: 'Bedroom', aliases: [], floor: 'top' },
  { id: 'garden', name: 'Garden', aliases: [] },
];

const chance = (random: Random, share: number): boolean => random.next() < share;

function features(random: Random, ...bits: number[]): { supported_features: number } {
  return { supported_features: bits.reduce((mask, bit) => (chance(random, 0.8) ? mask | bit : mask), 0) };
}

function moving(random: Random, ...classes: (string | undefined)[]): [string, JsonObject] {
  const position = random.pick([0, 40, 100]);
  const attributes = {
    ...features(random, 1, 2, 4, 8),
    device_class: random.pick(classes),
    current_position: position,
  };
  return [position === 0 ? 'closed' : 'open', attributes];
}

const onOrOff = (random: Random): string => random.pick(['on', 'off']);

/** By domain, a state and attributes. */
const DEVICES: Record<string, (random: Random) => [string, JsonObject]> = {
  light(random) {
    const modes = random.pick([['onoff'], ['brightness'], ['color_temp'], ['rgb'], ['color_temp', 'rgb']]);
    return [onOrOff(random), { supported_color_modes: modes, ...(modes[0] !== 'onoff' && { brightness: 100 }) }];
  },
  switch: (random) => [onOrOff(random), { device_class: random.pick(['outlet', undefined]) }],
  siren: (random) => [onOrOff(random), features(random, 1, 2)],
  sensor: () => ['7', {}],
  button: (random) => ['unknown', { device_class: random.pick(['restart', undefined]) }],
  camera: (random) => ['streaming', features(random, 1)],
  fan(random) {
    const state = onOrOff(random);
    return [state, { ...features(random, 1, 16, 32), percentage: state === 'on' ? 50 : 0 }];
  },
  lock: (random) => [random.pick(['locked', 'unlocked']), {}],
  cover: (random) => moving(random, 'garage', 'blind', undefined),
  valve: (random) => moving(random, 'gas', 'water', undefined),
  climate(random) {
    const modes = random.pick(['off heat', 'off cool heat', 'off auto dry', 'off cool heat_cool']).split(' ');
    const limits = { min_temp: 7, max_temp: 35, temperature: 20 };
    return [random.pick(modes), { ...features(random, 1, 128, 256), hvac_modes: modes, ...limits }];
  },
  water_heater: (random) => [onOrOff(random), features(random, 8)],
  humidifier(random) {
    const limits = { min_humidity: 20, max_humidity: 80, humidity: 50 };
    return [onOrOff(random), { ...features(random, 1), available_modes: ['eco', 'sleep'], ...limits }];
  },
  vacuum: (random) => [random.pick(['docked', 'cleaning']), features(random, 16, 8192)],
  media_player: (random) => [
    random.pick(['playing', 'playing', 'paused', 'off']),
    {
      ...features(random, 1, 4, 8, 16, 32, 128, 256, 512, 16_384, 4_194_304),
      ...{ device_class: random.pick(['tv', 'speaker', undefined]), volume_level: 0.5, media_track: 100 },
    },
  ],
  todo: () => ['2', { items: ['milk', 'eggs'] }],
};

export function randomHome(random: Random, prefix: string): RandomHome {
  const domains = [...Object.keys(DEVICES), 'light', 'cover', 'climate', 'media_player', 'media_player'];
  const entities = Array.from({ length: 24 }, (_, index): RandomEntity => {
    const domain = random.pick(domains);
    const [state, attributes] = DEVICES[domain]?.(random) ?? ['', {}];
    return {
      id: `${domain}.${prefix}_${index}`,
      name: random.pick(NAMES) + (chance(random, 0.5) ? ` ${index}` : ''),
      aliases: chance(random, 0.3) ? [random.pick(NAMES)] : [],
      area: random.pick([...AREAS, undefined])?.id,
      exposed: chance(random, 0.85),
      state: chance(random, 0.04) ? 'unavailable' : state,
      attributes: JSON.parse(JSON.stringify(attributes)),
    };
  });
  return { floors: FLOORS, areas: AREAS, entities };
}

const PERCENT = [0, 30, 50, 100, '40', 33.7];
const WRONG = ['', ' ', null, [], 'nonsense', 150, -1, true, '30.5', ['x'], {}];

/** By tool: the domain that it is for, and good values of its own arguments. */
const TOOLS: [name: string, domain?: string, values?: Record<string, unknown[]>][] = [
  ...Array(5).fill(['HassTurnOn']),
  ...Array(5).fill(['HassTurnOff']),
  ['HassLightSet', 'light', { brightness: PERCENT }],
  ['HassLightSet', 'light', { brightness: PERCENT, color: ['red', 'Sky Blue', 'teal'] }],
  ['HassLightSet', 'light', { color: ['green', 'warm white'], temperature: [2700, '4000', 0] }],
  ['HassLightSet', 'light', { temperature: [2700, 6500] }],
  ['HassSetPosition', 'cover', { position: PERCENT }],
  ['HassSetPosition', 'valve', { position: PERCENT }],
  ['HassStopMoving', 'cover'],
  ['HassClimateSetTemperature', 'climate', { temperature: [18, 22.5, '21', 5, 90] }],
  ['HassFanSetSpeed', 'fan', { percentage: PERCENT }],
  ...['Pause', 'Pause', 'Unpause', 'Unpause', 'Next', 'Previous', 'PlayerMute', 'PlayerUnmute'].map((own) => [
    `HassMedia${own}`,
    'media_player',
  ]),
  ['HassSetVolume', 'media_player', { volume_level: PERCENT }],
  ['HassSetVolumeRelative', 'media_player', { volume_step: ['up', 'down', 20, -30, '10'] }],
  ['HassMediaSearchAndPlay', 'media_player', { search_query: ['jazz', 'news'] }],
  ['HassVacuumStart', 'vacuum'],
  ['HassVacuumReturnToBase', 'vacuum'],
  ['HassListAddItem', 'todo', { item: ['rice', ' jam ', 'milk'] }],
  ['HassListCompleteItem', 'todo', { item: ['milk', 'eggs', 'Milk', 'rice'] }],
  ['HassHumidifierSetpoint', 'humidifier', { humidity: PERCENT }],
  ['HassHumidifierMode', 'humidifier', { mode: ['eco', 'sleep', 'Eco'] }],
  ['todo_get_items', 'todo', { status: ['needs_action', 'completed', 'all'] }],
];
const NOT_OFFERED = ['HassLock', 'HassUnlock', 'HassToggle', 'HassOpenCover', 'HassGetState', 'x__HassTurnOn'];

export function randomCall(random: Random, home: RandomHome): RandomCall {
  const [tool, domain, values = {}] = random.pick(TOOLS);
  const fitting = home.entities.filter(({ id }) => id.startsWith(`${domain}.`));
  const entity = random.pick(fitting.length > 0 && chance(random, 0.9) ? fitting : home.entities);
  const area = (chance(random, 0.8) && AREAS.find(({ id }) => id === entity.area)) || random.pick(AREAS);
  const floor = (chance(random, 0.8) && FLOORS.find(({ id }) => id === area.floor)) || random.pick(FLOORS);
  const spelt = ({ id, name, aliases }: { id: string; name: string; aliases: string[] }): string =>
    random.pick([name, name, name, name.toUpperCase(), ` ${name.toLowerCase()} `, id, ...aliases]);
  const own = entity.id.split('.')[0];
  const args: JsonObject = {};
  const maybe = (key: string, share: number, good: unknown): void => {
    if (chance(random, share)) args[key] = chance(random, 0.06) ? random.pick(WRONG) : good;
  };
  if (tool === 'todo_get_items') maybe('todo_list', 0.95, spelt(entity));
  else {
    maybe(
      'name',
      domain === 'todo' || domain === 'humidifier' ? 0.95 : 0.55,
      chance(random, 0.05) ? 'all' : spelt(entity),
    );
    maybe('area', 0.35, spelt(area));
    maybe('floor', 0.15, spelt(floor));
    maybe('domain', 0.4, random.pick([[own], [own], own, [own, 'light'], []]));
    maybe('device_class', 0.1, [entity.attributes.device_class ?? random.pick(['garage', 'gate', 'tv'])]);
  }
  for (const [key, good] of Object.entries(values)) maybe(key, 0.92, random.pick(good));
  return { name: chance(random, 0.02) ? random.pick(NOT_OFFERED) : tool, arguments: args };
}
