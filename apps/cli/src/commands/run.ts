import { countOf, type InputError, truncate } from '@rehearse/core';
import type { RunOption } from '@rehearse/platform/options';
import { type Command, Option } from 'commander';
import { addFlags, runOptionsOf } from '../flags.js';
import { limitHeapGrowth } from '../heap.js';
import { print, printProblems } from '../output.js';

interface RunFlags {
  list?: boolean;
  watch?: boolean;
  quiet?: boolean;
}

const EXAMPLES = `
Targets:
  reference                       the small built-in assistant (the default)
  openai:MODEL                    OpenAI, or any compatible server with --base-url
  ollama:MODEL  anthropic:MODEL  gemini:MODEL
  module:FILE                     your JavaScript or TypeScript function
  exec:COMMAND                    your program in any language, one JSON object a line
  http(s)://...  ws(s)://...      your server; body and text_path in the config fit its own route
  jarvis:URL  home-assistant:URL  a whole assistant

Examples:
  rehearse run corpora
  rehearse run timers.yaml --target ollama:qwen3 --repeat 5
  rehearse run corpus.yaml --tools tools.yaml --target "exec:python3 bot.py"
  rehearse run corpora --target openai:gpt-5.6-luna --baseline last-night.json`;

export function addRunCommand(program: Command, table: readonly RunOption[]): void {
  const command = program
    .command('run')
    .description('run suites against a target')
    .argument('[paths...]', "files, folders or globs (default: the config's suites, or corpora)");
  // Selected by exclusion, so that a new group of options is included automatically.
  const groups = table.map(({ group }) => group).filter((group) => group !== 'scoring');
  addFlags(command, table, { groups })
    .addOption(new Option('-l, --list', 'list the cases and run nothing').helpGroup('Choosing cases:'))
    .addOption(new Option('--watch', 'run again what changed, after each save').helpGroup('Playing:'))
    .addHelpText('after', EXAMPLES)
    .action(runAction);
}

async function runAction(paths: string[], flags: RunFlags, command: Command): Promise<void> {
  limitHeapGrowth();
  const platform = await import('@rehearse/platform');
  const options = runOptionsOf(command, paths);
  if (flags.list) {
    const cases = await platform.listCases(options);
    const width = String(cases.at(-1)?.index).length;
    for (const { index, title, groups } of cases) {
      print(
        `${String(index).padStart(width)}  ` +
          `${truncate(title, 200)}${groups.length > 0 ? `  [${groups.join(', ')}]` : ''}`,
      );
    }
    print(countOf(cases.length, 'case'), process.stderr);
  } else if (flags.watch) {
    await platform.watch({
      ...options,
      onResult: (): void => print('Watching for changes. Ctrl-C ends it.', process.stderr),
      onInputError: (error: InputError): void => printProblems('error', error.problems),
    });
    process.exitCode = 130;
  } else {
    const { verdict } = await platform.run(options);
    if (flags.quiet && verdict.exit_code !== 0) print(verdict.message, process.stderr);
    process.exitCode = verdict.exit_code;
  }
}
