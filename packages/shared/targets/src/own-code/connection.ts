import { isObject, type JsonObject, TargetError, tryParseExactJson } from '@rehearse/core';
import type { Settings } from '../settings.js';
import { excerpt } from '../values.js';
import { Child, type Launch } from './child.js';

/** The process failed while a request was waiting. */
export class ProcessFailure extends Error {
  constructor(
    readonly failure: TargetError,
    /** True if no other request can have caused the failure. */
    readonly isToBlame: boolean,
    readonly exitCode?: number,
  ) {
    super(failure.message);
  }
}

interface Pending {
  resolve(reply: JsonObject): void;
  reject(processFailure: ProcessFailure): void;
  /** Earlier requests were waiting when it was sent, and no later one has overtaken it. */
  mayBeQueued: boolean;
}

export interface SentRequest {
  reply: Promise<JsonObject>;
  /** Ends the process, because this request has waited too long. */
  expire(error: TargetError): void;
  /** Stops waiting for the reply. */
  abandon(): void;
}

/** Called when a process fails after it has answered the request with this id. */
export type OnLateFault = (id: string, error: TargetError) => void;

/** The connection to one process. It matches replies to requests, and ends at the first failure. */
export class Connection {
  hasAnswered = false;
  private failure: TargetError | undefined;
  private readonly child: Child;
  private readonly pending = new Map<string, Pending>();
  private readonly abandoned = new Set<string>();

  private readonly answered = new Set<string>();
  private lastAnswered = '';
  private isClosing = false;

  constructor(
    launch: Launch,
    settings: Settings,
    private readonly onLateFault: OnLateFault,
  ) {
    this.child = new Child(launch, settings, {
      onLine: (line) => this.receive(line),
      // If a program answers and then exits cleanly, the next request is not to blame.
      onFailure: (error, code) => this.fail(error, this.isAlone() && !(code === 0 && this.hasAnswered), code),
    });
  }

  get isAlive(): boolean {
    return this.failure === undefined;
  }

  ask(id: string, request: JsonObject): SentRequest {
    const reply = new Promise<JsonObject>((resolve, reject) => {
      if (this.failure !== undefined) return reject(new ProcessFailure(this.failure, false));
      this.pending.set(id, { resolve, reject, mayBeQueued: this.pending.size + this.abandoned.size > 0 });
      this.child.setBusy(true);
      this.child.write(JSON.stringify({ id, ...request }));
    });
    return {
      reply,
      expire: (error): void => this.fail(error, this.isAlone() && !this.pending.get(id)?.mayBeQueued),
      abandon: (): void => void (this.take(id) && this.abandoned.add(id)),
    };
  }

  async close(): Promise<void> {
    this.isClosing = true;
    if (this.pending.size + this.abandoned.size > 0) this.fail(new TargetError('crash', 'the target was closed'), true);
    await (this.isAlive ? this.child.close() : this.child.exited());
  }

  private isAlone(): boolean {
    return this.pending.size === 1 && this.abandoned.size === 0;
  }

  private take(id: string): Pending | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    if (this.pending.size === 0 && this.isAlive) this.child.setBusy(false);
    return pending;
  }

  private receive(line: string): void {
    const reply = tryParseExactJson(line);
    const id = isObject(reply) && typeof reply.id === 'string' ? reply.id : '';
    if (this.abandoned.delete(id)) return;
    if (isObject(reply) && (this.answered.has(id) || 'late_error' in reply)) {
      this.onLateFault(id, lateFault(line, reply));
      return;
    }
    if (this.pending.size === 0) {
      // After a failure, replies to abandoned requests may still arrive. While closing, plain text is harmless.
      const isHarmless = !this.isAlive || (this.isClosing && !line.includes('{'));
      if (!isHarmless) this.onLateFault(this.lastAnswered, new TargetError('bad_reply', describeJunk(line, reply)));
      return;
    }
    if (!isObject(reply) || !this.pending.has(id)) {
      this.fail(new TargetError('bad_reply', describeJunk(line, reply)), this.isAlone());
      return;
    }
    for (const [earlierId, earlier] of this.pending) {
      if (earlierId === id) break;
      earlier.mayBeQueued = false;
    }
    this.hasAnswered = true;
    this.answered.add(id);
    this.lastAnswered = id;
    this.take(id)?.resolve(reply);
  }

  private fail(error: TargetError, isToBlame: boolean, exitCode?: number): void {
    this.failure ??= error;
    this.child.kill();
    for (const pending of this.pending.values()) pending.reject(new ProcessFailure(error, isToBlame, exitCode));
    this.pending.clear();
  }
}

function lateFault(line: string, reply: JsonObject): TargetError {
  return 'late_error' in reply
    ? new TargetError('crash', `the module threw after its reply: ${excerpt(reply.late_error, 1000)}`)
    : new TargetError('bad_reply', `the process answered one request twice; the second reply: ${excerpt(line)}`);
}

function describeJunk(line: string, reply: unknown): string {
  return isObject(reply)
    ? `the process printed a reply without the "id" of a waiting request: ${excerpt(line)}`
    : `the process printed a line that is not a JSON object: ${excerpt(line)}; send logs to stderr`;
}
