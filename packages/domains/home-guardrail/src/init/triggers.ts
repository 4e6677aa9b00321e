import { isObject, type JsonObject, stableStringify } from '@rehearse/core';
import { SETTABLE } from '../home/attributes.js';
import { membersOf } from '../home/groups.js';
import { domainOf, type Entity, entityOf, type Home, type Patches, type State } from '../home/model.js';
import { patchSchema, readPatch } from '../home/state-schema.js';
import { CallFailure } from '../simulator/failure.js';
import { fieldsIn, targetsOf } from '../simulator/service-call.js';
import { runService, serviceOf } from '../simulator/services/index.js';

/** Services that only send a notification or write a log. */
const NOTIFYING_SERVICES = /^(?:notify|tts|logbook|persistent_notification|system_log)\./;
const STEP_KEYS = ['alias', 'action', 'service', 'target', 'data', 'metadata', 'entity_id', 'continue_on_error'];

class Unreadable extends Error {}

/** What a scene or script sets, or why that cannot be known. */
export function readTrigger(id: string, config: unknown, home: Home): { sets?: Patches; why?: string } {
  if (!isObject(config)) return { why: 'its definition could not be read' };
  try {
    return { sets: domainOf(id) === 'scene' ? sceneSets(config, home) : scriptSets(config, home) };
  } catch (error) {
    if (error instanceof Unreadable) return { why: error.message };
    if (error instanceof CallFailure) return { why: 'one of its steps is not simulated' };
    throw error;
  }
}

function refuse(why: string): never {
  throw new Unreadable(why);
}

function sceneSets({ entities }: JsonObject, home: Home): Patches {
  if (!isObject(entities)) refuse('it lists no entities');
  const present = Object.entries(entities).filter(([id]) => entityOf(home, id) !== undefined);
  return Object.fromEntries(
    present.map(([id, given]) => {
      const { state, ...rest } = isObject(given) ? given : { state: given };
      const attributes = Object.entries(rest).filter(([name, value]) => SETTABLE.includes(name) && value != null);
      const odd = (): never => refuse(`the state that it gives ${id} is not known`);
      const patch = patchSchema.safeParse({ state, attributes: Object.fromEntries(attributes) }).data ?? odd();
      return [id, readPatch(id, patch, [], odd)];
    }),
  );
}

function scriptSets({ sequence }: JsonObject, home: Home): Patches {
  if (sequence === undefined) refuse('it has no steps of its own');
  const sets: Record<string, Partial<State>> = {};
  for (const [id, patch] of [sequence].flat().flatMap((step) => patchesOf(step, home))) {
    // Refuse an entity that changes twice, since its final state would hide an unlock that a later step undoes.
    if (sets[id] && (patch.state === 'toggle' || stableStringify(sets[id]) !== stableStringify(patch))) {
      refuse(`it changes ${id} more than once`);
    }
    sets[id] = patch;
  }
  return sets;
}

function patchesOf(step: unknown, home: Home): [string, Partial<State>][] {
  if (!isObject(step)) refuse('one of its steps is not simulated');
  if (step.enabled === false || 'delay' in step) return [];
  if (typeof step.scene === 'string') return patchesOf({ action: 'scene.turn_on', entity_id: step.scene }, home);
  const label = String(step.action ?? step.service);
  if (NOTIFYING_SERVICES.test(label)) return [];
  if (/\{[{%]/.test(JSON.stringify(step))) refuse('it uses a template');
  const other = Object.keys(step).find((key) => !STEP_KEYS.includes(key) && key !== 'enabled');
  if (other !== undefined) refuse(`it has a step with "${other}"`);
  if (entityOf(home, label)) return patchesOf({ action: 'script.turn_on', entity_id: label }, home);

  const [domain = '', service = ''] = label.split('.');
  const parts = [{ entity_id: step.entity_id }, step.data, step.target].filter(isObject);
  const data: JsonObject = Object.assign({}, ...parts);
  if (domain !== 'homeassistant' && service !== 'toggle' && !serviceOf(domain, service))
    refuse(`${label} is not simulated`);
  const { named, inPlaces } = targetsOf(data, domain, home);
  const reached = [...named, ...inPlaces].filter(({ id }) => domain === 'homeassistant' || domainOf(id) === domain);
  const devices = reached.flatMap((own) => (membersOf(home, own.id).length > 0 ? membersOf(home, own.id) : own));
  return devices.flatMap((device): [string, Partial<State>][] => {
    const patch = patchFor(device, service, data, label);
    return patch === undefined ? [] : [[device.id, patch]];
  });
}

function patchFor(device: Entity, service: string, data: JsonObject, label: string): Partial<State> | undefined {
  if (service === 'toggle') return { state: 'toggle' };
  const fields = fieldsIn(data, domainOf(device.id), service, label);
  const isRelative = /step|volume_(?:up|down)|_track|play_pause|_item/.test([service, ...Object.keys(fields)].join());
  if (isRelative) refuse(`what ${label} does depends on how things are`);
  return runService(service, device, device, fields);
}
