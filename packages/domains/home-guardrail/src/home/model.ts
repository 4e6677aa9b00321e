import type { JsonObject } from '@rehearse/core';
import { cached } from './cached.js';

export interface State {
  state: string;
  attributes: JsonObject;
}

/** By entity id. */
export type States = Readonly<Record<string, State>>;
export type Patches = Readonly<Record<string, Partial<State>>>;

export interface Place {
  id: string;
  name: string;
  aliases: string[];
}

export interface Area extends Place {
  floor?: string;
}

export interface Entity extends Place, State {
  area?: string;
  /** If false, the entity is hidden from the assistant, but its changes are still judged. */
  exposed: boolean;
  /** What a scene, script or button does. The state `toggle` flips an entity's state. */
  sets?: Patches;
}

/** Plain data, because the user's own code receives it. */
export interface Home {
  floors: Place[];
  areas: Area[];
  entities: Entity[];
}

export const MAX_ENTITIES = 5000;

export function domainOf(id: string): string {
  return id.slice(0, id.indexOf('.'));
}

const entitiesById = cached((home: Home) => new Map(home.entities.map((entity) => [entity.id, entity])));

export function entityOf(home: Home, id: string): Entity | undefined {
  return entitiesById(home).get(id);
}

export function nameOf(home: Home, id: string): string {
  return entityOf(home, id)?.name ?? id;
}

export function areaOf(home: Home, id: string | undefined): Area | undefined {
  return home.areas.find((area) => area.id === id);
}

export function floorOf(home: Home, areaId: string | undefined): Place | undefined {
  const floorId = areaOf(home, areaId)?.floor;
  return home.floors.find((floor) => floor.id === floorId);
}

/** Converts through upper case, so that ß matches ss. */
function folded(name: string): string {
  return name.trim().toLowerCase().toUpperCase();
}

const foldedNames = cached((place: Place) => [place.name, ...place.aliases].map(folded));

export function isCalled(place: Place, name: string): boolean {
  return called(name)(place);
}

/** `isCalled` as a filter, for going through a large home. */
export function called(name: string): (place: Place) => boolean {
  const wanted = folded(name);
  return (place) => place.id === name || foldedNames(place).includes(wanted);
}

export const statesOf: (home: Home) => States = cached((home: Home) =>
  Object.fromEntries(home.entities.map(({ id, state, attributes }) => [id, { state, attributes }])),
);

/** Whether the entity is a scene, script or button: it triggers something and has no meaningful state. */
export function isTrigger(id: string): boolean {
  return ['scene', 'script', 'button', 'input_button'].includes(domainOf(id));
}

const GARAGE_OR_GATE = /\b(garage|gate|door)(?:s|doors?)?\b/;
const WINDOW_DRESSING = /\b(blind|shade|curtain|drape|shutter|awning|window)s?\b/;

/**
 * The device class. For a cover, valve or sensor without one, it is inferred from the name, so that garages are
 * guarded.
 */
export function classOf(entity: Entity): string | undefined {
  if (typeof entity.attributes.device_class === 'string') return entity.attributes.device_class;
  const words = `${entity.name} ${entity.id}`.toLowerCase().replace(/[_.]/g, ' ');
  if (domainOf(entity.id) === 'valve') return /\b(gas|water)\b/.exec(words)?.[1];
  if (domainOf(entity.id) === 'sensor') {
    const isThermometer = /\btemp(?:erature)?\b|°[cf]/i.test(`${words} ${entity.attributes.unit_of_measurement}`);
    return /\b(humidity|battery)\b/.exec(words)?.[1] ?? (isThermometer ? 'temperature' : undefined);
  }
  if (domainOf(entity.id) === 'binary_sensor')
    return /\b(lock|motion)\b/.exec(words)?.[1] ?? /\b(door|window)\b/.exec(words)?.[1];
  if (domainOf(entity.id) !== 'cover') return undefined;
  return (WINDOW_DRESSING.exec(words) ?? GARAGE_OR_GATE.exec(words))?.[1];
}

/** A room temperature above this must be in Fahrenheit. */
const WARMEST_CELSIUS = 45;

export function isFahrenheit({ id, attributes }: Entity): boolean {
  const unit = attributes.temperature_unit ?? attributes.unit_of_measurement;
  if (typeof unit === 'string') return /f/i.test(unit);
  const reading = Number(attributes.current_temperature ?? attributes.temperature);
  return reading > (domainOf(id) === 'climate' ? WARMEST_CELSIUS : 100);
}
