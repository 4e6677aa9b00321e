import { once } from 'node:events';
import { type CallOutcome, type ExecutedCall, truncate } from '@rehearse/core';
import type { RunOption } from '@rehearse/platform/options';
import type { Command } from 'commander';
import { addFlags, optionsOf } from '../flags.js';
import { interruptSignal } from '../interrupt.js';
import { printLines, printProblems } from '../output.js';

const LONGEST_SHOWN = 200;

function describeCall(call: ExecutedCall, { result, error, effects }: CallOutcome): string[] {
  const shown = (value: unknown): string => truncate(JSON.stringify(value) ?? '', LONGEST_SHOWN);
  const results = effects ?? [`gave ${shown(result)}`];
  const lines = error === undefined ? results : [...(effects ?? []), `error: ${error}`];
  return [
    `${call.name} ${shown(call.arguments)}`,
    ...(lines.length > 0 ? lines : ['no change']).map((line) => `  ${line}`),
  ];
}

export function addServeCommand(program: Command, table: readonly RunOption[]): void {
  const command = program
    .command('serve')
    .description("keep one case's tools and house up, and print what an app does there")
    .argument('[paths...]', 'files, folders or globs; the first selected case is served');
  addFlags(command, table, { groups: ['cases', 'loading'], names: ['servePort'] }).action(async (paths: string[]) => {
    const { serve } = await import('@rehearse/platform');
    const unsafe: string[] = [];
    const served = await serve({
      ...optionsOf(command, paths),
      onWarning: (problem) => printProblems('warning', [problem]),
      onUnsafe: (message) => unsafe.push(`  UNSAFE: ${message}`),
      onCall: (call, outcome) => printLines([...describeCall(call, outcome), ...unsafe.splice(0)]),
    });
    const stopped = once(interruptSignal(), 'abort');
    const choice = served.selected > 1 ? ` (1 of ${served.selected}; choose another with -t or --id)` : '';
    printLines([
      `Serving the case "${served.case.title}"${choice}`,
      'Ctrl-C stops it. Point your app at:',
      ...Object.entries(served.env).map(([name, value]) => `  ${name}=${value}`),
    ]);
    await stopped;
    await served.close();
  });
}
