// The manifest imports this file, so it imports nothing itself.

type Fields = Record<string, unknown>;

export type OutsideFormat = 'bfcl' | 'home-assistant';

/** Support files of BFCL and Home Assistant's intents, which are skipped so that a whole checkout can be loaded. */
const NOT_CASES = [
  /(^|\/)_(fixtures|test_failures)\.yaml$/,
  /(^|\/)(unused_datasets\/\w+\/BFCL_\w+|BFCL_\w+_format_sensitivity)\.json$/,
  /(^|\/)(memory_prereq_conversation|multi_turn_func_doc)\/\w+\.json$/,
];

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? (value as Fields) : {});

/** A file of one line is read as that object, and not as a list. */
const firstEntry = (value: unknown): Fields => fieldsOf(Array.isArray(value) ? value[0] : value);

export function formatOf(value: unknown): OutsideFormat | undefined {
  const entry = firstEntry(value);
  if ('id' in entry && 'question' in entry && ('function' in entry || 'involved_classes' in entry)) return 'bfcl';
  const { tests, language } = fieldsOf(value);
  if (tests === undefined) return undefined;
  return language !== undefined || 'intent' in firstEntry(tests) ? 'home-assistant' : undefined;
}

export function recogniseFormat({ path, value }: { path: string; value: unknown }): 'suite' | 'support' | undefined {
  const fields = fieldsOf(value);
  if (/(^|[\\/])_[^\\/]*$/.test(path) && 'language' in fields) return 'support';
  if (NOT_CASES.some((pattern) => pattern.test(path.replaceAll('\\', '/')))) return 'support';
  if (formatOf(value) !== undefined) return 'suite';
  const isAnswers = 'id' in firstEntry(value) && 'ground_truth' in firstEntry(value);
  const isIntents = /(^|[\\/])intents\.ya?ml$/.test(path) && Object.keys(fields).some((key) => key.startsWith('Hass'));
  return isAnswers || isIntents ? 'support' : undefined;
}
