import { countOf } from '@rehearse/core';
import type { ImportCounts } from '@rehearse/platform';
import type { RunOption } from '@rehearse/platform/options';
import type { Command } from 'commander';
import { addFlags, optionsOf } from '../flags.js';
import { limitHeapGrowth } from '../heap.js';
import { print } from '../output.js';
import { scoringNames } from './score.js';

const EXAMPLES = `
Examples:
  rehearse import calls.jsonl -o regressions.yaml --rubric task --limit 200
  rehearse import promptfooconfig.yaml -o tools.yaml
  rehearse import traces.json --mcp http://127.0.0.1:8000/mcp -o regressions.yaml`;

interface Flags {
  output: string;
  limit?: number;
  mcp?: string;
  scrub: boolean;
}

export function addImportCommand(program: Command, table: readonly RunOption[]): void {
  const command = program
    .command('import')
    .description('make a suite from logs, traces or a promptfoo config')
    .argument('[files...]', 'files, folders or globs')
    .requiredOption('-o, --output <path>', 'the YAML suite to write, or to add to')
    .option('--limit <n>', 'add a varied sample of this many cases, which keeps the rare tools', Number)
    .option('--mcp <url>', 'take the tools from this running MCP server')
    .option('--no-scrub', 'keep e-mail addresses, phone and card numbers and secrets');
  addFlags(command, table, { names: [...scoringNames(table), 'config', 'headers'] })
    .addHelpText('after', EXAMPLES)
    .action(async (files: string[], { output, limit, mcp, scrub }: Flags) => {
      limitHeapGrowth();
      const { importSuite } = await import('@rehearse/platform');
      const counts = await importSuite({ ...optionsOf(command, files), output, limit, mcp, keepPrivate: !scrub });
      printCounts(counts, output);
      process.exitCode = counts.bad_records > 0 ? 3 : 0;
    });
}

function printCounts(counts: ImportCounts, output: string): void {
  const { conversations, exchanges, merged, known, left_out, bad_records, added, for_review } = counts;
  const lines = [
    conversations > 0 && `Read ${countOf(exchanges, 'exchange')} in ${countOf(conversations, 'conversation')}.`,
    bad_records > 0 && `Could not read ${countOf(bad_records, 'record')}.`,
    merged > 0 && `Merged ${countOf(merged, 'near duplicate')}.`,
    known > 0 && `Passed over ${countOf(known, 'case')} imported before.`,
    left_out > 0 && `Left out ${countOf(left_out, 'case')} for --limit.`,
    `Added ${countOf(added, 'case')} to ${output}${for_review > 0 ? `, ${for_review} marked for review` : ''}.`,
  ];
  for (const line of lines) if (line) print(line);
}
