import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@rehearse/core';
import type { StackConfig } from '../config/schema.js';
import type { Log } from '../log.js';
import { runIfKilled, type ShellCommand, startCommand } from './shell.js';

export interface StackOptions {
  cwd: string;
  logFile: string;
  log: Log;
  signal: AbortSignal;
}

const HEALTH_POLL_MS = 250;
const HEALTH_ATTEMPT_MS = 10_000;

/** Brings the stack up, does the work, and tears the stack down whatever happened. */
export async function withStack<Result>(
  config: StackConfig | undefined,
  options: StackOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  if (config === undefined) return work();
  const stack = new Stack(config, options);
  const cancelDown = config.down === undefined ? undefined : runIfKilled(config.down, options.cwd);
  try {
    await stack.start();
    return await work();
  } finally {
    await stack.tearDown();
    cancelDown?.();
  }
}

class Stack {
  /** Any step may have left a server behind. */
  private readonly started: ShellCommand[] = [];

  constructor(
    private readonly config: StackConfig,
    private readonly options: StackOptions,
  ) {}

  async start(): Promise<void> {
    const { up, health, seed } = this.config;
    const { signal, logFile } = this.options;
    const must = async (step: string, work: (stop: AbortSignal) => Promise<string | undefined>): Promise<void> => {
      const failure = await this.inTime(work, signal);
      if (failure !== undefined) throw new Error(`the stack's ${step} step ${failure}; see ${logFile}`);
    };
    const rising = up === undefined ? undefined : this.launch('up', up);
    // With a health check, `up` may stay in the foreground.
    if (health !== undefined) await must('health', (stop) => this.awaitHealth(health, rising, stop));
    else if (rising !== undefined) await must('up', () => rising.ended);
    if (seed !== undefined) await must('seed', () => this.launch('seed', seed).ended);
  }

  async tearDown(): Promise<void> {
    for (const step of ['logs', 'down'] as const) {
      const command = this.config[step];
      const failure = command && (await this.inTime(() => this.launch(step, command).ended));
      if (failure) this.options.log.warn(`the stack's ${step} step ${failure}; see ${this.options.logFile}`);
    }
    await Promise.all(this.started.map((command) => command.stop()));
  }

  private async awaitHealth(
    health: string,
    up: ShellCommand | undefined,
    stop: AbortSignal,
  ): Promise<string | undefined> {
    let upFailure: string | undefined;
    void up?.ended.then((failure) => {
      upFailure = failure;
    });
    let last: string | undefined;
    while (!stop.aborted) {
      const failure = await this.probe(health, stop);
      if (upFailure !== undefined) return `was given up, because the up step ${upFailure}`;
      if (failure === undefined) return undefined;
      if (failure !== last && !stop.aborted) this.record('health', failure);
      last = failure;
      await sleep(HEALTH_POLL_MS);
    }
    return last;
  }

  private async probe(health: string, stop: AbortSignal): Promise<string | undefined> {
    if (!/^https?:\/\//i.test(health)) {
      const command = startCommand(health, this.options.cwd, (line) => this.record('health', line));
      const halt = (): void => void command.stop();
      stop.addEventListener('abort', halt);
      return command.ended.finally(() => stop.removeEventListener('abort', halt));
    }
    try {
      const response = await fetch(health, { signal: AbortSignal.any([stop, AbortSignal.timeout(HEALTH_ATTEMPT_MS)]) });
      await response.body?.cancel();
      return response.ok ? undefined : `HTTP ${response.status}`;
    } catch (error) {
      return messageOf((error as Error).cause ?? error);
    }
  }

  /** Runs a step with its time-out, and returns why it failed, if it did. */
  private async inTime(
    work: (stop: AbortSignal) => Promise<string | undefined>,
    signal?: AbortSignal,
  ): Promise<string | undefined> {
    const { timeout_s: seconds } = this.config;
    const done = new AbortController();
    const late = sleep(seconds * 1000, `did not succeed in ${seconds} s`, {
      signal: signal ? AbortSignal.any([signal, done.signal]) : done.signal,
    });
    return Promise.race([work(done.signal), late.catch(() => 'was interrupted')]).finally(() => done.abort());
  }

  private launch(step: string, text: string): ShellCommand {
    this.record(step, `$ ${text}`);
    const command = startCommand(text, this.options.cwd, (line) => this.record(step, line));
    this.started.push(command);
    return command;
  }

  private record(step: string, line: string): void {
    appendFileSync(this.options.logFile, `[${step}] ${this.options.log.redact(line)}\n`);
  }
}
