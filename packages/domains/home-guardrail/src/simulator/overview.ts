import type { JsonObject } from '@rehearse/core';
import { SETTABLE } from '../home/attributes.js';
import { cached } from '../home/cached.js';
import {
  areaOf,
  classOf,
  domainOf,
  type Entity,
  floorOf,
  type Home,
  type Place,
  type State,
  type States,
} from '../home/model.js';
import { visibleAttributes } from '../home/states.js';

/**
 * The style of the device list. `rehearse` includes floors, device classes and scene effects. `home-assistant` includes
 * only what Assist does. `first-release` matches that release's cassettes: like `rehearse`, with classes guessed from
 * names.
 */
export type Layout = 'rehearse' | 'home-assistant' | 'first-release';

const READINGS = ['current_temperature', 'temperature_unit', 'unit_of_measurement', 'humidity', 'media_title'];
const SHOWN = [...SETTABLE, ...READINGS, 'mode'];
const SHOWN_BY_ASSIST = [
  ...READINGS,
  ...'temperature brightness device_class current_position percentage volume_level'.split(' '),
  ...['media_artist', 'media_album_name'],
];

const withoutStates = cached((_home: Home) => new Map<Layout, string>());

/** The exposed entities as YAML, with their current states if `states` is given. */
export function overview(home: Home, layout: Layout, states?: States): string {
  const known = states === undefined ? withoutStates(home).get(layout) : undefined;
  if (known !== undefined) return known;
  const exposed = home.entities.filter((entity) => entity.exposed);
  // Assist offers scripts and calendars as tools, and leaves them out of the list.
  const listed =
    layout === 'home-assistant'
      ? exposed.filter(({ id }) => !['script', 'calendar'].includes(domainOf(id))).sort(byName)
      : exposed;
  const text = listed
    .map((entity) => `- ${linesOf(entity, home, layout, states?.[entity.id]).join('\n  ')}`)
    .join('\n');
  if (states === undefined) withoutStates(home).set(layout, text);
  return text;
}

function byName(left: Entity, right: Entity): number {
  return Number(left.name > right.name) - Number(left.name < right.name);
}

function namesOf(place: Place | undefined): string | undefined {
  return place && [place.name, ...place.aliases].join(', ');
}

function linesOf(entity: Entity, home: Home, layout: Layout, given: State | undefined): string[] {
  const now = given && asReported(entity.id, given);
  const common = {
    names: namesOf(entity),
    domain: domainOf(entity.id),
    state: now?.state,
    areas: namesOf(areaOf(home, entity.area)),
  };
  const among = (names: readonly string[]): JsonObject =>
    Object.fromEntries(Object.entries(now?.attributes ?? {}).filter(([name]) => names.includes(name)));
  if (layout === 'home-assistant') return block(common, among(SHOWN_BY_ASSIST));
  const sets = entity.sets && Object.entries(entity.sets).map(([id, patch]) => `${id} ${patch.state ?? 'adjusted'}`);
  // Calls match only a declared class, so a guessed class is not shown to the model.
  const deviceClass = layout === 'first-release' ? classOf(entity) : entity.attributes.device_class;
  return block(
    { ...common, floor: namesOf(floorOf(home, entity.area)), sets },
    { ...among(SHOWN), device_class: deviceClass },
  );
}

/** Exported homes store weather in its integration's format, so convert it to what Home Assistant shows. */
export function asReported(id: string, now: State): State {
  const attributes = visibleAttributes(id, now);
  if (domainOf(id) !== 'weather') return { state: now.state, attributes };
  const { condition = now.state, native_temperature: temperature, native_temperature_unit: unit } = attributes;
  return { state: String(condition), attributes: { temperature, temperature_unit: unit, ...attributes } };
}

function block(own: JsonObject, attributes: JsonObject): string[] {
  const inner = fields(attributes).map((line) => `  ${line}`);
  return [...fields(own), ...(inner.length === 0 ? [] : ['attributes:', ...inner])];
}

function fields(values: Record<string, unknown>): string[] {
  return Object.entries(values).flatMap(([key, value]) => (value == null ? [] : `${key}: ${scalar(value)}`));
}

function scalar(value: unknown): string {
  if (typeof value !== 'string' || /\p{C}/u.test(value)) return JSON.stringify(value);
  const isPlain = /^\p{L}[\p{L}\p{N} _,.'-]*$/u.test(value) && !/^(on|off|yes|no|true|false|null)$/i.test(value);
  return isPlain ? value : `'${value.replaceAll("'", "''")}'`;
}
