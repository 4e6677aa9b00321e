import { parseArgs } from 'node:util';
import { optionTable, type RunOption } from '@rehearse/platform/options';

/**
 * The commands that accept flags from a user's own domains. Other commands do not load those modules for their flags.
 */
const WITH_DOMAIN_FLAGS = ['run', 'validate', 'audit', 'score'];

/** The project's option table. If the config is invalid, returns the built-in table and the problem to report. */
export async function tableFor(args: string[]): Promise<{ table: RunOption[]; problem?: unknown }> {
  const builtIn = (): Promise<RunOption[]> => optionTable({ config: false });
  if (!WITH_DOMAIN_FLAGS.includes(args[0] ?? '')) return { table: await builtIn() };
  const { config } = parseArgs({ args, strict: false, options: { config: { type: 'string' } } }).values;
  try {
    return { table: await optionTable({ config: typeof config === 'string' ? config : undefined }) };
  } catch (problem) {
    return { table: await builtIn(), problem };
  }
}
