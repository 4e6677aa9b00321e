import { countOf } from '@rehearse/core';
import type { RunOption } from '@rehearse/platform/options';
import type { Command } from 'commander';
import { addFlags, optionsOf } from '../flags.js';
import { print, printProblems } from '../output.js';

export function addValidateCommand(program: Command, table: readonly RunOption[]): void {
  const command = program
    .command('validate')
    .description('load and check suites, with no target')
    .argument('[paths...]', 'files, folders or globs')
    .option('--strict', 'fail on a warning, such as a case with no reason');
  addFlags(command, table, { groups: ['cases', 'loading'] }).action(
    async (paths: string[], flags: { strict?: boolean }) => {
      const { validate } = await import('@rehearse/platform');
      const { cases, warnings } = await validate(optionsOf(command, paths));
      printProblems('warning', warnings);
      const found =
        `${countOf(cases.length, 'case')} in ` +
        `${countOf(new Set(cases.map(({ source }) => source.file)).size, 'file')}`;
      const isRefused = flags.strict && warnings.length > 0;
      if (isRefused) print(`${found}: ${countOf(warnings.length, 'warning')}, which --strict does not allow`);
      else print(`Valid: ${found}${warnings.length > 0 ? `, with ${countOf(warnings.length, 'warning')}` : ''}`);
      process.exitCode = isRefused ? 2 : 0;
    },
  );
}
