import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, type JsonObject, messageOf, type Session, type Target, TargetError } from '@rehearse/core';
import { nameOf, type Settings } from '../settings.js';
import { Connection, type OnLateFault, ProcessFailure } from './connection.js';
import { protocolRequest } from './protocol.js';
import { type History, Supervisor } from './supervisor.js';

/** Always the built file, which plain Node can run. */
const MODULE_HOST = new URL('../../dist/own-code/module-host.js', import.meta.url);
const IMPORT_TIMEOUT_MS = 120_000;
const LONGEST_SETTLE_MS = 5000;

export function createExecTarget(command: string, settings: Settings): Target {
  const start = async (onLateFault: OnLateFault): Promise<Connection> =>
    new Connection({ command }, settings, onLateFault);
  return supervised(new Supervisor({ start, replyIn: (line) => line }, settings), settings);
}

/** The module runs in a process of its own, where a busy loop or `process.exit` cannot take the run with it. */
export async function createModuleTarget(file: string, settings: Settings): Promise<Target> {
  const path = resolve(settings.cwd, file);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError({ file, message: 'there is no such module', remedy: `looked for ${path}` });
  }
  const replyIn = (line: JsonObject): unknown => ('error' in line ? line : line.reply);
  const supervisor = new Supervisor(
    { start: (onLateFault) => startHost(path, settings, onLateFault), replyIn, settle },
    settings,
  );
  await supervisor.connect().catch((error: unknown) => {
    throw new InputError({ file, message: messageOf(error) });
  });
  return supervised(supervisor, settings);
}

/** A module that does not answer is killed, and fails with a time-out. */
async function settle(connection: Connection, id: string): Promise<void> {
  const asked = connection.ask(`${id}-settle`, { settle: LONGEST_SETTLE_MS });
  const stuck = new TargetError('timeout', 'the module was stuck after its reply');
  const timer = setTimeout(() => asked.expire(stuck), 3 * LONGEST_SETTLE_MS);
  await asked.reply
    .catch((error: unknown) => {
      // Unwrapped, because a `ProcessFailure` would make the supervisor send the request again.
      throw error instanceof ProcessFailure ? error.failure : error;
    })
    .finally(() => clearTimeout(timer));
}

async function startHost(path: string, settings: Settings, onLateFault: OnLateFault): Promise<Connection> {
  const args = [fileURLToPath(MODULE_HOST), path];
  const connection = new Connection({ command: process.execPath, args, privatePipes: true }, settings, onLateFault);
  const asked = connection.ask('load', {});
  const tooSlow = new TargetError('timeout', `its import did not end within ${IMPORT_TIMEOUT_MS / 1000} s`);
  const timer = setTimeout(() => asked.expire(tooSlow), IMPORT_TIMEOUT_MS);
  const problem = await asked.reply.then((line) => line.error, messageOf);
  clearTimeout(timer);
  if (problem === undefined) return connection;
  await connection.close();
  throw new TargetError('crash', `the module cannot be loaded: ${problem}`);
}

function supervised(supervisor: Supervisor, settings: Settings): Target {
  return {
    name: nameOf(settings),
    capabilities: { managesTimeouts: true, maxSessions: settings.max_sessions },
    async open({ conversationId }): Promise<Session> {
      const history: History = { exchanges: [], ids: [] };
      return {
        send: (request, options) =>
          supervisor.send(protocolRequest(request, conversationId, settings), history, options),
        close: async (): Promise<void> => supervisor.assertNoLateFault(history),
      };
    },
    close: (): Promise<void> => supervisor.close(),
  };
}
