// Turns rows of the platform's option table into flags, and the flags' values into options for `run()`.
import { existsSync } from 'node:fs';
import type { RunOptions } from '@rehearse/platform';
import { GROUP_TITLES, type OptionGroup, optionsFrom, type RunOption } from '@rehearse/platform/options';
import { type Command, Option } from 'commander';
import { FLAG_TYPES } from './flag-types.js';
import { interruptSignal } from './interrupt.js';
import { printWarning } from './output.js';
import { repeatCommand } from './repeat-command.js';

/** The options that a command takes: whole groups, and single ones by name. */
export interface FlagChoice {
  groups?: readonly OptionGroup[];
  names?: readonly string[];
}

const rowsByCommand = new WeakMap<Command, RunOption[]>();

export function addFlags(command: Command, table: readonly RunOption[], { groups, names }: FlagChoice): Command {
  const rows = table.filter(({ group, name }) => groups?.includes(group) || names?.includes(name));
  rowsByCommand.set(command, rows);
  for (const row of rows) command.addOption(flagOf(row));
  if (groups?.includes('results'))
    command.addOption(new Option('-q, --quiet', 'leave out the terminal report').helpGroup(`${GROUP_TITLES.results}:`));
  return command;
}

function flagOf(row: RunOption): Option {
  const { placeholder, parse, takesWords } = FLAG_TYPES[row.type];
  const value = placeholder && `<${row.placeholder ?? placeholder}${takesWords ? '...' : ''}>`;
  const syntax = [row.short && `-${row.short},`, `--${row.flag}`, value].filter(Boolean).join(' ');
  const help = row.default === undefined ? row.help : `${row.help} (default: ${row.default})`;
  const option = new Option(syntax, help).helpGroup(`${GROUP_TITLES[row.group]}:`);
  return parse ? option.argParser(parse as (text: string, earlier: unknown) => unknown) : option;
}

/** The run options that the flags set. `given` holds the command's positional paths. */
export function optionsOf(command: Command, given: readonly string[] = []): RunOptions {
  const paths = [...given];
  const options = optionsFrom(rowsByCommand.get(command) ?? [], (row) => {
    const { takesWords, finish } = FLAG_TYPES[row.type];
    let value: unknown = command.getOptionValue(new Option(`--${row.flag}`).attributeName());
    if (takesWords && Array.isArray(value) && given.length === 0) {
      // A flag that takes several words also swallows a path that follows it, as in `run -t 3 suite.yaml`.
      const isPath = (word: string, position: number): boolean => position > 0 && existsSync(word);
      paths.push(...value.filter(isPath));
      value = value.filter((word, position) => !isPath(word, position));
    }
    return finish && value !== undefined ? finish(value as string[]) : value;
  });
  return { ...options, paths, onWarning: printWarning };
}

/** `optionsOf` plus what a run needs: the terminal reporter, Ctrl-C handling and the repeat command. */
export function runOptionsOf(command: Command, given: readonly string[]): RunOptions & { signal: AbortSignal } {
  const { reporters = [], ...options } = optionsOf(command, given);
  return {
    ...options,
    reporters: command.getOptionValue('quiet') ? reporters : [...reporters, 'terminal'],
    signal: interruptSignal(),
    command: repeatCommand(command, rowsByCommand.get(command) ?? [], options.paths),
  };
}
