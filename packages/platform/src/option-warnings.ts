import { resolve } from 'node:path';
import type { Problem } from '@rehearse/core';
import type { RunOption, RunParts } from './options/row.js';
import { valueIn } from './options/values.js';
import type { Settings } from './settings.js';
import { chooseTarget, chooseTargets, isTarget, schemesOf } from './target-choices.js';

/** The domains of the selected cases, and the absolute path of each file that was read for them. */
export interface Loaded {
  domains: ReadonlySet<string>;
  files: readonly string[];
}

/** Warns about each option that has no effect on this run, since the user expects it to apply. */
export function optionWarnings(settings: Settings, loaded?: Loaded): Problem[] {
  const { table, explicit } = settings;
  const run = partsOf(settings, loaded);
  return table.flatMap((option) => {
    const value = valueIn(option, option.warnsOfConfig ? settings : explicit);
    if (value === undefined || value === false) return [];
    const why = option.warning?.(run) || (loaded && unusedByDomains(option, value, loaded));
    return why ? { message: `--${option.flag} ${why}` } : [];
  });
}

function partsOf(settings: Settings, loaded?: Loaded): RunParts {
  const { table, entries } = settings;
  const helpers = table.flatMap((option) => {
    const name = option.type === 'helper' ? valueIn(option, settings) : undefined;
    return typeof name === 'string' ? chooseTarget(name, settings) : [];
  });
  const targets = chooseTargets(settings);
  const isUnknown =
    settings.execute !== undefined || settings.replay !== undefined || targets.some(({ choice }) => isTarget(choice));
  return {
    schemes: isUnknown ? undefined : new Set([...targets, ...helpers].flatMap(schemesOf)),
    hasReplies: entries.some(({ manifest }) => loaded?.domains.has(manifest.name) && manifest.hasReplies !== false),
    values: Object.fromEntries(table.map((option) => [option.name, valueIn(option, settings)])),
  };
}

function unusedByDomains({ domains, type, group }: RunOption, value: unknown, loaded: Loaded): string | undefined {
  if (domains === undefined) return undefined;
  if (!domains.some((domain) => loaded.domains.has(domain)))
    return `has no effect, as no selected case is of ${domains.join(' or ')}`;
  const isUnread = type === 'path' && group === 'loading' && !loaded.files.includes(resolve(String(value)));
  return isUnread ? 'has no effect, as no suite reads that file' : undefined;
}
