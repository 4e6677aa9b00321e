import type { JsonObject } from '@rehearse/core';
import { fingerprint } from '@rehearse/runner';
import { verdictOptions } from './options/values.js';
import { rulingsIn } from './reading/rulings-file.js';
import type { Settings } from './settings.js';

/** Options that format 1 already hashes, either in fixed positions here or elsewhere in the journal's identity. */
const IN_FORMAT_1 = ['acceptRepairs', 'full', 'voices', 'speeds', 'snr', 'seed', 'repeat', 'temperature'];

/** Changes with any option that can change a verdict. Equals the format-1 hash when no newer option is set. */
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
  // Hash the rulings' content, not their file's path.
  if (settings.rulings !== undefined) newer.rulings = [...rulingsIn(settings.rulings)].sort();
  const parts = [forDomains, acceptRepairs === true, full && [speech.voices, speech.speeds, speech.snr]];
  return fingerprint(Object.keys(newer).length > 0 ? [...parts, newer] : parts);
}
