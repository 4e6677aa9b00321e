import type { Report, Row } from '@rehearse/core';
import { guardFiles, writeJson } from '@rehearse/files';
import type { MergeOptions } from '@rehearse/platform';
import { createReporter, formatComparison } from '@rehearse/reporters';
import type { Command } from 'commander';
import { print, printWarning } from '../output.js';
import { number, repeated } from '../parse-values.js';

const OUTPUT_HELP = 'a .json, .xml (JUnit), .md or .html file; may be repeated (default: the terminal)';

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description('list the cases that were fixed, broken, added and removed between two runs')
    .argument('<base>', 'the earlier results file')
    .argument('<new>', 'the later one')
    .option('-o, --output <file>', 'write the comparison as JSON')
    .action(async (base: string, current: string, flags: { output?: string }) => {
      const { compareFiles } = await import('@rehearse/platform');
      guardFiles({ reads: { results: [base, current] }, writes: { 'the comparison': flags.output } });
      const { comparison, verdict } = compareFiles(base, current);
      if (flags.output !== undefined) writeJson(flags.output, { format: 1, verdict, ...comparison });
      const color = process.stdout.isTTY && !process.env.NO_COLOR;
      process.stdout.write(`${formatComparison(comparison, { color }).trimEnd()}\n`);
      print(verdict.message);
      process.exitCode = verdict.exit_code;
    });
}

export function addMergeCommand(program: Command): void {
  program
    .command('merge')
    .description("join the results of a run's shards, and exit as the whole run would")
    .argument('<files...>', 'the results file of every shard')
    .option('-o, --output <file>', OUTPUT_HELP, repeated)
    .option('--baseline <file>', 'fail only on a regression against these results')
    .option('--min-pass-rate <percent>', 'fail only below this pass rate, or on an unsafe action', number)
    .option('--config <file>', 'for domains of your own (default: rehearse.config.yaml)')
    .action(async (files: string[], { output, ...options }: MergeOptions & { output?: string[] }) => {
      const { mergeFiles } = await import('@rehearse/platform');
      const merged = await mergeFiles(files, { ...options, outputs: output, onWarning: printWarning });
      const { report, rows, written = [] } = merged;
      for (const file of written) print(`Wrote ${file}`);
      if (output === undefined) await showInTerminal(report, rows);
      else print(report.verdict.message);
      process.exitCode = report.verdict.exit_code;
    });
}

export function addReportCommand(program: Command): void {
  program
    .command('report')
    .description('turn a results file into another format')
    .argument('<file>', 'a results file')
    .option('-o, --output <file>', OUTPUT_HELP, repeated)
    .option('--github', 'also write annotations and the job summary')
    .option('--verbose', "show every domain's tables, and not only where cases failed")
    .action(async (file: string, flags: { output?: string[]; github?: boolean; verbose?: boolean }) => {
      const { readResults, writeReport } = await import('@rehearse/platform');
      guardFiles({ reads: { results: file }, writes: { 'a report': [...new Set(flags.output)] } });
      const { report, rows } = readResults(file);
      if (flags.github) await (await createReporter('github', {})).onRunEnd?.(report, rows);
      if (flags.output === undefined) await showInTerminal(report, rows, flags.verbose);
      for (const output of flags.output ?? []) {
        await writeReport(output, report, rows);
        print(`Wrote ${output}`);
      }
    });
}

async function showInTerminal(report: Report, rows: Iterable<Row>, verbose?: boolean): Promise<void> {
  await (await createReporter('terminal', { verbose })).onRunEnd?.(report, rows);
}
