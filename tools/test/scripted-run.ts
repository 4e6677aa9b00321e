import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Row } from '@rehearse/core';
import { type Finished, ROOT, scratchFolder } from '../cli.js';
import { rehearse } from '../testing/commands.js';

const TOOLS: string = join(ROOT, 'corpora/voice-commands/tools.yaml');

/** Gives the case's `context.script` reply by reply, and then repeats the last. */
const ASSISTANT = `export default async ({ messages, context: { script } }) =>
  script[Math.min(messages.filter(({ role }) => role === 'assistant').length, script.length - 1)];`;

export function calls(...list: [name: string, args?: unknown][]): { tool_calls: object[] } {
  return { tool_calls: list.map(([name, args = {}]) => ({ name, arguments: args })) };
}

/** A scratch folder with these files, in which the built command runs against the scripted assistant. */
export class Project {
  readonly folder: string = scratchFolder();

  constructor(files: Record<string, unknown>) {
    this.write({ 'assistant.mjs': ASSISTANT, ...files });
  }

  write(files: Record<string, unknown>): void {
    for (const [name, content] of Object.entries(files)) {
      writeFileSync(join(this.folder, name), typeof content === 'string' ? content : JSON.stringify(content, null, 1));
    }
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  command(...args: string[]): Promise<Finished> {
    return rehearse([...args, '--tools', TOOLS], { cwd: this.folder });
  }

  run(...args: string[]): Promise<Finished> {
    return this.command('run', ...args, '--target', 'module:assistant.mjs', '-o', 'out.json');
  }

  results(): { results: Row[]; summary: Record<string, unknown>; analysis: Record<string, unknown> } {
    return JSON.parse(this.read('out.json'));
  }
}
