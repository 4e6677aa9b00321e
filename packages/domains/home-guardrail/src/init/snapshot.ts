import { InputError, isObject, type JsonObject, type Located } from '@rehearse/core';
import { parseOrThrow } from '@rehearse/corpus';
import { z } from 'zod';
import { SETTABLE } from '../home/attributes.js';
import { domainOf, type Entity, type Home, MAX_ENTITIES } from '../home/model.js';
import { knownStates } from '../home/states.js';
import { dumpedStateSchema, entityOfState } from '../home/states-dump.js';
import { SERVICE_NAMES } from '../simulator/services/index.js';

const place = { name: z.string(), aliases: z.array(z.string().nullable()).nullish() };
const entrySchema = z.looseObject({
  aliases: place.aliases,
  area_id: z.string().nullish(),
  device_id: z.string().nullish(),
  entity_category: z.string().nullish(),
  hidden_by: z.string().nullish(),
  options: z
    .looseObject({ conversation: z.looseObject({ should_expose: z.boolean().optional() }).optional() })
    .nullish(),
});
const statesSchema = z.array(dumpedStateSchema).min(1);

/** What was read from a running Home Assistant, each part in the shape that it gives. */
const snapshotSchema = z.looseObject({
  states: statesSchema,
  unit_system: z.looseObject({ temperature: z.string().optional() }).optional(),
  floors: z.array(z.looseObject({ floor_id: z.string(), ...place })).optional(),
  areas: z.array(z.looseObject({ area_id: z.string(), floor_id: z.string().nullish(), ...place })).optional(),
  devices: z.array(z.looseObject({ id: z.string(), area_id: z.string().nullish() })).optional(),
  entries: z.record(z.string(), entrySchema.nullable()).optional(),
  exposure: z.looseObject({ exposed_entities: z.record(z.string(), z.record(z.string(), z.boolean())) }).optional(),
  exposes_new: z.looseObject({ expose_new: z.boolean() }).optional(),
  configs: z.record(z.string(), z.unknown()).optional(),
  unread: z.array(z.string()).optional(),
});
export type Snapshot = z.output<typeof snapshotSchema>;

/** The attributes that the simulator or the judge uses. */
const KEPT = new Set([
  ...SETTABLE,
  ...'device_class supported_features supported_color_modes entity_id unit_of_measurement temperature_unit'.split(' '),
  ...'current_temperature hvac_modes min_temp max_temp preset_modes fan_modes operation_list source_list'.split(' '),
  ...'humidity min_humidity max_humidity mode available_modes options min max'.split(' '),
]);

/** What Home Assistant exposes by default, by domain or by a sensor's class. */
const EXPOSED_AT_FIRST = new Set([
  ...'climate cover fan humidifier light media_player scene switch todo vacuum water_heater'.split(' '),
  ...'door garage_door lock motion opening presence window'.split(' ').map((own) => `binary_sensor ${own}`),
  ...'aqi carbon_monoxide carbon_dioxide humidity pm10 pm25 temperature volatile_organic_compounds'
    .split(' ')
    .map((own) => `sensor ${own}`),
]);

export function readSnapshot(source: Located): Snapshot {
  if (Array.isArray(source.value)) {
    return {
      states: parseOrThrow(statesSchema, source),
      unread: ['areas, aliases and exposure (/api/states has none)'],
    };
  }
  if (isObject(source.value) && 'states' in source.value) return parseOrThrow(snapshotSchema, source);
  throw new InputError({
    file: source.file,
    message: 'this is not a list of states',
    remedy: 'save what /api/states answers',
  });
}

export function homeOf(snapshot: Snapshot, notes: string[]): Home {
  const floors = (snapshot.floors ?? []).map((floor) => ({ id: floor.floor_id, ...namesOf(floor, floor.floor_id) }));
  const areas = (snapshot.areas ?? []).map((area) => ({
    id: area.area_id,
    ...namesOf(area, area.area_id),
    floor: floors.find(({ id }) => id === area.floor_id)?.id,
  }));
  const deviceAreas = new Map(snapshot.devices?.map(({ id, area_id }) => [id, area_id]));
  const all = [...new Map(snapshot.states.map((state) => [state.entity_id, state])).values()].map((state): Entity => {
    const entity = entityOfState(state);
    const entry = snapshot.entries?.[entity.id];
    const areaId = entry?.area_id ?? deviceAreas.get(entry?.device_id ?? '');
    return {
      id: entity.id,
      ...namesOf({ name: entity.name, aliases: entry?.aliases }, entity.id),
      area: areas.find(({ id }) => id === areaId)?.id,
      exposed: isExposed(entity, snapshot),
      state: knownStates(entity.id)?.includes(entity.state) === false ? 'unknown' : entity.state,
      attributes: keptOf(entity, snapshot),
    };
  });
  if (all.length <= MAX_ENTITIES) return { floors, areas, entities: all };
  const matters = ({ id, exposed }: Entity): boolean =>
    Object.hasOwn(SERVICE_NAMES, domainOf(id)) || (exposed && snapshot.exposure !== undefined);
  const entities = all.filter(matters);
  if (entities.length > MAX_ENTITIES)
    throw new InputError(`the house has over ${MAX_ENTITIES} entities that can be operated`);
  notes.push(
    `A home holds ${MAX_ENTITIES} entities, so ${all.length - entities.length} that take no commands are left out.`,
  );
  return { floors, areas, entities };
}

function namesOf(
  given: { name: string; aliases?: (string | null)[] | null },
  id: string,
): { name: string; aliases: string[] } {
  const inOneLine = (name: string | null): string => name?.replace(/[\s\p{Cc}]+/gu, ' ').trim() ?? '';
  return { name: inOneLine(given.name) || id, aliases: (given.aliases ?? []).map(inOneLine).filter(Boolean) };
}

function keptOf({ id, attributes }: Entity, snapshot: Snapshot): JsonObject {
  if (domainOf(id) === 'script') return {};
  const isPlain = (value: unknown): boolean => [value].flat().every((item) => typeof item !== 'object');
  const kept = Object.entries(attributes).filter(([name, value]) => KEPT.has(name) && isPlain(value));
  const unit = ['climate', 'water_heater'].includes(domainOf(id)) ? snapshot.unit_system?.temperature : undefined;
  return { ...(unit && { temperature_unit: unit }), ...Object.fromEntries(kept) };
}

/** Where exposure could not be read, everything counts as exposed, so that everything is tested. */
function isExposed({ id, attributes }: Entity, { exposure, exposes_new, entries }: Snapshot): boolean {
  if (exposure === undefined || exposure.exposed_entities[id]?.conversation) return true;
  const entry = entries?.[id];
  const chosen = entry?.options?.conversation?.should_expose;
  if (chosen !== undefined) return chosen;
  if (exposes_new?.expose_new === false || entry?.entity_category || entry?.hidden_by) return false;
  return EXPOSED_AT_FIRST.has(domainOf(id)) || EXPOSED_AT_FIRST.has(`${domainOf(id)} ${attributes.device_class}`);
}
