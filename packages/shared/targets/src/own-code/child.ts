import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { createRedactor, secretsIn, TargetError, truncate } from '@rehearse/core';
import { MAX_REPLY_BYTES, replyTooLarge } from '../limits.js';
import { LineSplitter } from '../lines.js';
import type { Settings } from '../settings.js';
import { createReaper, HAS_PROCESS_GROUPS } from './reaper.js';

export interface Launch {
  command: string;
  /** Without `args`, the command is run by the shell. */
  args?: string[];
  /** Talks on descriptors 3 and 4, which leaves stdout free for the code's own printing. */
  privatePipes?: boolean;
  /** The process answers over the network, so everything that it prints is log output. */
  isServer?: boolean;
}

export interface ChildEvents {
  onLine(line: string): void;
  /** Called when the process has exited unexpectedly, or must be killed. */
  onFailure(error: TargetError, exitCode?: number): void;
}

const LINES_KEPT = 8;
const LONGEST_LOG_LINE = 64 * 1024;
const LAST_WORDS_MS = 200;
const TIME_TO_EXIT_MS = 1000;
const TIME_TO_SHUT_DOWN_MS = 5000;

/** A child process that exchanges lines. It is killed, with its descendants, when closed or when Rehearse exits. */
export class Child {
  readonly kill: () => void;
  private readonly process: ChildProcess;
  private readonly input: Socket;
  private readonly lastOutput: string[] = [];
  private readonly ended: Promise<void>;
  private isShuttingDown = false;

  constructor(launch: Launch, settings: Settings, events: ChildEvents) {
    this.process = spawn(launch.command, launch.args ?? [], {
      shell: launch.args === undefined,
      cwd: settings.cwd,
      // Python buffers output to a pipe, which would look like a hang.
      env: { PYTHONUNBUFFERED: '1', ...process.env, ...settings.env },
      stdio: launch.privatePipes ? ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'] : 'pipe',
      detached: HAS_PROCESS_GROUPS,
      windowsHide: true,
    });
    this.kill = this.process.pid === undefined ? (): void => {} : createReaper(this.process.pid);

    const [stdin, stdout, stderr, ...extra] = this.process.stdio as unknown as [Socket, Socket, Socket, ...Socket[]];
    const [input = stdin, output = stdout] = extra;
    this.input = input.on('error', () => {});
    if (!launch.isServer) this.readReplies(output, events);
    for (const log of launch.privatePipes || launch.isServer ? [stdout, stderr] : [stderr]) this.readLog(log, settings);
    this.ended = this.watchExit(events);
    // An idle child must not keep a script alive that forgot to close its target.
    for (const handle of [this.process, stdin, stdout, stderr, ...extra]) handle?.unref();
  }

  write(line: string): void {
    this.input.write(`${line}\n`);
  }

  /** Keeps this process alive while an answer is awaited. */
  setBusy(isBusy: boolean): void {
    if (isBusy) this.process.ref();
    else this.process.unref();
  }

  /** Closes its stdin, and kills it if it does not exit in time. */
  async close(): Promise<void> {
    this.input.end();
    const timer = setTimeout(() => this.kill(), TIME_TO_EXIT_MS);
    await this.exited();
    clearTimeout(timer);
  }

  /** Asks it and all that it started to shut down, and kills what is left after a while. */
  async terminate(): Promise<void> {
    const { pid, exitCode, signalCode } = this.process;
    if (HAS_PROCESS_GROUPS && pid !== undefined && exitCode === null && signalCode === null) {
      // The shell ends at once, and its pipes close only when the server has ended too.
      this.isShuttingDown = true;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, TIME_TO_SHUT_DOWN_MS);
        this.process.once('close', () => resolve(clearTimeout(timer)));
        process.kill(-pid, 'SIGTERM');
      });
    }
    this.kill();
    await this.exited();
  }

  exited(): Promise<void> {
    this.process.ref();
    return this.ended;
  }

  private readReplies(output: Socket, events: ChildEvents): void {
    const lines = new LineSplitter();
    const deliver = (complete: string[]): void => {
      for (const line of complete) if (line.trim() !== '') events.onLine(line.trim());
    };
    output.setEncoding('utf8').on('data', (text: string) => {
      deliver(lines.push(text));
      if (lines.held <= MAX_REPLY_BYTES) return;
      output.destroy();
      events.onFailure(replyTooLarge());
    });
    output.on('end', () => deliver(lines.flush())).on('error', () => {});
  }

  private readLog(log: Socket, settings: Settings): void {
    const lines = new LineSplitter();
    const print = settings.onOutput ?? stderrPrinter(settings);
    const keep = (complete: string[]): void => {
      for (const line of complete) {
        print(line);
        if (line.trim() !== '' && this.lastOutput.push(truncate(line, 300)) > LINES_KEPT) this.lastOutput.shift();
      }
    };
    log.setEncoding('utf8').on('data', (text: string) => {
      keep(lines.push(text));
      if (lines.held > LONGEST_LOG_LINE) keep(lines.flush());
    });
    log.on('end', () => keep(lines.flush())).on('error', () => {});
  }

  private watchExit(events: ChildEvents): Promise<void> {
    return new Promise((resolve) => {
      const finish = (what: string, code?: number): void => {
        this.kill();
        const said = this.lastOutput.length === 0 ? '' : `; it last printed:\n${this.lastOutput.join('\n')}`;
        events.onFailure(new TargetError('crash', `the process ${what}${said}`), code);
        resolve();
      };
      this.process.on('error', (error) => finish(`could not start (${error.message})`));
      this.process.on('exit', (code, signal) => {
        if (this.isShuttingDown) return resolve();
        this.kill();
        const report = (): void => {
          clearTimeout(timer);
          this.process.off('close', report);
          finish(code === null ? `was ended by ${signal}` : `exited with code ${code}`, code ?? undefined);
        };
        // Wait briefly for replies still in the pipes, but not for ever: a process outside the group could keep them
        // open.
        const timer = setTimeout(() => setImmediate(report), LAST_WORDS_MS);
        this.process.on('close', report);
      });
    });
  }
}

function stderrPrinter(settings: Settings): (line: string) => void {
  const redact = createRedactor(secretsIn(settings.env));
  return (line: string): void => void process.stderr.write(`${redact(line).replace(/[^\P{Cc}\t]/gu, '\uFFFD')}\n`);
}
