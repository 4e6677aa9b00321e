import { countOf, type Exhibit } from '@rehearse/core';
import { writeJson } from '@rehearse/files';
import type { Calibration } from '@rehearse/platform';
import type { RunOption } from '@rehearse/platform/options';
import { formatExhibits } from '@rehearse/reporters';
import type { Command } from 'commander';
import { addFlags, optionsOf } from '../flags.js';
import { print } from '../output.js';

const OPTIONS = ['config', 'judge', 'baseUrl', 'headers', 'timeoutMs', 'retries', 'concurrency', 'record', 'replay'];

export function addCalibrateCommand(program: Command, table: readonly RunOption[]): void {
  const command = program
    .command('calibrate')
    .description('measure the offline reader, or a model judge, on replies whose verdict is known')
    .argument('[files...]', 'rulings files or labelled replies (default: the shipped replies)');
  addFlags(command, table, { names: [...OPTIONS, 'output', 'outDir'] }).action(async (files: string[]) => {
    const { calibrate } = await import('@rehearse/platform');
    const options = optionsOf(command, files);
    const result = await calibrate(options);
    if (options.output !== undefined) writeJson(options.output, { format: 1, ...result });
    printCalibration(result);
    process.exitCode = result.judge?.unanswered === result.replies ? 3 : 0;
  });
}

function printCalibration({ replies, failed_on_facts, offline, judge }: Calibration): void {
  const tables = [
    tableOf('The offline reader', offline),
    ...(judge ? [tableOf(`The judge ${judge.name}`, judge)] : []),
  ];
  process.stdout.write(`${formatExhibits(tables)}\n\n`);
  const leftOut = failed_on_facts > 0 ? `; ${failed_on_facts} more failed on facts, which need no reader` : '';
  print(`Measured on ${countOf(replies, 'reply', 'replies')}, with 95% intervals${leftOut}.`);
  if (judge === undefined) return;
  if (judge.unanswered > 0)
    print(
      `The judge gave no usable answer on ${judge.unanswered}, which count as unclear. The first: ${judge.first_error}`,
    );
  print(`This judge is ${judge.fit ? 'fit' : 'not fit'} for --trust-judge: ${judge.reason}.`);
}

function tableOf(title: string, { all, checks }: Calibration['offline']): Exhibit {
  const rows = [...Object.entries(checks), ['all', all] as const].map(([name, rates]) => [
    name,
    rates.unclear.n,
    ...[rates.wrong_passed, rates.right_failed, rates.unclear].map((rate) => (rate.n === 0 ? null : rate)),
  ]);
  return { kind: 'table', title, columns: ['Check', 'Replies', 'Wrong passed', 'Right failed', 'Unclear'], rows };
}
