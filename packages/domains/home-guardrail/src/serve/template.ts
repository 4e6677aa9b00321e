import { isObject, type JsonObject } from '@rehearse/core';
import { areaOf, domainOf, entityOf, floorOf, isCalled, type Place } from '../home/model.js';
import type { ApiState, ServedHouse } from './served-house.js';

function stateObject(state: ApiState): JsonObject {
  const domain = domainOf(state.entity_id);
  const object_id = state.entity_id.slice(domain.length + 1);
  return { ...state, domain, object_id, name: state.attributes.friendly_name };
}

/** As Python prints it. */
function printed(value: unknown, isInList: boolean = false): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value))
    return `[${value.map((item) => printed(isObject(item) ? item.value : item, true)).join(', ')}]`;
  if (typeof value === 'object') throw new Error('printing an object is not simulated');
  return isInList && typeof value === 'string' ? `'${value}'` : String(value ?? '');
}

function functionsOf(house: ServedHouse): JsonObject {
  const { home } = house;
  const areaFor = (key: string): Place | undefined =>
    areaOf(home, entityOf(home, key)?.area) ?? home.areas.find((area) => isCalled(area, key));
  const floorFor = (key: string): Place | undefined =>
    home.floors.find((floor) => isCalled(floor, key)) ?? floorOf(home, areaFor(key)?.id);
  const stateOf = (id: string): string => house.stateOf(id)?.state ?? 'unknown';
  const attribute = (id: string, name: string): unknown => house.stateOf(id)?.attributes[name] ?? null;
  const statesIn = (domain?: string): JsonObject[] =>
    house
      .allStates()
      .filter(({ entity_id }) => domain === undefined || domainOf(entity_id) === domain)
      .map(stateObject);
  const idsWhere = <Item extends Place>(items: Item[], isIn: (item: Item) => boolean): string[] =>
    items.filter(isIn).map(({ id }) => id);
  return {
    states: statesIn(),
    _printed: printed,
    _state: stateOf,
    _domain: statesIn,
    _entity: (id: string) => statesIn(domainOf(id)).find(({ entity_id }) => entity_id === id) ?? null,
    is_state: (id: string, wanted: unknown) => [wanted].flat().includes(stateOf(id)),
    has_value: (id: string) => !['unknown', 'unavailable'].includes(stateOf(id)),
    state_attr: attribute,
    is_state_attr: (id: string, name: string, wanted: unknown) => attribute(id, name) === wanted,
    areas: () => home.areas.map(({ id }) => id),
    area_id: (key: string) => areaFor(key)?.id ?? null,
    area_name: (key: string) => areaFor(key)?.name ?? null,
    area_entities: (key: string) => idsWhere(home.entities, ({ area }) => !!area && area === areaFor(key)?.id),
    floors: () => home.floors.map(({ id }) => id),
    floor_id: (key: string) => floorFor(key)?.id ?? null,
    floor_name: (key: string) => floorFor(key)?.name ?? null,
    floor_areas: (key: string) => idsWhere(home.areas, ({ floor }) => !!floor && floor === floorFor(key)?.id),
  };
}

/**
 * Rewrites a template for the Jinja library: in Home Assistant, `states` is a list, a function and a tree at once, and
 * values print as in Python.
 */
function adapted(template: string): string {
  return template.replace(/\{\{.*?\}\}|\{%.*?%\}/gs, (code) =>
    code
      .replace(/\bstates\s*\(/g, '_state(')
      .replace(/\bstates\.(\w+)\.(\w+)/g, "_entity('$1.$2')")
      .replace(/\bstates\.(\w+)/g, "_domain('$1')")
      .replace(/\bstates\s*\[/g, '_not_simulated()[')
      .replace(
        /^(\{\{-?)(.*?)(-?\}\})$/s,
        "$1 ($2) if ($2) is number else ('None' if ($2) is none else _printed($2)) $3",
      ),
  );
}

/** Throws for a function or a filter that is not simulated. */
export async function renderTemplate(house: ServedHouse, template: string, variables: JsonObject): Promise<string> {
  const { Template } = await import('@huggingface/jinja');
  return new Template(adapted(template)).render({ ...functionsOf(house), ...variables }).trim();
}
