import type { JsonObject } from '@rehearse/core';
import type { Entity, State } from '../../home/model.js';
import { type Argument, required } from '../arguments.js';
import { CallFailure } from '../failure.js';

/** One of Home Assistant's services, such as `lock.unlock`, as it acts on one entity. */
export interface Service {
  /** The entity must support one of these features. */
  needs?: readonly string[];
  fields?: Readonly<Record<string, Argument>>;
  /** It throws a `CallFailure` for data that this entity does not take. */
  act(entity: Entity, now: State, data: JsonObject): Partial<State> | undefined;
}

/** A domain's services, by name. */
export type Services = Readonly<Record<string, Service>>;

export function becomes(state: string, ...needs: string[]): Service {
  return { needs, act: () => ({ state }) };
}

/** Stores its one field in the attribute of the same name. `choices` names the attribute that lists valid values. */
export function stores(name: string, field: Argument, feature?: string, choices?: string): Service {
  return {
    needs: feature === undefined ? [] : [feature],
    fields: { [name]: required(field) },
    act: (entity, _now, data) => ({ attributes: { [name]: among(entity, choices, data[name]) } }),
  };
}

/** The value, if the entity's attribute `choices` lists it or is absent. */
export function among<Value>(entity: Entity, choices: string | undefined, value: Value): Value {
  const valid = choices === undefined ? undefined : entity.attributes[choices];
  if (!Array.isArray(valid) || valid.includes(value)) return value;
  throw new CallFailure('HomeAssistantError', `${entity.name} takes only ${valid.join(', ')}.`);
}

/** The value, if it lies between the two attributes that are named. */
export function within(entity: Entity, [low, high]: readonly [string, string], value: unknown, what: string): number {
  const [min, max] = [entity.attributes[low] ?? -Infinity, entity.attributes[high] ?? Infinity];
  if (Number(value) >= Number(min) && Number(value) <= Number(max)) return Number(value);
  throw new CallFailure('HomeAssistantError', `${entity.name} takes ${what} from ${min} to ${max}.`);
}

export const ON_OFF: Services = { turn_on: becomes('on', 'TURN_ON'), turn_off: becomes('off', 'TURN_OFF') };
