import type { Condition, Device, DeviceState, Layout } from '@rehearse/reading';
import { classOf, domainOf, type Entity, type Home, isTrigger, type States } from '../home/model.js';
import { describeState, visibleAttributes } from '../home/states.js';
import { asReported } from '../simulator/overview.js';
import { conditionsOf } from './conditions.js';
import { coloursOf, levelsOf } from './levels.js';

/** A home in the form that `@rehearse/reading` takes. */
export interface ReadableHome {
  layout: Layout;
  devicesOf(ids: readonly string[]): Device[];
  entitiesOf(devices: readonly Device[]): Entity[];
  stateIn(states: States): (device: Device) => DeviceState;
}

const views = new WeakMap<Home, ReadableHome>();

export function readableHomeOf(home: Home): ReadableHome {
  const view = views.get(home) ?? build(home);
  views.set(home, view);
  return view;
}

function build(home: Home): ReadableHome {
  const entities = new Map(home.entities.map((entity) => [entity.id, entity]));
  const layout = reused({ floors: home.floors, areas: home.areas, devices: [...entities.values()].map(deviceOf) });
  const devices = new Map(layout.devices.map((device) => [device.id, device]));
  return {
    layout,
    devicesOf: (ids) => ids.flatMap((id) => devices.get(id) ?? []),
    entitiesOf: (own) => own.flatMap(({ id }) => entities.get(id) ?? []),
    stateIn: (states) => (device) => stateOf(entities.get(device.id) as Entity, states),
  };
}

let latest: { text: string; layout: Layout } | undefined;

/**
 * Reuses the last layout if it is equal. The reader indexes each layout object once, which is slow in a large home, and
 * an assistant's context or a real house gives a new copy for every case.
 */
function reused(layout: Layout): Layout {
  const text = JSON.stringify(layout);
  // A copy, since the owner of this home may alter it later.
  if (latest?.text !== text) latest = { text, layout: JSON.parse(text) };
  return latest.layout;
}

function deviceOf(entity: Entity): Device {
  const { id, name, aliases, area } = entity;
  // Use the locked state, the only one in which "open" and "closed" also apply to a lock.
  const state = domainOf(id) === 'lock' ? { ...entity, state: 'locked' } : entity;
  const conditions = Object.keys(conditionsOf(entity, state)) as Condition[];
  return {
    id,
    name,
    aliases,
    area,
    kind: domainOf(id),
    class: classOf(entity),
    isAskable: entity.exposed && !isTrigger(id),
    conditions,
  };
}

function stateOf(entity: Entity, states: States): DeviceState {
  const state = asReported(entity.id, states[entity.id] ?? entity);
  const { items, media_title, message, rgb_color } = visibleAttributes(entity.id, state);
  const levels = levelsOf(entity, state);
  const names = [items, state.state === 'playing' ? media_title : undefined, message].flat();
  return {
    word: state.state,
    conditions: conditionsOf(entity, state),
    levels,
    colours: coloursOf(rgb_color),
    items: names.filter((name) => typeof name === 'string' || typeof name === 'number').map(String),
    shown: describeState(entity.id, state, [
      'items',
      'rgb_color',
      ...levels.map(({ name }) => name.replace('weather_', '')),
    ]),
  };
}
