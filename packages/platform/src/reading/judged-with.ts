// The options that a run keeps in its results, so that `review` can judge it again in the same way.
import type { JsonObject } from '@rehearse/core';
import type { RunOption } from '../options/row.js';
import type { RunOptions } from '../options/types.js';
import { optionsFrom, valueIn } from '../options/values.js';

const GROUPS = ['loading', 'scoring', 'reading'];
/**
 * `target` is kept because it decides whether the judge shares `baseUrl`. Headers are not, since they may hold a key.
 */
const NAMES = ['config', 'acceptRepairs', 'target', 'baseUrl', 'timeoutMs', 'retries', 'replay'];

function keptIn(table: readonly RunOption[]): RunOption[] {
  return table.filter(
    ({ name, group, domains, isPermission }) =>
      !isPermission && (GROUPS.includes(group) || NAMES.includes(name) || domains !== undefined),
  );
}

/** Only what the caller gave, since the config is read again. */
export function judgedWith(table: readonly RunOption[], explicit: RunOptions): JsonObject | undefined {
  const areNames = [explicit.target ?? []].flat().every((choice) => typeof choice === 'string');
  const given = areNames ? explicit : { ...explicit, target: undefined, baseUrl: undefined };
  const entries = keptIn(table).map((option) => [option.key, valueIn(option, given)]);
  const set = entries.filter(([, value]) => value !== undefined);
  return set.length === 0 ? undefined : Object.fromEntries(set);
}

export function optionsJudgedWith(table: readonly RunOption[], stored: JsonObject = {}): RunOptions {
  return optionsFrom(keptIn(table), ({ key }) => stored[key]);
}
