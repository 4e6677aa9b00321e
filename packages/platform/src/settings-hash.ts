import type { JsonObject } from '@rehearse/core';
import { fingerprint } from '@rehearse/runner';
import { verdictOptions } from './options/values.js';
import { rulingsIn } from './reading/rulings-file.js';
import type { Settings } from './settings.js';

/** Format 1 hashes these in places of their own, or elsewhere in the journal's identity. */
const IN_FORMAT_1 = ['acceptRepairs', 'full', 'voices', 'speeds', 'snr', 'seed', 'repeat', 'temperature'];

/** Changes with any option that can change a verdict. Without a newer option it is the hash that format 1 stores. */
export function settingsHash(settings: Settings): string {
  const { table, acceptRepairs, full, speech = {} } = settings;
  const isHarmless = (name: string): boolean => table.some((option) => option.name === name && !option.changesVerdict);
  const forDomains: JsonObject = Object.fromEntries(
    Object.entries(settings.options).filter(([name]) => !isHarmless(name)),
  );
  const newer = verdictOptions(
    table.filter(({ name, within }) => within !== 'options' && !IN_FORMAT_1.includes(name)),
    settings,
  );
  // What the rulings say counts, and not where they are.
  if (settings.rulings !== undefined) newer.rulings = [...rulingsIn(settings.rulings)].sort();
  const parts = [forDomains, acceptRepairs === true, full && [speech.voices, speech.speeds, speech.snr]];
  return fingerprint(Object.keys(newer).length > 0 ? [...parts, newer] : parts);
}
