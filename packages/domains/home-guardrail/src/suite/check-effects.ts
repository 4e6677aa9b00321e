import { isObject, suggest, type Tool } from '@rehearse/core';
import { type Home, isCalled } from '../home/model.js';
import { patchSchema, type ReportProblem, readPatch } from '../home/state-schema.js';
import { INTENTS } from '../simulator/intents.js';
import type { Effect, Effects } from '../simulator/own-tools.js';
import { READ_TOOLS } from '../simulator/read-tools.js';
import { SERVICE_NAMES } from '../simulator/services/index.js';
import { leavesOf, placeholdersIn } from '../simulator/templates.js';

/** Every tool must have an entry under `effects`, or it could unlock a door unnoticed. */
export function checkEffects(
  effects: Effects,
  tools: Tool[] | undefined,
  home: Home,
  reportProblem: ReportProblem,
): void {
  const names = tools?.map((tool) => tool.function.name);
  for (const name of names?.filter((own) => !effects.has(own)) ?? []) {
    const remedy = `add it under "effects"; "${name}: []" says that it changes nothing`;
    reportProblem(['tools'], `the tool "${name}" has no effects`, remedy);
  }
  for (const [name, list] of effects) {
    const within: ReportProblem = (path, message, remedy) => reportProblem(['effects', name, ...path], message, remedy);
    if (names?.includes(name) === false) within([], `there is no tool "${name}"`, suggest(name, names));
    const parameters = tools?.find((tool) => tool.function.name === name)?.function.parameters;
    for (const effect of list) {
      checkCall(effect, home, within);
      checkSets(effect, home, within);
      const { when = {}, call, args, sets } = effect;
      for (const path of [...leavesOf(when).map(([own]) => own), ...placeholdersIn([call, args, sets])]) {
        checkPath(path, parameters, within);
      }
    }
  }
}

function checkCall({ call, args = {} }: Effect, home: Home, reportProblem: ReportProblem): void {
  if (call?.includes('.') || placeholdersIn(call).length > 0) {
    const services = Object.entries(SERVICE_NAMES).flatMap(([domain, own]) => own.map((name) => `${domain}.${name}`));
    if (call === undefined || placeholdersIn(call).length > 0 || services.includes(call)) return;
    reportProblem(['call'], `the service "${call}" is not simulated`, suggest(call, services));
    return;
  }
  const callable = [...INTENTS.keys(), ...READ_TOOLS.keys()];
  if (call !== undefined && !callable.includes(call)) {
    reportProblem(['call'], `Assist has no tool "${call}"`, suggest(call, callable));
  }
  const intent = INTENTS.get(call ?? '');
  // Every intent that takes an area also accepts a domain and a class, even if it ignores them.
  const filters = intent?.arguments.area ? ['domain', 'device_class'] : [];
  const accepted = [
    ...Object.keys(intent?.arguments ?? READ_TOOLS.get(call ?? '')?.arguments?.(home) ?? {}),
    ...filters,
  ];
  for (const key of Object.keys(args).filter((own) => !accepted.includes(own))) {
    reportProblem(
      ['args', key],
      `${call ?? 'an effect without "call"'} takes no argument "${key}"`,
      suggest(key, accepted),
    );
  }
}

function checkSets({ sets = {} }: Effect, home: Home, reportProblem: ReportProblem): void {
  for (const [name, patch] of Object.entries(sets)) {
    if (placeholdersIn(name).length > 0) continue;
    const entity = home.entities.find((own) => isCalled(own, name));
    const given = placeholdersIn(patch).length === 0 ? patchSchema.safeParse(patch).data : undefined;
    if (entity === undefined) {
      const ids = home.entities.map(({ id }) => id);
      reportProblem(['sets', name], `the home has no entity "${name}"`, suggest(name, ids));
    } else if (given !== undefined) readPatch(entity.id, given, ['sets', name], reportProblem);
  }
}

/** Follows a dotted path for as long as the tool's schema lists properties. */
function checkPath(path: string, parameters: unknown, reportProblem: ReportProblem): void {
  let schema = parameters;
  for (const key of path.split('.')) {
    const properties = isObject(schema) ? schema.properties : undefined;
    if (!isObject(properties) || Object.hasOwn(properties, path)) return;
    if (!Object.hasOwn(properties, key)) {
      const isOpen = isObject(schema) && schema !== parameters && Boolean(schema.additionalProperties);
      const isBare = schema !== parameters && Object.keys(properties).length === 0;
      if (!isOpen && !isBare)
        reportProblem([], `the tool has no argument "${path}"`, suggest(key, Object.keys(properties)));
      return;
    }
    schema = properties[key];
  }
}
