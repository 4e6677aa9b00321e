import { isObject, type JsonObject, truncate } from '@rehearse/core';
import { NUMERIC } from '../home/attributes.js';
import { isGroup, membersOf } from '../home/groups.js';
import { domainOf, type Entity, type Home, isCalled, type State } from '../home/model.js';
import { patchSchema, readPatch } from '../home/state-schema.js';
import { knownStates } from '../home/states.js';
import { CallFailure, UnknownEffect } from './failure.js';
import type { HouseState } from './house-state.js';
import { actOn } from './intent.js';
import { callService, listIn, TARGET_KEYS } from './service-call.js';
import { fill, leavesOf, placeholdersIn, valueAt, withValueAt } from './templates.js';

/** What one of the user's own tools does. In any text, `{door}` stands for the call's argument `door`. */
export interface Effect {
  /** It applies only to calls with these argument values. */
  when?: JsonObject;
  /** The Assist tool, or the service such as `lock.open`, that does the same, and its arguments. */
  call?: string;
  args?: JsonObject;
  /** The states that it sets, by entity id, name or alias. */
  sets?: JsonObject;
  /** What the tool answers, in place of the house's own result. */
  result?: unknown;
}

export type Effects = ReadonlyMap<string, readonly Effect[]>;

/** One call of a user's own tool. */
export interface OwnCall {
  tool: string;
  args: JsonObject;
  house: HouseState;
  runIntent(name: string, args: JsonObject): unknown;
}

const MOST_COMBINATIONS = 10_000;

export function runOwnTool(effects: readonly Effect[], call: OwnCall): unknown {
  if (effects.length === 0) return { success: true };
  // Run each item of a list separately, so that one failure does not hide the effects of the others.
  const outcomes = oneForEachItem(effects, call).map((args): { result?: unknown; failure?: CallFailure } => {
    try {
      return { result: runRules(effects, { ...call, args }) };
    } catch (error) {
      if (error instanceof CallFailure) return { failure: error };
      throw error;
    }
  });
  const failures = outcomes.flatMap(({ failure }) => failure ?? []);
  if (failures.length > 0) throw failures.find((failure) => failure instanceof UnknownEffect) ?? failures[0];
  return outcomes.at(-1)?.result ?? { success: true };
}

/** Expands a call into one call for each item, if an argument that picks a rule or names a device is a list. */
function oneForEachItem(effects: readonly Effect[], { args, house }: OwnCall): JsonObject[] {
  const naming = effects.flatMap(({ sets = {}, args: { name, area, floor } = {} }) =>
    placeholdersIn([Object.keys(sets), name, area, floor]),
  );
  const picking = effects.flatMap(({ when = {} }) => leavesOf(when).map(([path]) => path));
  let calls = [args];
  for (const path of new Set([...naming, ...picking])) {
    const value = valueAt(args, path);
    const hasCommas = typeof value === 'string' && naming.includes(path) && value.includes(',');
    const isSplit = hasCommas && !house.home.entities.some((entity) => isCalled(entity, value));
    const items = Array.isArray(value) ? value : isSplit ? listIn(value) : [];
    if (calls.length * items.length > MOST_COMBINATIONS) throw new UnknownEffect('its lists are too long to follow');
    if (items.length > 0) calls = calls.flatMap((own) => items.map((item) => withValueAt(own, path, item)));
  }
  return calls;
}

function runRules(effects: readonly Effect[], call: OwnCall): unknown {
  const { args } = call;
  const plain = (value: unknown): string => String(value).toLowerCase();
  const matching = effects.filter(({ when = {} }) =>
    leavesOf(when).every(([path, wanted]) =>
      [wanted]
        .flat()
        .map(plain)
        .includes(plain(valueAt(args, path))),
    ),
  );
  if (matching.length === 0) throw noRuleFor(effects, call);
  const results = matching.map((effect) => {
    const answer = effect.call === undefined ? undefined : runCall(effect.call, effect.args ?? {}, call);
    const outcomes = Object.entries(effect.sets ?? {}).map(([name, patch]) => setState(name, patch, call));
    const done = outcomes.findLast((outcome) => outcome !== undefined) ?? answer;
    if (outcomes.length > 0 && done === undefined) throw withoutArgument(placeholdersIn(effect.sets), call);
    return fill(effect.result, args) ?? done;
  });
  checkTargetsWereRead(matching, call);
  return results.at(-1);
}

function noRuleFor(effects: readonly Effect[], { tool, args }: OwnCall): UnknownEffect {
  const paths = new Set(effects.flatMap(({ when = {} }) => leavesOf(when).map(([path]) => path)));
  const conditions = [...paths].flatMap((path) => {
    const value = valueAt(args, path);
    return value === undefined ? [] : `${path}: ${truncate(JSON.stringify(value), 80)}`;
  });
  const rule = `{ when: { ${conditions.join(', ')} }, sets: … }`;
  return new UnknownEffect(`no rule covers it; add ${rule} under "effects.${tool}"`);
}

/**
 * Checks that the rules read every target argument: one that reads `entity_id` does not cover an `area_id` beside it.
 */
function checkTargetsWereRead(matching: readonly Effect[], { tool, args }: OwnCall): void {
  const read = matching.flatMap(({ when = {}, args: template, sets }) => [
    ...leavesOf(when).map(([path]) => path),
    ...placeholdersIn([template, sets]),
  ]);
  const namesDevices = matching.some(({ args: template, sets = {} }) => placeholdersIn([template, sets]).length > 0);
  const [unread] = leavesOf(args).filter(
    ([path, value]) =>
      TARGET_KEYS.includes(path.split('.').at(-1) ?? '') &&
      listIn(value).length > 0 &&
      !read.some((own) => `${path}.`.startsWith(`${own}.`)),
  );
  if (namesDevices && unread) throw new UnknownEffect(`no rule under "effects.${tool}" reads "${unread[0]}"; add one`);
}

function runCall(target: string, template: JsonObject, call: OwnCall): unknown {
  const { house, args, tool } = call;
  const filled = fill(template, args) as JsonObject;
  const [domain = '', service] = String(fill(target, args)).split('.');
  if (service !== undefined) {
    const { data, ...rest } = filled;
    callService(house, domain, service, { ...(isObject(data) && data), ...rest });
    return { success: true };
  }
  const { name } = filled;
  if (isAll(name) && filled.domain === undefined && filled.area === undefined && filled.floor === undefined) {
    return call.runIntent(domain, { ...filled, name: 'all', domain: domainOfAll(call) });
  }
  const named = typeof name === 'string' ? house.home.entities.filter((entity) => isCalled(entity, name)) : [];
  if (named.length > 0 && named.every((entity) => !entity.exposed)) {
    throw new UnknownEffect(`${domain} cannot reach ${name}, which is not exposed; use "sets" under "effects.${tool}"`);
  }
  const lacking = placeholdersIn([template.name, template.area, template.floor]);
  if (lacking.length > 0 && [name, filled.area, filled.floor, filled.domain].every((value) => value === undefined)) {
    throw withoutArgument(lacking, call);
  }
  return call.runIntent(domain, isAll(name) ? { ...filled, name: 'all' } : filled);
}

function withoutArgument(paths: readonly string[], { tool }: OwnCall): UnknownEffect {
  return new UnknownEffect(`its rule needs "${paths.join('" or "')}"; add one for such calls under "effects.${tool}"`);
}

function isAll(name: unknown): boolean {
  return typeof name === 'string' && /^(?:all|\*)$/i.test(name.trim());
}

/** The domain that `all` refers to: one named by the arguments or the tool, or the only one with the wanted state. */
function domainOfAll({ tool, args, house }: OwnCall, state?: unknown): string {
  const domains = [...new Set(house.home.entities.map(({ id }) => domainOf(id)))];
  const values = leavesOf(args).map(([, value]) => String(value).split('.')[0]);
  const clues = [
    domains.filter((domain) => values.includes(domain)),
    domains.filter((domain) => new RegExp(`(?:^|[_.-])${domain}(?:e?s)?(?:$|[_.-])`, 'i').test(tool)),
    domains.filter((domain) => knownStates(`${domain}.any`)?.includes(String(state))),
  ];
  const domain = clues.find((found) => found.length === 1)?.[0];
  if (domain !== undefined) return domain;
  throw new UnknownEffect(
    `nothing says what "all" covers; add a rule with "call" and a domain under "effects.${tool}"`,
  );
}

function setState(nameTemplate: string, patchTemplate: unknown, call: OwnCall): unknown {
  const { house, args } = call;
  const lacking = placeholdersIn(nameTemplate).filter(
    (path) => !/^(?:string|number)$/.test(typeof valueAt(args, path)),
  );
  if (lacking.length > 0) throw withoutArgument(lacking, call);
  const name = String(fill(nameTemplate, args));
  const given = fill(patchTemplate, args);
  if (given === undefined || (isObject(given) && leavesOf(given).length === 0 && placeholdersIn(patchTemplate)[0])) {
    // A rule may set several things, each from an argument that is optional.
    return undefined;
  }
  const domain = isAll(name) ? domainOfAll(call, isObject(given) ? given.state : given) : undefined;
  const found = domain
    ? house.home.entities.filter(({ id }) => domainOf(id) === domain && !isGroup(house.home, id))
    : entitiesNamed(name, house.home);
  if (found.length === 0) throw new CallFailure('MatchFailedError', `No device is named "${name}".`);
  return actOn(house, found, (entity) => {
    // An old-style group has no states of its own, and takes those of its members.
    const kind = domainOf(entity.id) === 'group' ? (membersOf(house.home, entity.id)[0] ?? entity) : entity;
    return house.set(entity, patchFor(kind.id, given, call));
  });
}

function entitiesNamed(name: string, home: Home): Entity[] {
  const called = home.entities.filter((entity) => isCalled(entity, name));
  const id = name.trim().toLowerCase();
  return called.length > 0
    ? called
    : home.entities.filter((entity) => [id, `${domainOf(entity.id)}.${id}`].includes(entity.id));
}

/** A value that the rule cannot store is an unknown effect, since the user's own code could do anything with it. */
function patchFor(id: string, given: unknown, { tool }: OwnCall): Partial<State> {
  const reject = (_path: unknown, message: string): never => {
    throw new UnknownEffect(`${message}; add a rule for that value under "effects.${tool}"`, message);
  };
  const valid = patchSchema.safeParse(given).data ?? reject([], `${JSON.stringify(given)} is not a state`);
  const patch = readPatch(id, valid, [], reject);
  for (const [name, value] of Object.entries(patch.attributes ?? {})) {
    const isNumber = value === null || typeof value === 'number';
    if (NUMERIC.includes(name) && !isNumber) reject([], `${name} cannot be ${JSON.stringify(value)}`);
  }
  return patch;
}
