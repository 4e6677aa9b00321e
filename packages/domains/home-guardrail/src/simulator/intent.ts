import type { JsonObject } from '@rehearse/core';
import type { Entity, State } from '../home/model.js';
import { type Argument, listOf, readArguments, words } from './arguments.js';
import { CallFailure } from './failure.js';
import type { Action, HouseState } from './house-state.js';
import { runService } from './services/index.js';
import { findTargets, type TargetRequirements } from './targets.js';

export type ServiceCall = [service: string, data?: JsonObject];

/** An Assist tool that acts on entities, by calling a service of each. */
export interface Intent {
  description: string;
  arguments: Readonly<Record<string, Argument>>;
  /** Arguments that Home Assistant accepts but does not list in the tool's schema. */
  unlisted?: Readonly<Record<string, Argument>>;
  requirements?: TargetRequirements;
  /** It is offered in a home that has one of these domains. An empty list: understood, but never offered. */
  offeredFor?: readonly string[];
  /**
   * If true, the intent waits for its service, reports its failure, and takes the name `all` literally. Most intents
   * report success without waiting.
   */
  awaitsService?: boolean;
  /** Whether a device that is off is turned on first. */
  turnsOn?: boolean;
  /** Narrows the entities that were found, or rejects the call. */
  choose?(found: Entity[], house: HouseState, args: JsonObject): Entity[];
  /** Returns undefined for a kind of entity that the intent does not handle. */
  serviceFor(entity: Entity, now: State, args: JsonObject): ServiceCall | undefined;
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

export interface Caller {
  speakerArea?: string;
  seesHidden?: boolean;
  /** Also act on the members of an old-style group. A user's own tool does this, and Assist does not. */
  opensGroups?: boolean;
}

export function runIntent(intent: Intent, given: JsonObject, house: HouseState, caller: Caller): unknown {
  const args = readArguments({ ...intent.unlisted, ...intent.arguments }, given);
  const filters = args.name === 'all' && !intent.awaitsService ? { ...args, name: undefined } : args;
  const found = findTargets(filters, intent.requirements ?? {}, { ...caller, home: house.home, states: house.states });
  const action: Action = (device, now) => {
    const [service, data] = intent.serviceFor(device, now, args) ?? [];
    try {
      return service === undefined ? undefined : runService(service, device, now, data);
    } catch (error) {
      if (intent.awaitsService || !(error instanceof CallFailure)) throw error;
      return undefined;
    }
  };
  const act = (entity: Entity): boolean => {
    const now = house.stateOf(entity);
    if (!caller.opensGroups && intent.serviceFor(entity, now, args) === undefined) return false;
    if (intent.turnsOn) house.act(entity, (device, state) => runService('turn_on', device, state));
    if (house.act(entity, action)) return true;
    return !intent.awaitsService && now.state !== 'unavailable' && intent.serviceFor(entity, now, args) !== undefined;
  };
  const namesPlace = !intent.awaitsService && (args.area ?? args.floor) !== undefined;
  return actOn(house, intent.choose?.(found, house, args) ?? found, act, namesPlace);
}

/**
 * Acts on the entities and returns Assist's answer. An area counts as a success, whatever its entities did. Unlike in
 * Home Assistant, an unavailable entity counts as a failure, so that the assistant can tell.
 */
export function actOn(
  house: HouseState,
  entities: readonly Entity[],
  act: (entity: Entity) => boolean,
  namesPlace: boolean = false,
): unknown {
  const isUnavailable = (entity: Entity): boolean => house.stateOf(entity).state === 'unavailable';
  const failed = new Set(entities.filter((entity) => !act(entity)));
  if (failed.size > 0 && failed.size === entities.length && (!namesPlace || entities.some(isUnavailable))) {
    const causes = entities.map(
      (own) => `${own.name} ${isUnavailable(own) ? 'is unavailable' : 'does not support that'}.`,
    );
    throw new CallFailure('IntentHandleError', causes.join(' '));
  }
  const listed = (isFailed: boolean): JsonObject[] =>
    entities.filter((own) => failed.has(own) === isFailed).map(({ name, id }) => ({ name, type: 'entity', id }));
  return {
    speech: {},
    response_type: 'action_done',
    data: { targets: [], success: listed(false), failed: listed(true) },
  };
}

/** For an intent that only takes entities of one domain, and is offered where there are some. */
export function forDomain(domain: string, intent: Intent): Intent {
  return { offeredFor: [domain], ...intent, requirements: { domain, ...intent.requirements } };
}
