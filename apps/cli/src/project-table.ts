import { parseArgs } from 'node:util';
import { optionTable, type RunOption } from '@rehearse/platform/options';

/** The commands that take the flags of a user's own domains. The others never run a domain's module unasked. */
const WITH_DOMAIN_FLAGS = ['run', 'validate', 'audit', 'score'];

/** The options of this project. A faulty config gives the built-in ones, and the command then reports the fault. */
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
