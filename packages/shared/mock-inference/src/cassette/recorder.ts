import {
  createRedactor,
  type DeviceState,
  type Devices,
  InputError,
  type JsonObject,
  type Redact,
  type Reply,
  type Request,
  redactValue,
  round,
  type SendOptions,
  type Session,
  type SessionOptions,
  secretsIn,
  secretsInUrls,
  type Target,
  withTimeout,
} from '@rehearse/core';
import {
  type Answer,
  exchangeKey,
  jsonCopy,
  masked,
  playAnswer,
  type RecordedTarget,
  recordedError,
  type Step,
} from './data.js';
import { Journal } from './journal.js';
import { hasMask, maskReply } from './masks.js';
import { pack, type RequestKey, requestKeyOf } from './requests.js';
import type { Cassette, CassetteOptions } from './types.js';

/** Writes one conversation to the journal. */
interface Log {
  write(step: Step): void;
  /** Marks the conversation as incomplete, after a fault that is not recorded. */
  abandon(): void;
  end(): void;
}

interface RecordOptions<T> {
  write(answer: Answer): void;
  abandon?(): void;
  signal?: AbortSignal;
  /** What to store of the reply. If absent, only failures are stored. */
  keep?(reply: T): Answer;
}

export class Recorder implements Cassette {
  private readonly journal: Journal;
  private readonly known = new Map<string, RecordedTarget>();
  private readonly shared = new Set<string>();
  private readonly exchanges = new Map<string, Promise<unknown>>();
  private readonly logs = new Set<Log>();
  private opened = 0;

  constructor(
    private readonly file: string,
    private readonly redact: Redact,
    private readonly options: CassetteOptions,
  ) {
    this.journal = new Journal(file, options);
    if (!options.keep) return;
    for (const target of this.journal.earlier?.targets ?? []) this.known.set(target.name, target);
    for (const exchange of this.journal.earlier?.exchanges ?? []) {
      if (exchange.error === undefined && !hasMask(exchange.reply))
        this.exchanges.set(exchangeKey(exchange), Promise.resolve(playAnswer(exchange)));
    }
  }

  get targets(): string[] {
    return [...this.known.keys()];
  }

  record(target: Target): Target {
    const name = this.redact(target.name);
    const { devices } = this.journal.earlier?.targets.find((earlier) => earlier.name === name) ?? {};
    this.note({ name, capabilities: target.capabilities, devices });
    const open = async (options: SessionOptions): Promise<Session> => {
      const log = this.log(name, options);
      const write = (answer: Answer): void => log.write({ action: 'open', ...answer });
      const session = await this.recordCall(() => target.open(options), { write });
      const hasDevices = session.devices === undefined ? undefined : true;
      if (hasDevices !== this.known.get(name)?.devices) {
        this.note({ name, capabilities: target.capabilities, devices: hasDevices });
      }
      return this.session(session, log);
    };
    return {
      name: target.name,
      capabilities: target.capabilities,
      open,
      close: async (): Promise<void> => target.close?.(),
    };
  }

  replay(): Target {
    throw new InputError({ file: this.file, message: 'the cassette is open for recording, so it cannot replay' });
  }

  exchange<T>(kind: string, request: JsonObject, live: () => Promise<T>): Promise<T> {
    const asked = { kind, request: masked(request, this.redact) };
    const key = exchangeKey(asked);
    const write = (answer: Answer): void => this.journal.write({ exchange: { ...asked, ...answer } });
    const keep = (reply: T): Answer => maskReply(reply, { masked: asked.request, sent: request }, this.redact);
    const answer = this.exchanges.get(key) ?? this.recordCall(live, { write, keep });
    this.exchanges.set(key, answer);
    return answer as Promise<T>;
  }

  async close(): Promise<void> {
    for (const log of this.logs) log.end();
    this.journal.close();
  }

  private note(target: RecordedTarget): void {
    this.known.set(target.name, target);
    this.journal.prepare({ target });
  }

  private log(target: string, { take }: SessionOptions): Log {
    const at = this.options.date && new Date(this.options.date()).toISOString();
    const conversation = { target, take: take?.key ?? '', trial: take?.trial ?? 0, revision: 2, at, steps: [] };
    let number: number | undefined;
    const log: Log = {
      write: (step: Step): void => {
        if (number === undefined) {
          number = this.opened++;
          this.journal.prepare({ conversation, open: number, revises: true });
        }
        this.journal.write({ in: number, step });
      },
      abandon: (): void => void this.logs.delete(log),
      end: (): void => {
        if (this.logs.delete(log) && number !== undefined) this.journal.end(number);
      },
    };
    this.logs.add(log);
    return log;
  }

  private session(session: Session, log: Log): Session {
    let previous: RequestKey | undefined;
    const send = (request: Request, options: SendOptions = {}): Promise<Reply> => {
      const sent = jsonCopy(requestKeyOf(request));
      const question = redactValue(sent, this.redact);
      const timed = async (): Promise<Reply> => {
        const started = performance.now();
        const reply = await session.send(request, options);
        return { ...reply, latency_ms: round(reply.latency_ms ?? performance.now() - started, 2) };
      };
      const write = (answer: Answer): void => {
        const packed = pack(question, previous, (id, value) => this.share(id, value));
        log.write({ action: 'send', request: packed, ...answer });
        previous = question;
      };
      // Only the provider has a use for its state, and a replay has no provider.
      const keep = (reply: Reply): Answer =>
        maskReply({ ...reply, provider_state: undefined }, { masked: question, sent }, this.redact);
      return this.recordCall(timed, { write, keep, abandon: log.abandon, signal: options.signal });
    };
    const close = async (): Promise<void> => {
      const write = (answer: Answer): void => log.write({ action: 'close', ...answer });
      await this.recordCall(async () => session.close?.(), { write, abandon: log.abandon }).finally(log.end);
    };
    return { send, close, devices: session.devices && this.devices(session.devices, log) };
  }

  private devices(devices: Devices, log: Log): Devices {
    const taping = (step: Step, options?: SendOptions): RecordOptions<unknown> => ({
      write: (answer: Answer): void => log.write({ ...step, ...answer }),
      abandon: log.abandon,
      signal: options?.signal,
    });
    const keep = (states: DeviceState[]): Answer => ({ reply: masked(withoutTokens(states), this.redact) });
    return {
      restoreOnly: (ids) => devices.restoreOnly?.(ids),
      read: (options) =>
        this.recordCall(() => devices.read(options), { ...taping({ action: 'read_devices' }, options), keep }),
      changes: (options) =>
        this.recordCall(() => devices.changes(options), { ...taping({ action: 'read_changes' }, options), keep }),
      set: (wanted, options) => {
        const step: Step = { action: 'set_devices', request: masked({ states: wanted }, this.redact) };
        return this.recordCall(() => devices.set(wanted, options), {
          ...taping(step, options),
          keep: (): Answer => ({}),
        });
      },
    };
  }

  private share(id: string, value: unknown): void {
    if (!this.shared.has(id)) this.journal.prepare({ shared: id, value });
    this.shared.add(id);
  }

  /** Aborts with the caller, so that a late reply is not recorded in place of the time-out that the run saw. */
  private async recordCall<T>(live: () => Promise<T>, { write, abandon, signal, keep }: RecordOptions<T>): Promise<T> {
    let reply: T;
    try {
      reply = await (signal === undefined ? live() : withTimeout(live, { signal }));
    } catch (thrown) {
      const error = recordedError(thrown, signal);
      if (error === undefined) abandon?.();
      else write({ error: masked(error, this.redact) });
      throw thrown;
    }
    if (keep !== undefined) write(keep(reply));
    return reply;
  }
}

/** Cameras and media players carry tokens in their attributes, which no environment variable names. */
function withoutTokens(states: DeviceState[]): DeviceState[] {
  return states.map((device) => {
    const texts = Object.entries(device.attributes).filter(
      (entry): entry is [string, string] => typeof entry[1] === 'string',
    );
    const inAddresses = texts.flatMap(([, text]) => secretsInUrls(text));
    return masked(device, createRedactor([...secretsIn(Object.fromEntries(texts)), ...inAddresses]));
  });
}
