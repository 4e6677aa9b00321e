import { InputError, type JsonObject, stableStringify } from '@rehearse/core';
import { readTranscriptsHeader } from '@rehearse/runner';
import type { RunOption } from '../options/row.js';
import type { RunOptions } from '../options/types.js';
import { optionsFrom, valueIn, verdictOptions } from '../options/values.js';

/** The options that decide which trials a run has. Changing them when judging again would skip stored failures. */
function decidingTrials(table: readonly RunOption[]): RunOption[] {
  const isDomainSwitch = ({ domains, group, type, isPermission }: RunOption): boolean =>
    domains !== undefined && group === 'playing' && type !== 'helper' && !isPermission;
  return table.filter((option) => ['repeat', 'seed', 'full'].includes(option.name) || isDomainSwitch(option));
}

export function optionsToStore(table: readonly RunOption[], options: Omit<RunOptions, 'config'>): JsonObject {
  return verdictOptions(decidingTrials(table), options);
}

/** The options of the stored run in `folder`. The caller may pass the same values again, but not different ones. */
export function optionsOfStoredRun(folder: string, table: readonly RunOption[], explicit: RunOptions): RunOptions {
  const stored = readTranscriptsHeader(folder).options;
  if (stored.full || explicit.full)
    throw new InputError({
      message: 'a run through speech cannot be judged again',
      remedy: 'use --record and --replay',
    });
  return optionsFrom(decidingTrials(table), (option) => {
    const [given, value] = [valueIn(option, explicit), stored[option.key]];
    if (given === undefined || value === undefined || stableStringify(given) === stableStringify(value)) return value;
    throw new InputError({
      message: `the stored run has --${option.flag} ${value}`,
      remedy: 'leave it out with --rejudge',
    });
  });
}
