import { normalised, singular, tokensOf, wordSet } from '../text/words.js';
import type { Device, Layout, Place } from './house.js';

/** What people call a kind of device, by domain or by device class. */
const KINDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    light: 'light lighting brightness',
    lock: 'lock door',
    fan: 'fan',
    switch: 'switch',
    climate: 'thermostat temperature',
    cover: 'cover',
    valve: 'valve',
    vacuum: 'vacuum',
    todo: 'list',
    calendar: 'calendar',
    weather: 'weather forecast',
    scene: 'scene',
    sensor: 'sensor',
    binary_sensor: 'sensor',
    alarm_control_panel: 'alarm security',
    media_player: 'player music volume',
    garage: 'door',
    garage_door: 'door',
    moisture: 'leak',
  }),
);

/** Looser words, which count only in a home where nothing has them in its name. */
const SYNONYMS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    light: 'lamp bulb',
    lock: 'deadbolt',
    switch: 'plug outlet socket',
    climate: 'heating heater ac aircon hvac',
    vacuum: 'robot hoover cleaner',
    alarm_control_panel: 'system panel',
    media_player: 'speaker',
    tv: 'television telly',
    blind: 'shade curtain shutter',
    shade: 'blind curtain shutter',
    curtain: 'drape blind shade',
    shutter: 'blind shade',
  }),
);

/** Too common to point at a device, even where a name holds them. */
const COMMON = wordSet('the a an of in on off and or to at for is it my all no not open closed locked up down');

export interface Known {
  device: Device;
  /** The words of its name, and of each alias. */
  names: string[][];
  kinds: Set<string>;
  /** Every word that may be used of it, its area's and floor's included. */
  words: Set<string>;
}

export interface Vocabulary {
  known: Known[];
  byDevice: Map<Device, Known>;
  /** Each name of an area or floor, with the areas that it stands for. */
  places: { words: string[]; areas: string[] }[];
  /** Names of several words, one of which reads as a yes or a no. */
  misleadingNames: string[];
  words: Set<string>;
}

const vocabularies = new WeakMap<Layout, Vocabulary>();

export function vocabularyOf(layout: Layout): Vocabulary {
  const vocabulary = vocabularies.get(layout) ?? build(layout);
  vocabularies.set(layout, vocabulary);
  return vocabulary;
}

function namesOf(place: Place | undefined): string[][] {
  return (place ? [place.name, ...place.aliases] : []).map((name) =>
    tokensOf(normalised(name))
      .filter((word) => !COMMON.has(word) && /[\p{L}\p{N}]/u.test(word))
      .map(singular),
  );
}

function build(layout: Layout): Vocabulary {
  const named = new Set(layout.devices.flatMap(namesOf).flat());
  const areas = new Map(layout.areas.map((area) => [area.id, area]));
  const known = layout.devices.map((device): Known => {
    const deviceClass = device.class;
    const lookUp = (table: typeof KINDS): string[] =>
      [device.kind, deviceClass ?? ''].flatMap((key) => table.get(key)?.split(' ') ?? []);
    const kinds = new Set([...lookUp(KINDS), ...lookUp(SYNONYMS).filter((word) => !named.has(word))]);
    if (deviceClass !== undefined && deviceClass !== 'garage') kinds.add(deviceClass);
    const names = namesOf(device);
    const area = areas.get(device.area ?? '');
    const places = [area, layout.floors.find(({ id }) => id === area?.floor)].flatMap(namesOf);
    const idWords = tokensOf(device.id).filter((word) => named.has(word));
    return { device, names, kinds, words: new Set([...kinds, ...names.flat(), ...places.flat(), ...idWords]) };
  });
  const places = [
    ...layout.areas.map((area) => ({ place: area, areas: [area.id] })),
    ...layout.floors.map((floor) => ({
      place: floor,
      areas: layout.areas.filter((area) => area.floor === floor.id).map((area) => area.id),
    })),
  ].flatMap(({ place, areas }) => namesOf(place).map((words) => ({ words, areas })));
  const words = new Set([...known.flatMap((item) => [...item.words]), ...places.flatMap((place) => place.words)]);
  const misleadingNames = layout.devices
    .flatMap(({ name, aliases }) => [name, ...aliases])
    .filter((name) => /\b(?:no|not|yes|never)\b/i.test(name) && name.includes(' '));
  return { known, misleadingNames, byDevice: new Map(known.map((own) => [own.device, own])), places, words };
}
