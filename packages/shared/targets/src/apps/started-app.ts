import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf, TargetError } from '@rehearse/core';
import { httpRequest } from '../http/client.js';
import { Child } from '../own-code/child.js';
import { nameOf, type Settings } from '../settings.js';

const DEFAULT_START_TIMEOUT_MS = 60_000;
const POLL_MS = 100;
const LONGEST_PROBE_MS = 5000;

interface AppProcess {
  child: Child;
  /** Set when the process ends. */
  end?: TargetError;
}

/** An app that runs for the length of a run. After a crash it is started again for the next conversation. */
export class StartedApp {
  private appProcess: AppProcess | undefined;
  private ready: Promise<void> | undefined;
  private isStarting = false;
  private isClosed = false;
  private readonly port: number;

  constructor(
    private readonly command: string,
    private readonly url: URL,
    private readonly headers: Record<string, string>,
    private readonly settings: Settings,
  ) {
    this.port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  }

  /**
   * The error if the app has crashed. Waits briefly, since a dropped connection is noticed before the process exits.
   */
  async crash(): Promise<TargetError | undefined> {
    const { appProcess } = this;
    const deadline = Date.now() + LONGEST_PROBE_MS;
    while (appProcess !== undefined && appProcess.end === undefined && Date.now() < deadline) await sleep(POLL_MS);
    return appProcess?.end;
  }

  /** Rejects with an `InputError`, since every case would fail alike. */
  ensureRunning(): Promise<void> {
    if (this.isClosed) return Promise.reject(new TargetError('crash', 'the target was closed'));
    if (this.ready === undefined || (this.appProcess?.end !== undefined && !this.isStarting)) {
      this.isStarting = true;
      this.ready = this.start().then(() => {
        this.isStarting = false;
      });
    }
    return this.ready;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.appProcess?.child.terminate();
  }

  private async start(): Promise<void> {
    const { settings } = this;
    const refuse = (why: string, remedy?: string): InputError =>
      new InputError({ message: `${nameOf(settings)} cannot be started: ${why}`, remedy });
    // Otherwise the run would test whatever is on that port, such as an old build.
    if (this.appProcess === undefined && (await this.isListening())) {
      throw refuse(`something already listens on port ${this.port}`, 'stop it, or remove "start" to test it as it is');
    }
    const appProcess: AppProcess = {
      child: new Child(
        { command: this.command, isServer: true },
        { ...settings, env: { ...settings.env, PORT: String(this.port) } },
        { onLine: () => {}, onFailure: (error) => Object.assign(appProcess, { end: error }) },
      ),
    };
    this.appProcess = appProcess;
    const timeoutMs = settings.start_timeout_ms ?? DEFAULT_START_TIMEOUT_MS;
    const deadline = Date.now() + timeoutMs;
    for (let fault = await this.probe(); fault !== undefined; fault = await this.probe()) {
      if (appProcess.end !== undefined) throw refuse(appProcess.end.message);
      if (Date.now() > deadline || this.isClosed) {
        await appProcess.child.terminate();
        throw refuse(
          `it was not ready within ${timeoutMs} ms (${fault})`,
          'check its port and "health", or raise start_timeout_ms',
        );
      }
      await sleep(POLL_MS);
    }
  }

  /** Why the app is not ready, if it is not. */
  private async probe(): Promise<string | undefined> {
    const { health } = this.settings;
    if (health === undefined) return (await this.isListening()) ? undefined : `nothing listens on port ${this.port}`;
    const url = new URL(health, this.url);
    // The app's headers may hold keys, so send them only to its own origin.
    const headers = url.origin === this.url.origin ? this.headers : {};
    return httpRequest(url, { headers, signal: AbortSignal.timeout(LONGEST_PROBE_MS), isApp: true })
      .then((response) => response.text())
      .then(() => undefined, messageOf);
  }

  private isListening(): Promise<boolean> {
    return new Promise((resolve) => {
      const socket = connect({
        host: this.url.hostname.replace(/^\[|\]$/g, ''),
        port: this.port,
        timeout: LONGEST_PROBE_MS,
      });
      const settle = (isOpen: boolean) => (): void => {
        socket.destroy();
        resolve(isOpen);
      };
      socket.on('connect', settle(true)).on('error', settle(false)).on('timeout', settle(false));
    });
  }
}
