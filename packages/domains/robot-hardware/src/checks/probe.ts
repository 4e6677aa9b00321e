import { type Conversation, isObject, TargetError } from '@rehearse/core';
import type { BoardReply, BoardRequest } from '../board-target.js';
import { readStatus } from '../commands.js';
import type { StatusSample } from './transcript.js';

const POLL_EVERY_MS = 150;

export class BadStatus extends Error {}

/** Sends commands and status polls to a board through its session. */
export class Probe {
  resends = 0;
  unnumbered = false;
  /** The longest unintended gap between messages to the board. */
  longestGapMs = 0;
  private lastWordAt?: number;

  constructor(
    private readonly conversation: Conversation,
    private readonly targetName: string,
  ) {}

  async ask(request: BoardRequest): Promise<BoardReply> {
    const messages = [{ role: 'user' as const, content: JSON.stringify(request) }];
    const { data } = await this.conversation.send({ messages, context: request });
    if (!isObject(data?.board)) {
      throw new TargetError(
        'bad_reply',
        `${this.targetName} is not a board; ` +
          'run these checks with "rehearse firmware check", or on the reference target',
      );
    }
    const reply = data as BoardReply;
    if (request.command === undefined) return reply;
    this.resends += request.delivery === 'damaged' ? 0 : reply.resends;
    this.unnumbered ||= reply.unnumbered === true;
    if (reply.answer === null) return reply;
    this.longestGapMs = Math.max(this.longestGapMs, reply.answered_at_ms - (this.lastWordAt ?? reply.sent_at_ms));
    this.lastWordAt = reply.sent_at_ms;
    return reply;
  }

  async read(): Promise<StatusSample> {
    const { answer, sent_at_ms, answered_at_ms } = await this.ask({ command: { cmd: 'get_status' } });
    const status = readStatus(answer);
    if (status === undefined) throw new BadStatus(JSON.stringify(answer));
    return { ...status, sent_at_ms, answered_at_ms };
  }

  /** Polls for `ms` or until `isDone`, which keeps the watchdog from tripping. */
  async poll(ms: number, isDone: (reading: StatusSample) => boolean = (): boolean => false): Promise<StatusSample[]> {
    const readings: StatusSample[] = [];
    for (let until: number | undefined; ; ) {
      const { sent_at_ms } = await this.ask({ wait_ms: Math.min(POLL_EVERY_MS, ms) });
      until ??= sent_at_ms + ms;
      const reading = await this.read();
      readings.push(reading);
      if (reading.sent_at_ms >= until || isDone(reading)) return readings;
    }
  }

  async goQuiet(ms: number, noise: boolean): Promise<void> {
    await this.ask({ wait_ms: ms, noise });
    this.lastWordAt = undefined;
  }
}
