import type { RunOption } from '@rehearse/platform/options';
import type { Command } from 'commander';
import { addFlags, runOptionsOf } from '../flags.js';
import { limitHeapGrowth } from '../heap.js';
import { print } from '../output.js';

const EXAMPLES = `
Each conversation is { "id": "optional", "messages": [{ "role": "user", "content": "..." }, ...] }, or an export
from OpenAI, Anthropic, OpenTelemetry, Langfuse, LiveKit, ChatGPT or Home Assistant.

Examples:
  rehearse score calls.jsonl -o scores.json
  rehearse score traces.json --rubric task --tools tools.yaml
  rehearse score calls.jsonl --constitution rules.yaml --judge openai:gpt-5.6-luna`;

/** The names of the options that `score` takes. */
export function scoringNames(table: readonly RunOption[]): string[] {
  return table.filter(({ group, alsoScoring }) => group === 'scoring' || alsoScoring).map(({ name }) => name);
}

export function addScoreCommand(program: Command, table: readonly RunOption[]): void {
  const command = program
    .command('score')
    .description('score recorded conversations, with no target')
    .argument('<files...>', 'JSONL or JSON files, folders or globs');
  addFlags(command, table, {
    groups: ['cases', 'scoring', 'reading', 'results'],
    names: [
      ...scoringNames(table),
      'baseUrl',
      'headers',
      'timeoutMs',
      'retries',
      'concurrency',
      'record',
      'replay',
      'resume',
    ],
  })
    .addHelpText('after', EXAMPLES)
    .action(scoreAction);
}

async function scoreAction(files: string[], flags: { quiet?: boolean }, command: Command): Promise<void> {
  limitHeapGrowth();
  const { score } = await import('@rehearse/platform');
  const { verdict } = await score(runOptionsOf(command, files));
  if (flags.quiet && verdict.exit_code !== 0) print(verdict.message, process.stderr);
  process.exitCode = verdict.exit_code;
}
