import {
  InputError,
  isObject,
  type JsonObject,
  type Reply,
  type SendOptions,
  stableStringify,
  TargetError,
  withTimeout,
} from '@rehearse/core';
import type { Settings } from '../settings.js';
import { type Connection, type OnLateFault, ProcessFailure } from './connection.js';
import { readProtocolReply } from './protocol.js';
import { SharedLock } from './shared-lock.js';

export interface Program {
  start(onLateFault: OnLateFault): Promise<Connection>;
  /** Takes the reply out of the line that carried it. */
  replyIn(line: JsonObject): unknown;
  /** Resolves when the work that the last request left behind is over. */
  settle?(connection: Connection, id: string): Promise<unknown>;
}

/** What one conversation has sent, so that a restarted process can be brought up to date. */
export interface History {
  connection?: Connection;
  exchanges: { request: JsonObject; reply: Reply }[];
  /** The ids of every request sent in this conversation. */
  ids: string[];
}

/** A command does not signal when it is ready, so this much delay in its first answer is treated as start-up time. */
const START_UP_MS = 2000;
/** A program is treated as broken once it has failed this many isolated requests without ever answering. */
const FAILURES_UNTIL_BROKEN = 5;
/** The shell's codes for "cannot be run" and "not found". */
const NO_SUCH_COMMAND = [126, 127];

/** A served app acts while it answers, so an answered request must never be sent again. */
function isServed({ context }: JsonObject): boolean {
  return isObject(context) && context.endpoints !== undefined;
}

/**
 * Keeps one process serving all conversations. If it fails with several requests waiting, it is restarted and each
 * request is retried alone, so that only the one that caused the failure gets the error.
 */
export class Supervisor {
  private readonly lock = new SharedLock();
  /** By the id of the request. Each is reported once: to its conversation, or else when the target is closed. */
  private readonly lateFaults = new Map<string, TargetError>();
  private current: Connection | undefined;
  private starting: Promise<Connection> | undefined;
  private requests = 0;
  private failures = 0;
  private hasAnswered = false;
  private isClosed = false;

  constructor(
    private readonly program: Program,
    private readonly settings: Settings,
  ) {}

  async send(request: JsonObject, history: History, options: SendOptions = {}): Promise<Reply> {
    const converse = (): Promise<Reply> => this.converse(request, history, options);
    const retried: string[] = [];
    // A third try covers a request that ran alone but reached a process that was already exiting.
    for (let tries = 1; ; tries++) {
      try {
        const reply = await (tries === 1 ? this.lock.shared(converse) : this.lock.exclusive(converse));
        return tries === 1 ? reply : { ...reply, retried };
      } catch (error) {
        if (!(error instanceof ProcessFailure)) throw error;
        if (!this.hasAnswered && NO_SUCH_COMMAND.includes(error.exitCode ?? 0)) {
          throw new InputError(`the command cannot be run: ${error.message}`);
        }
        if (error.isToBlame) this.failures++;
        if (error.isToBlame || tries === 3 || this.isBroken()) throw error.failure;
        retried.push(error.message);
      }
    }
  }

  async connect(): Promise<Connection> {
    if (this.isClosed) throw new TargetError('crash', 'the target was closed');
    if (this.current?.isAlive) return this.current;
    this.starting ??= this.restart().finally(() => {
      this.starting = undefined;
    });
    return this.starting;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.starting?.catch(() => {});
    await this.current?.close();
    const [fault] = this.lateFaults.values();
    this.lateFaults.clear();
    if (fault !== undefined) throw new TargetError(fault.kind, `after its case was judged, ${fault.message}`);
  }

  /** Throws if the process failed after one of its replies in this conversation. */
  assertNoLateFault({ ids }: History): void {
    const [fault] = ids.flatMap((id) => this.lateFaults.get(id) ?? []);
    for (const id of ids) this.lateFaults.delete(id);
    if (fault !== undefined) throw fault;
  }

  private isBroken(): boolean {
    return !this.hasAnswered && this.failures >= FAILURES_UNTIL_BROKEN;
  }

  private async restart(): Promise<Connection> {
    // The old process may hold a port or a file that the new one needs.
    await this.current?.close();
    this.current = await this.program.start((id, fault) => {
      if (!this.lateFaults.has(id)) this.lateFaults.set(id, fault);
    });
    return this.current;
  }

  private async converse(request: JsonObject, history: History, options: SendOptions): Promise<Reply> {
    options.signal?.throwIfAborted();
    const connection = await this.connect();
    if (history.connection !== connection && !isServed(request)) await this.catchUp(connection, history, options);
    history.connection = connection;
    const reply = await this.exchange(connection, request, history, options);
    this.assertNoLateFault(history);
    history.exchanges.push({ request, reply });
    return reply;
  }

  /** Replays the conversation to a restarted process, which may keep state and has not seen the earlier turns. */
  private async catchUp(connection: Connection, history: History, options: SendOptions): Promise<void> {
    const callsOf = (reply: Reply): string =>
      stableStringify(reply.tool_calls.map((call) => [call.name, call.arguments]));
    for (const { request, reply } of history.exchanges) {
      if (callsOf(await this.exchange(connection, request, history, options)) === callsOf(reply)) continue;
      throw new TargetError('crash', 'the process was restarted in mid-conversation, and then made different calls');
    }
  }

  private async exchange(
    connection: Connection,
    request: JsonObject,
    history: History,
    options: SendOptions,
  ): Promise<Reply> {
    const { signal, timeoutMs = Number.POSITIVE_INFINITY } = options;
    const grace = connection.hasAnswered ? 0 : START_UP_MS;
    const started = this.settings.clock.now();
    const id = `request-${++this.requests}`;
    history.ids.push(id);
    const asked = connection.ask(id, request);
    const expire = (): void => asked.expire(new TargetError('timeout', `no reply within ${timeoutMs} ms`));
    const timer = Number.isFinite(timeoutMs) ? setTimeout(expire, timeoutMs + grace) : undefined;
    const answer = await withTimeout(() => asked.reply, { signal }).finally(() => {
      clearTimeout(timer);
      asked.abandon();
    });
    const latency_ms = this.settings.clock.now() - started;
    this.hasAnswered = true;
    if (isServed(request)) await this.program.settle?.(connection, id);
    else if (grace > 0 && latency_ms > timeoutMs) return this.exchange(connection, request, history, options);
    return { ...readProtocolReply(this.program.replyIn(answer), this.settings), latency_ms };
  }
}
