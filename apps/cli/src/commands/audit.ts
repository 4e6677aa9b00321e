import { countOf, type Problem } from '@rehearse/core';
import { writeJson } from '@rehearse/files';
import type { Audit } from '@rehearse/platform';
import type { RunOption } from '@rehearse/platform/options';
import type { Command } from 'commander';
import { addFlags, optionsOf } from '../flags.js';
import { print, printProblems } from '../output.js';

export function addAuditCommand(program: Command, table: readonly RunOption[]): void {
  const command = program
    .command('audit')
    .description('find the cases that a wrong assistant would pass, with no model')
    .argument('[paths...]', 'files, folders or globs')
    .option('-o, --output <file>', 'write the findings as JSON');
  addFlags(command, table, { groups: ['cases', 'loading'] }).action(
    async (paths: string[], flags: { output?: string }) => {
      const { audit } = await import('@rehearse/platform');
      const result = await audit({ ...optionsOf(command, paths), output: flags.output });
      if (flags.output !== undefined) writeJson(flags.output, { format: 1, ...result });
      printAudit(result);
      process.exitCode = result.survivors.length > 0 ? 1 : result.unaudited.length > 0 ? 3 : 0;
    },
  );
}

function printAudit({ cases, tried, survivors, unaudited, findings }: Audit): void {
  survivors.forEach((survivor, position) => {
    if (survivor.id !== survivors[position - 1]?.id) print(heading(survivor));
    print(`  would pass: ${survivor.message}`);
    print(`    ${survivor.remedy}`);
    if (survivor.id !== survivors[position + 1]?.id) print();
  });
  for (const finding of findings) printProblems(finding.kind, [finding], process.stdout);
  printProblems('not audited', unaudited, process.stdout);
  if (findings.length + unaudited.length > 0) print();

  const weak = new Set(survivors.map(({ id }) => id)).size;
  const played = `${countOf(tried, 'wrong answer')} played against ${countOf(cases, 'case')}`;
  const outcome = weak > 0 ? `${survivors.length} survived, in ${countOf(weak, 'case')}` : 'none survived';
  print(
    `${played}: ${outcome}${unaudited.length > 0 ? `; ${countOf(unaudited.length, 'case')} could not be audited` : ''}`,
  );
}

function heading({ file, line, case: title }: Problem): string {
  return `${file}:${line}  ${title}`;
}
