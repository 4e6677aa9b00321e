import {
  isObject,
  type JsonObject,
  type LoadContext,
  type Located,
  messageOf,
  type Source,
  suggest,
} from '@rehearse/core';
import { sourceOf } from '@rehearse/corpus';
import { importModule } from './toolbox.js';

const REFERENCE = /^(.+\.[cm]?[jt]s)(?:#([\w$]+))?$/;
/** The keys that hold matchers or lead to them. Other keys hold data. */
const MATCHER_KEYS = /^(?:args|arguments|params|expected_params|reply|question)$/;
const HOLDER_KEYS = /^(?:turns|calls|any_of|never)$/;

/** Replaces each `satisfies: FILE#NAME` in these cases and settings with the function that it names. */
export async function loadMatcherFunctions(holders: readonly Located[], context: LoadContext): Promise<void> {
  const modules = new Map<string, JsonObject | undefined>();
  for (const holder of holders) {
    for (const { matcher, path } of referencesIn(holder.value, [], false)) {
      const source = sourceOf(holder, ...path, 'satisfies');
      const reference = String(matcher.satisfies);
      const [, file, name = 'default'] = REFERENCE.exec(reference) ?? [];
      if (file === undefined) continue;
      const key = `${source.file}\n${file}`;
      if (!modules.has(key)) modules.set(key, await open(file, source, context));
      const exported = modules.get(key);
      const test = exported?.[name];
      if (exported && typeof test !== 'function') {
        const names = Object.keys(exported).filter((own) => typeof exported[own] === 'function');
        context.error({ ...source, message: `${file} exports no function "${name}"`, remedy: suggest(name, names) });
      }
      // Reports show the reference, and a copy keeps the user's code from changing what is judged.
      const call = (value: unknown): unknown => (test as (value: unknown) => unknown)(structuredClone(value));
      matcher.satisfies = Object.assign(typeof test === 'function' ? call : () => false, { toJSON: () => reference });
    }
  }
}

function referencesIn(
  value: unknown,
  path: PropertyKey[],
  isMatcher: boolean,
): { matcher: JsonObject; path: PropertyKey[] }[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => referencesIn(item, [...path, index], isMatcher));
  if (!isObject(value)) return [];
  const found = isMatcher && typeof value.satisfies === 'string' ? [{ matcher: value, path }] : [];
  for (const key in value) {
    const leadsOn = isMatcher ? key !== 'equals' && key !== 'in' : MATCHER_KEYS.test(key) || HOLDER_KEYS.test(key);
    if (leadsOn && typeof value[key] === 'object')
      found.push(...referencesIn(value[key], [...path, key], isMatcher || MATCHER_KEYS.test(key)));
  }
  return found;
}

async function open(path: string, from: Source, context: LoadContext): Promise<JsonObject | undefined> {
  const found = context.readText(path, from);
  try {
    return found && (await importModule(found.file));
  } catch (error) {
    context.error({ ...from, message: `${path} could not be loaded: ${messageOf(error)}` });
    return undefined;
  }
}
