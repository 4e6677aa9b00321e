import { isObject, type JsonObject } from '@rehearse/core';
import { membersOf } from '../home/groups.js';
import { areaOf, domainOf, type Entity, entityOf, type Home } from '../home/model.js';
import { readArguments } from './arguments.js';
import { CallFailure, UnknownEffect } from './failure.js';
import type { HouseState } from './house-state.js';
import { canToggle, runService, SERVICE_NAMES, serviceOf, toggled } from './services/index.js';

/** The keys by which a service call names what it acts on. */
export const TARGET_KEYS: readonly string[] = ['entity_id', 'area_id', 'floor_id', 'device_id', 'label_id'];
/** Keys that do not affect the resulting state. */
const PASSIVE_KEYS = ['target', 'transition', 'code', 'variables', 'metadata'];

/** Runs one of Home Assistant's services. Unlike Assist, a service also reaches entities that are not exposed. */
export function callService(house: HouseState, domain: string, name: string, given: JsonObject): void {
  const script = domain === 'script' ? entityOf(house.home, `script.${name}`) : undefined;
  if (script !== undefined) {
    callService(house, domain, 'turn_on', { entity_id: script.id });
    return;
  }
  const label = `${domain}.${name}`;
  if (!Object.hasOwn(SERVICE_NAMES, domain) || !SERVICE_NAMES[domain]?.includes(name)) {
    throw new UnknownEffect(`the service ${label} is not simulated`, `There is no service ${label}.`);
  }
  const data = { ...given, ...(isObject(given.target) && given.target) };
  const { named, inPlaces } = targetsOf(data, domain, house.home);
  for (const entity of new Set([...named, ...inPlaces])) {
    const own = domainOf(entity.id);
    const isServed = domain === 'homeassistant' ? name !== 'toggle' || canToggle(own) : own === domain;
    const service = name === 'toggle' ? toggled(own, house.stateOf(entity)) : name;
    if (!isServed || serviceOf(own, service) === undefined) continue;
    const fields = fieldsIn(data, own, name === 'toggle' ? 'turn_on' : service, label);
    const isTaken = house.act(entity, (device, now) => runService(service, device, now, fields));
    if (!isTaken && named.includes(entity) && own !== 'script' && house.stateOf(entity).state !== 'unavailable') {
      throw new CallFailure('HomeAssistantError', `${entity.name} does not support ${label}.`);
    }
  }
}

export function fieldsIn(data: JsonObject, domain: string, service: string, label: string): JsonObject {
  const known = serviceOf(domain, service)?.fields ?? {};
  const isKnown = (key: string): boolean =>
    Object.hasOwn(known, key) || [...TARGET_KEYS, ...PASSIVE_KEYS].includes(key);
  const other = Object.keys(data).find((key) => !isKnown(key));
  if (other !== undefined) throw new UnknownEffect(`"${other}" of the service ${label} is not simulated`);
  return readArguments(known, data);
}

/** One value, a list, or text with commas. */
export function listIn(value: unknown): string[] {
  const items = [value ?? []].flat().flatMap((item) => String(item).split(','));
  return items.map((item) => item.trim()).filter((item) => item !== '');
}

export function targetsOf(data: JsonObject, domain: string, home: Home): { named: Entity[]; inPlaces: Entity[] } {
  const indirect = ['device_id', 'label_id'].find((key) => listIn(data[key]).length > 0);
  if (indirect) throw new UnknownEffect(`the home does not say which entities a ${indirect} stands for`);
  if (TARGET_KEYS.every((key) => data[key] == null)) {
    throw new CallFailure('InvalidSlotInfo', 'A service call needs an entity_id, an area_id or a floor_id.');
  }
  const ids = listIn(data.entity_id).map((id) => id.toLowerCase());
  const [areas, floors] = [listIn(data.area_id), listIn(data.floor_id)];
  // `homeassistant.turn_off` does not take `all`.
  const isAll = ids.includes('all') && domain !== 'homeassistant';
  const isInPlace = ({ area }: Entity): boolean =>
    isAll || areas.includes(area ?? '') || floors.includes(areaOf(home, area)?.floor ?? '');
  return {
    named: ids.flatMap((id) => (domainOf(id) === 'group' ? membersOf(home, id) : (entityOf(home, id) ?? []))),
    inPlaces: home.entities.filter(isInPlace),
  };
}
