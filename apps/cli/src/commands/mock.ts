import { once } from 'node:events';
import { InputError } from '@rehearse/core';
import type { ReceivedRequest, Script } from '@rehearse/mock-inference';
import type { Command } from 'commander';
import { interruptSignal } from '../interrupt.js';
import { print, printLines } from '../output.js';
import { port } from '../parse-values.js';

const DEFAULT_PORT = 4010;
/** The server may run for days, so it keeps only the most recent requests. */
const KEPT_REQUESTS = 1000;

async function readScript(file: string): Promise<Script> {
  const [{ parseOrThrow, readDocument }, { scriptSchema }] = await Promise.all([
    import('@rehearse/corpus'),
    import('@rehearse/mock-inference'),
  ]);
  const script = parseOrThrow(scriptSchema, readDocument(file));
  if (script.rules?.length || script.faults?.length) return script;
  throw new InputError({ file, message: 'the script has no rules', remedy: 'list some under "rules"' });
}

function reportProblem({ provider, problem }: ReceivedRequest): void {
  if (problem !== undefined) print(`${provider}: ${problem}`, process.stderr);
}

export function addMockCommand(program: Command): void {
  program
    .command('mock')
    .description("serve scripted replies in OpenAI's, Ollama's, Anthropic's and Gemini's formats")
    .argument('[script]', 'a YAML or JSON file of rules and faults')
    .option('--port <port>', '0 for any free one', port, DEFAULT_PORT)
    .option('--host <host>', 'the address to listen on; the mock asks for no key', '127.0.0.1')
    .action(async (file: string | undefined, flags: { port: number; host: string }) => {
      const { createMockModel, startMockServer } = await import('@rehearse/mock-inference');
      const script = file === undefined ? {} : await readScript(file);
      const server = await startMockServer(
        createMockModel(script, { keepRequests: KEPT_REQUESTS, onRequest: reportProblem }),
        flags,
      );
      const stopped = once(interruptSignal(), 'abort');
      const variables = Object.entries(server.env).map(([name, value]) => `  ${name}=${value}`);
      printLines([
        `The mock is listening on ${server.url}`,
        'Ctrl-C stops it. The official SDKs find it through:',
        ...variables,
      ]);
      if (file === undefined)
        print('There is no script, so every request fails until one is posted to /_mock/reset.', process.stderr);
      await stopped;
      await server.close();
    });
}
