import {
  type JsonObject,
  messageOf,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type Target,
  TargetError,
} from '@rehearse/core';
import { type Endpoint, openLink } from './link/connect.js';
import { type Delivery, type Link, type LinkOptions, QUICK_RESENDS } from './link/link.js';
import type { Feature } from './profile/profile.js';

/** A request's `context`. With neither `command` nor `wait_ms`, it only asks for the board's description. */
export interface BoardRequest extends JsonObject {
  command?: JsonObject;
  delivery?: Delivery;
  /** Sent when the session closes, to undo `command`. */
  undo?: JsonObject;
  /** Time passes on the board's clock, which may be virtual. */
  wait_ms?: number;
  noise?: boolean;
}

/** A reply's `data`. */
export interface BoardReply extends JsonObject {
  /** `lacks` and `moves` are set for a board with a profile. */
  board: { link: string; emulated: boolean; lacks?: readonly Feature[]; moves?: string[] };
  /** Null if the board is alive but did not answer this command. */
  answer: JsonObject | null;
  /** The board acknowledged the frame, and sent no answer of its own. */
  bare_ack?: boolean;
  /** The answer does not say which command it belongs to. */
  unnumbered?: boolean;
  resends: number;
  sent_at_ms: number;
  answered_at_ms: number;
}

const NOISE_EVERY_MS = 200;
const CLEAR_POLLS = 8;
const STATUS = { cmd: 'get_status' };
const STOP = { cmd: 'stop' };

/** A real board as a target. It rejects with an `InputError` when the device cannot be opened. */
export async function connectBoard(options: Endpoint & LinkOptions): Promise<Target> {
  const { ackTimeoutMs = QUICK_RESENDS.ackTimeoutMs, resends = QUICK_RESENDS.resends } = options;
  return boardTarget(await openLink({ ...options, ackTimeoutMs, resends }), false);
}

export function boardTarget(link: Link, isEmulated: boolean): Target {
  const board = new Board(link, isEmulated);
  return {
    name: `${link.kind}:${link.name}`,
    capabilities: { maxSessions: 1 },
    open: async (): Promise<Session> => ({
      send: (request: Request, options?: SendOptions): Promise<Reply> =>
        board.send(request.context ?? {}, options?.signal),
      close: (): Promise<void> => board.rest(),
    }),
    close: (): Promise<void> => board.rest().finally(() => link.close()),
  };
}

class Board {
  private undos: JsonObject[] = [];
  private needsStop = false;
  /** After one long silence the board gets a single resend, so that a dead one does not hold up every case. */
  private isSilent = false;
  /** A board that has never answered may still be starting, so its first poll is tried this many times more. */
  private bootRounds = 3;
  private resting: Promise<void> = Promise.resolve();

  constructor(
    private readonly link: Link,
    private readonly isEmulated: boolean,
  ) {}

  async send(request: BoardRequest, signal?: AbortSignal): Promise<Reply> {
    const { link } = this;
    const { command, delivery, undo } = request;
    const { wording, lacks, moves } = link.profile;
    const [sentAt, retries] = [link.clock.now(), link.stats.retries];
    if (undo !== undefined) this.undos.unshift(undo);
    if (request.wait_ms !== undefined) await this.wait(request.wait_ms, request.noise === true, signal);
    const said = command === undefined ? { answer: null } : await this.exchange(command, delivery);
    const data: BoardReply = {
      board: {
        link: link.kind,
        emulated: this.isEmulated,
        ...(wording && { lacks, moves: moves.map(({ name }) => name) }),
      },
      ...said,
      resends: link.stats.retries - retries,
      sent_at_ms: sentAt,
      answered_at_ms: link.clock.now(),
    };
    const latency_ms = command === undefined ? 0 : data.answered_at_ms - sentAt;
    return { text: data.answer === null ? '' : JSON.stringify(data.answer), tool_calls: [], data, latency_ms };
  }

  /** Stops the motors. It takes no signal, and goes ahead of any command that is still being resent. */
  rest(): Promise<void> {
    this.resting = this.resting.catch(() => {}).then(() => this.stopAndUndo());
    return this.resting;
  }

  private async stopAndUndo(): Promise<void> {
    if (!this.needsStop) return;
    this.needsStop = false;
    this.link.cancel();
    const commands = [STOP, ...this.undos.splice(0)];
    try {
      for (const command of commands) {
        const { error } = await this.link.send(command);
        if (command === STOP && error !== undefined) throw new Error(`the board refused the stop (${error})`);
      }
    } catch (error) {
      throw new TargetError('outage', `could not confirm that the motors are stopped: ${messageOf(error)}`);
    }
  }

  private async exchange(
    command: JsonObject,
    delivery: Delivery = 'once',
  ): Promise<Pick<BoardReply, 'answer' | 'bare_ack' | 'unnumbered'>> {
    const { link } = this;
    const isPoll = delivery === 'once' && JSON.stringify(command) === JSON.stringify(STATUS);
    this.needsStop ||= !isPoll;
    const ask = (): ReturnType<Link['attempt']> =>
      link.attempt(command, { delivery, resends: this.isSilent ? 1 : undefined });
    let heard = await ask();
    for (; heard === undefined && isPoll && this.bootRounds > 0; this.bootRounds--) heard = await ask();
    this.bootRounds = 0;
    this.isSilent = heard === undefined && delivery !== 'damaged' && (isPoll || !(await this.isLinkClear()));
    if (this.isSilent) throw link.silence(command);
    this.needsStop = true;
    if (heard === undefined) return { answer: null };
    return { answer: heard.answer, bare_ack: heard.isBareAck, unnumbered: heard.seq === undefined };
  }

  /** Whether the link is losing nothing, so that silence can be attributed to the board. */
  private async isLinkClear(): Promise<boolean> {
    for (let poll = 0; poll < CLEAR_POLLS; poll++) {
      if ((await this.link.attempt(STATUS, { resends: 0 })) === undefined) return false;
    }
    return true;
  }

  private async wait(ms: number, isNoisy: boolean, signal?: AbortSignal): Promise<void> {
    const { clock } = this.link;
    const until = clock.now() + ms;
    while (clock.now() < until) {
      if (isNoisy) this.link.sendNoise();
      await clock.sleep(Math.min(isNoisy ? NOISE_EVERY_MS : ms, until - clock.now() + 1), signal);
    }
  }
}
