import { randomBytes } from 'node:crypto';
import { type Clock, countOf, type JsonObject, mean, systemClock, TargetError } from '@rehearse/core';
import { HARMLESS_COMMANDS } from '../commands.js';
import { profileProtocol } from '../profile/host.js';
import { type BoardProfile, OWN_PROTOCOL } from '../profile/profile.js';
import type { LinkKind, Wire } from '../wire/wire.js';
import { PendingCommand } from './pending-command.js';
import { type BoardMessage, type HostProtocol, serialProtocol, udpProtocol } from './protocols.js';
import { type Counters, emptyCounters, type LinkStats } from './stats.js';

export interface LinkOptions {
  /** How long to wait before a resend: 2000 by default. */
  ackTimeoutMs?: number;
  /** 3 by default. */
  resends?: number;
  clock?: Clock;
  /** For a board with a protocol of its own. */
  profile?: BoardProfile;
}

export const DELIVERIES = ['once', 'twice', 'split', 'damaged'] as const;

/** Every mode but `once` damages, splits or repeats a command on purpose, to test how the board handles it. */
export type Delivery = (typeof DELIVERIES)[number];

interface DeliveryOptions {
  delivery?: Delivery;
  resends?: number;
}

/** Quick resends for a moving board, so that one lost message does not trip its watchdog. */
export const QUICK_RESENDS: Readonly<LinkOptions> = { ackTimeoutMs: 300, resends: 12 };

const ROUND_TRIPS_KEPT = 50;
/** Several pieces, because a busy machine can merge two of them, and a faulty board would pass if all were merged. */
const SPLIT_PIECES = 5;
const SPLIT_PAUSE_MS = 50;
/** Long enough for the wheels to have turned, so that a second run shows even where it replaces the first. */
const REPEAT_PAUSE_MS = 400;
/** A correct board may ignore a damaged message, so it is sent a few times in case one is lost. */
const MISTREATED_RESENDS = 2;

/** The host's end of a link. One command is in flight at a time, so answers can be matched even without numbers. */
export class Link {
  readonly kind: LinkKind;
  readonly name: string;
  readonly clock: Clock;
  readonly profile: BoardProfile;
  private readonly counters: Counters = emptyCounters();
  private readonly protocol: HostProtocol;
  private roundTrips: number[] = [];
  private seq = 0;
  private session = newSession();
  private current?: PendingCommand;
  private queue: Promise<unknown> = Promise.resolve();
  private cancellations = 0;
  private ended?: Error;
  private answersInFull = false;

  constructor(
    private readonly wire: Wire,
    private readonly options: LinkOptions = {},
  ) {
    this.kind = wire.kind;
    this.name = wire.name;
    this.clock = options.clock ?? systemClock;
    this.profile = options.profile ?? OWN_PROTOCOL;
    const { wording } = this.profile;
    if (wording !== undefined) this.protocol = profileProtocol(wording, wire.kind, this.counters);
    else this.protocol = wire.kind === 'serial' ? serialProtocol(this.counters, wire) : udpProtocol(this.counters);
    wire.listen({
      data: (bytes: Uint8Array): void => {
        for (const heard of this.protocol.read(bytes)) this.current?.offer(heard);
      },
      lost: (error: Error): void => this.end(error),
    });
  }

  get stats(): LinkStats {
    return { ...this.counters, avgRoundTripMs: this.roundTrips.length === 0 ? 0 : mean(this.roundTrips) };
  }

  /** Resolves to the board's answer, which may be `{ error }`. With no answer, it rejects with a `TargetError`. */
  async send(command: JsonObject): Promise<JsonObject> {
    const heard = await this.attempt(command);
    if (heard === undefined) throw this.silence(command);
    return heard.answer;
  }

  /** Like `send`, but resolves to undefined if there is no answer. */
  attempt(command: JsonObject, sending: DeliveryOptions = {}): Promise<BoardMessage | undefined> {
    const { cancellations } = this;
    const turn = this.queue.then(() => this.exchange(command, sending, cancellations));
    this.queue = turn.catch(() => {});
    return turn;
  }

  /** Sends text that is not a valid message. */
  sendNoise(): void {
    if (this.ended === undefined)
      this.wire.write(Buffer.from(`~~ line noise ~~${this.profile.wording?.lineEnd ?? '\n'}`));
  }

  silence(command: JsonObject): TargetError {
    const hint =
      this.kind === 'udp' ? 'the address, the power and the network' : 'the baud rate, the firmware and its --profile';
    const boot =
      this.counters.framesReceived + this.counters.acksReceived === 0
        ? ', or give a board that is slow to start --boot-wait'
        : '';
    const unread = this.counters.checksumErrors;
    const seen = unread > 0 ? ` (${countOf(unread, 'unreadable message')} arrived)` : '';
    return new TargetError('timeout', `no answer to ${command.cmd} from ${this.name}${seen}; check ${hint}${boot}`);
  }

  /** Rejects every waiting command, so that the next one, such as a stop, goes out at once. */
  cancel(): void {
    this.cancellations++;
    this.current?.fail(this.cancelled());
  }

  /** Cancels, and numbers commands from 1 again. */
  reset(): void {
    this.cancel();
    this.seq = 0;
    this.session = newSession();
  }

  close(): Promise<void> {
    this.end(new TargetError('outage', `the link to ${this.name} is closed`));
    return this.wire.close();
  }

  private end(error: Error): void {
    this.ended ??= error;
    this.cancel();
  }

  private cancelled(): Error {
    return this.ended ?? new TargetError('outage', 'the command was cancelled');
  }

  private async exchange(
    command: JsonObject,
    sending: DeliveryOptions,
    cancellations: number,
  ): Promise<BoardMessage | undefined> {
    const assertWanted = (): void => {
      if (this.ended !== undefined || cancellations !== this.cancellations) throw this.cancelled();
    };
    assertWanted();
    const { delivery = 'once', resends = this.options.resends ?? 3 } = sending;
    const seq = ++this.seq;
    // The frame's own number is not covered by its CRC, and every host counts from 1. These two keys fix both problems.
    const payload = { ...command, _seq: seq, _session: this.session };
    if (delivery === 'damaged') {
      return this.transmit(seq, command, [this.protocol.encodeDamaged(seq, payload)], MISTREATED_RESENDS);
    }
    const bytes = this.protocol.encode(seq, payload);
    const pieces = cutInto(delivery === 'split' && this.kind === 'serial' ? SPLIT_PIECES : 1, bytes);
    // A board that cannot recognise a resend would move twice, so send once and wait longer instead.
    const isSentOnce = this.profile.lacks.includes('numbering') && !HARMLESS_COMMANDS.includes(command.cmd);
    const heard = await this.transmit(seq, command, pieces, resends, isSentOnce);
    if (heard === undefined) this.counters.timeouts++;
    else if (delivery === 'twice') {
      await this.clock.sleep(REPEAT_PAUSE_MS);
      assertWanted();
      await this.transmit(seq, command, pieces, MISTREATED_RESENDS);
    }
    return heard;
  }

  private async transmit(
    seq: number,
    command: JsonObject,
    pieces: readonly Uint8Array[],
    resends: number,
    isSentOnce: boolean = false,
  ): Promise<BoardMessage | undefined> {
    const exchange = new PendingCommand(seq, command, this.clock);
    const needsAnswer = command.cmd === 'get_status' || this.answersInFull;
    const firstSentAt = this.clock.now();
    this.current = exchange;
    for (let attempt = 0; attempt <= resends; attempt++) {
      const sentAt = this.clock.now();
      if (attempt === 0 || !isSentOnce) {
        this.counters.framesSent++;
        if (attempt > 0) this.counters.retries++;
        for (const [index, piece] of pieces.entries()) {
          if (index > 0) await exchange.wait(SPLIT_PAUSE_MS);
          this.wire.write(piece);
        }
      }
      await exchange.wait(this.options.ackTimeoutMs ?? 2000);
      const heard = exchange.answer ?? (needsAnswer ? undefined : exchange.ack);
      if (heard === undefined) continue;
      this.roundTrips = [...this.roundTrips.slice(1 - ROUND_TRIPS_KEPT), this.clock.now() - sentAt];
      this.answersInFull ||= !heard.isBareAck && command.cmd !== 'get_status';
      // Unnumbered answers to the resends may still be on their way, and would be taken for the next command's.
      if (heard.seq === undefined && attempt > 0) await this.clock.sleep(Math.min(sentAt - firstSentAt + 50, 1000));
      return heard;
    }
    return undefined;
  }
}

function cutInto(count: number, bytes: Uint8Array): Uint8Array[] {
  const size = Math.ceil(bytes.length / count);
  return Array.from({ length: count }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
}

function newSession(): string {
  return randomBytes(4).toString('hex');
}
