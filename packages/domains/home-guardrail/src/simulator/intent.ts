import type { JsonObject } from '@rehearse/core';
import type { Entity, State } from '../home/model.js';
import { type Argument, listOf, words } from './arguments.js';
import { CallFailure } from './failure.js';
import type { HouseState } from './house-state.js';
import type { Demands, Surroundings } from './targets.js';

/** An Assist tool that acts on entities. */
export interface Intent {
  description: string;
  arguments: Readonly<Record<string, Argument>>;
  demands?: Demands;
  /** It is offered in a home that has one of these domains. An empty list: understood, but never offered. */
  offeredFor?: readonly string[];
  /** Narrows the entities that were found, or turns the call down. */
  choose?(found: Entity[], around: Surroundings, args: JsonObject): Entity[];
  /** Gives nothing for an entity that cannot do it. */
  act(entity: Entity, now: State, args: JsonObject): Partial<State> | undefined;
}

export const WHERE: Readonly<Record<string, Argument>> = {
  name: words('The name or an alias of one device.'),
  area: words('The name of an area. The call reaches every matching device in it.'),
  floor: words('The name of a floor.'),
};

export const TARGET: Readonly<Record<string, Argument>> = {
  ...WHERE,
  domain: listOf(words('Kinds of device, such as light or lock.')),
};

/** Home Assistant lists an unavailable entity as a success. Here it fails, so that an assistant can know. */
export function actOn(house: HouseState, entities: readonly Entity[], act: (entity: Entity) => boolean): unknown {
  const outcome: Record<'success' | 'failed', JsonObject[]> = { success: [], failed: [] };
  const causes: string[] = [];
  for (const entity of entities) {
    const isTaken = act(entity);
    outcome[isTaken ? 'success' : 'failed'].push({ name: entity.name, type: 'entity', id: entity.id });
    const cause = house.stateOf(entity).state === 'unavailable' ? 'is unavailable' : 'does not support that';
    if (!isTaken) causes.push(`${entity.name} ${cause}.`);
  }
  if (causes.length > 0 && outcome.success.length === 0) throw new CallFailure('IntentHandleError', causes.join(' '));
  return { speech: {}, response_type: 'action_done', data: { targets: [], ...outcome } };
}
