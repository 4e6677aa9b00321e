// The program in which a `module:` target runs. Requests arrive on descriptor 3, and replies leave on 4.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';

type Assistant = (request: unknown) => unknown;

// Removed from argv, so that the module does not think it is the main script.
const path = process.argv.splice(2)[0] ?? '';
const replies = new Socket({ fd: 4, readable: false });
const currentRequest = new AsyncLocalStorage<string>();
const unanswered = new Set<string>();
let assistant: Assistant | undefined;
let timersBefore = 0;

/** Node runs what it can by itself; TypeScript, and JavaScript that imports it, go through jiti. */
async function importModule(): Promise<unknown> {
  if (/\.[cm]?js$/.test(path)) {
    try {
      return await import(pathToFileURL(path).href);
    } catch (error) {
      const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
      if (!/^ERR_(UNKNOWN_FILE_EXTENSION|MODULE_NOT_FOUND|UNSUPPORTED_DIR_IMPORT)$/.test(code)) throw error;
    }
  }
  const { createJiti } = await import('jiti');
  return createJiti(path, { interopDefault: true, jsx: true, tsconfigPaths: true }).import(path);
}

async function load(): Promise<void> {
  let exported = await importModule();
  // Compiled CommonJS wraps the default export twice.
  for (let depth = 0; depth < 2 && typeof exported !== 'function'; depth++) exported = Object(exported).default;
  if (typeof exported !== 'function') throw 'its default export must be a function: async (request) => reply';
  assistant = exported as Assistant;
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return (typeof error === 'string' && error) || inspect(error);
  const place = error.stack?.split('\n').find((line) => /^\s+at /.test(line) && !/node:|node_modules/.test(line));
  return `${error.name}: ${error.message}${place === undefined ? '' : ` (${place.trim()})`}`;
}

/** JSON would turn these values into `{}`, which would be judged as an empty reply. */
function assertPlain(reply: unknown): void {
  if (reply instanceof Error) throw reply;
  if (typeof reply !== 'object' || reply === null) return;
  const kind = Object.prototype.toString.call(reply).slice('[object '.length, -1);
  if (kind !== 'Object' && kind !== 'Array') throw `it returned a ${kind}, but must return text or a plain object`;
}

function answer(id: string, outcome: { reply: unknown } | { error: string }): void {
  const line = JSON.stringify({ id, ...outcome }, asJson);
  if (unanswered.delete(id)) replies.write(`${line}\n`);
}

function asJson(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return value instanceof Error ? describe(value) : value;
}

/** Counts the timers that keep the process alive. A connection pool's timers do not. */
function countTimers(): number {
  return process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
}

/** A timer that the last request started may still make a call, which belongs to that request's case. */
async function settle(id: string, longestMs: number): Promise<void> {
  const deadline = performance.now() + longestMs;
  while (countTimers() > timersBefore && performance.now() < deadline) await setTimeout(10, 0, { ref: false });
  answer(id, { reply: null });
}

async function serve(request: { id: string; settle?: number }): Promise<void> {
  const { id } = request;
  unanswered.add(id);
  if (request.settle !== undefined) return settle(id, request.settle);
  if (unanswered.size === 1) timersBefore = countTimers();
  try {
    const reply = await (assistant === undefined ? load() : assistant(request));
    assertPlain(reply);
    // Node reports a forgotten promise that has rejected only once the current task is over.
    await setImmediate();
    answer(id, { reply });
  } catch (error) {
    answer(id, { error: describe(error) });
  }
}

/** An error from a timer or an unawaited promise belongs to the request that started it, not to the current one. */
function onStrayError(error: unknown): void {
  const id = currentRequest.getStore();
  if (id !== undefined && unanswered.has(id)) answer(id, { error: describe(error) });
  else replies.write(`${JSON.stringify({ id, late_error: describe(error) })}\n`);
}

process.on('uncaughtException', onStrayError).on('unhandledRejection', onStrayError);
replies.on('error', () => process.exit());
createInterface({ input: new Socket({ fd: 3, writable: false }) })
  .on('line', (line) => {
    const request: { id: string } = JSON.parse(line);
    void currentRequest.run(request.id, serve, request);
  })
  .on('close', () => process.exit());
