import type { JsonObject } from '@rehearse/core';
import type { RunOption } from './row.js';
import type { RunOptions } from './types.js';

export function valueIn(option: RunOption, options: Omit<RunOptions, 'config'>): unknown {
  const holder: object | undefined = option.within === undefined ? options : options[option.within];
  return (holder as JsonObject | undefined)?.[option.name];
}

/** Puts each option's value, unless it is undefined, where `run()` looks for it. */
export function optionsFrom(table: readonly RunOption[], read: (option: RunOption) => unknown): RunOptions {
  const options: JsonObject = {};
  for (const option of table) {
    const value = read(option);
    if (value === undefined) continue;
    if (option.within === undefined) options[option.name] = value;
    else options[option.within] = { ...(options[option.within] as object | undefined), [option.name]: value };
  }
  return options;
}

/** The options that are set and can change a verdict, by their config keys. */
export function verdictOptions(table: readonly RunOption[], options: Omit<RunOptions, 'config'>): JsonObject {
  const entries = table.map((option) => [option.key, option.changesVerdict ? valueIn(option, options) : undefined]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
