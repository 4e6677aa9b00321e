import { dirname } from 'node:path';
import type { Command } from 'commander';
import { print } from '../output.js';
import { launcher } from '../repeat-command.js';

const DOMAINS = 'voice-commands, home-guardrail, conversation-quality, robot-navigation or robot-hardware';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('write a starter suite for a domain')
    .argument('<domain>', DOMAINS)
    .argument('[folder]', 'where to write it (default: corpora/DOMAIN)')
    .option('--from <source>', 'write it for your own house: home-assistant:URL, or a saved /api/states')
    .option('--config <file>', 'for domains of your own (default: rehearse.config.yaml)')
    .action(async (domain: string, folder: string | undefined, flags: { config?: string; from?: string }) => {
      const { init } = await import('@rehearse/platform');
      const notes: string[] = [];
      const files = await init(domain, { folder, ...flags, onNote: (note) => notes.push(note) });
      for (const file of files) print(`Wrote ${file}`);
      if (notes.length > 0) print('To check:');
      for (const note of notes) print(`  ${note}`);
      print(`Try it on the reference assistant: ${launcher().join(' ')} run ${folder ?? dirname(files[0] ?? '.')}`);
    });
}

export function addSchemaCommand(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema of a suite or of the config, for an editor')
    .argument('<name>', `config, ${DOMAINS}`)
    .option('--config <file>', 'for domains of your own (default: rehearse.config.yaml)')
    .action(async (name: string, flags: { config?: string }) => {
      const { jsonSchemaOf } = await import('@rehearse/platform');
      console.log(JSON.stringify(await jsonSchemaOf(name, flags), null, 2));
    });
}
