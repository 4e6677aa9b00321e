import {
  areaOf,
  called,
  domainOf,
  type Entity,
  floorOf,
  type Home,
  isCalled,
  type Place,
  type States,
} from '../home/model.js';
import { CallFailure } from './failure.js';
import { supports } from './features.js';

/** The target arguments of a call. Each narrows the others. */
export interface Filters {
  name?: string;
  area?: string;
  floor?: string;
  domain?: string[];
  device_class?: string[];
}

/** An intent's requirements for the entities that it acts on. */
export interface TargetRequirements {
  domain?: string;
  /** The entity must support all of these. */
  features?: readonly string[];
  state?: string;
  /** Exactly one entity must be left. */
  single?: boolean;
  /** The speaker's room does not decide between devices of one name. */
  ignoresSpeaker?: boolean;
}

export interface TargetScope {
  home: Home;
  states: States;
  speakerArea?: string;
  /** Include entities that are not exposed, as for a program that calls an intent directly. */
  seesHidden?: boolean;
}

/** The entities that a call reaches, by Home Assistant's rules. */
export function findTargets(filters: Filters, requirements: TargetRequirements, around: TargetScope): Entity[] {
  const { home, states } = around;
  const { name, area, floor, device_class: classes } = filters;
  const { state, features } = requirements;
  if (requirements.domain !== undefined && filters.domain?.some((domain) => domain !== requirements.domain)) {
    throw new CallFailure('InvalidSlotInfo', `The argument "domain" is not valid; it must be ${requirements.domain}.`);
  }
  const domains = filters.domain ?? (requirements.domain === undefined ? undefined : [requirements.domain]);
  if (!(name || area || floor || domains?.length || classes?.length || state || features)) {
    throw new CallFailure('IntentHandleError', 'A call cannot target all devices. Give a name, area, floor or domain.');
  }

  let found = home.entities.filter((entity) => entity.exposed || around.seesHidden);
  const narrow = (keep: (entity: Entity) => boolean, failure: string): void => {
    found = found.filter(keep);
    if (found.length === 0) throw new CallFailure('MatchFailedError', failure);
  };
  if (domains) narrow(({ id }) => domains.includes(domainOf(id)), `There is no ${domains.join(' or ') || 'domain'}.`);
  if (name) narrow(called(name), `No such device is named "${name}".`);
  if (state) narrow(({ id }) => states[id]?.state === state, `No such device is ${state}.`);
  if (features) narrow((entity) => features.every((own) => supports(entity, own)), 'No such device supports that.');
  if (classes?.length) {
    const failure = `No such device has the class ${classes.join(' or ')}.`;
    narrow(({ attributes }) => classes.some((own) => own === attributes.device_class), failure);
  }
  const isIn = (place: Place | undefined, wanted: string): boolean => !!place && isCalled(place, wanted);
  if (floor) narrow((entity) => isIn(floorOf(home, entity.area), floor), `No such device is on a floor "${floor}".`);
  if (area) narrow((entity) => isIn(areaOf(home, entity.area), area), `No such device is in an area "${area}".`);
  if (!name && !requirements.single) return found;
  return [onlyOne(found, home, requirements.ignoresSpeaker ? undefined : around.speakerArea, Boolean(name))];
}

/** Picks one of several matches: by the speaker's floor and then room if a name was given, or else by room only. */
function onlyOne(found: readonly Entity[], home: Home, speakerArea: string | undefined, isNamed: boolean): Entity {
  const speakerFloor = isNamed ? floorOf(home, speakerArea) : undefined;
  const choices = [
    found,
    found.filter((entity) => speakerFloor !== undefined && floorOf(home, entity.area) === speakerFloor),
    found.filter((entity) => speakerArea !== undefined && entity.area === speakerArea),
  ];
  const chosen = choices.find((entities) => entities.length === 1)?.[0];
  if (chosen !== undefined) return chosen;
  const options = found.map(
    ({ id, name, area }) => `${name} (${domainOf(id)}, ${areaOf(home, area)?.name ?? 'no area'})`,
  );
  throw new CallFailure('MatchFailedError', `Several devices match: ${options.join(', ')}. Narrow it down.`);
}
