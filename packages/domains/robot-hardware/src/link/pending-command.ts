import type { Clock, JsonObject } from '@rehearse/core';
import type { BoardMessage } from './protocols.js';

const ENDED = Symbol('ended');

/** One command that is waiting for its answer. */
export class PendingCommand {
  answer?: BoardMessage;
  ack?: BoardMessage;
  private failure?: Error;
  private readonly ended = new AbortController();

  constructor(
    private readonly seq: number,
    private readonly command: JsonObject,
    private readonly clock: Clock,
  ) {}

  /** Accepts a message from the board, if it can be the answer to this command. */
  offer(heard: BoardMessage): void {
    if (this.answer !== undefined || !this.fits(heard)) return;
    if (heard.isBareAck) this.ack = heard;
    else {
      this.answer = heard;
      this.ended.abort(ENDED);
    }
  }

  fail(error: Error): void {
    this.failure = error;
    this.ended.abort(ENDED);
  }

  /** Returns early once the answer is in. */
  async wait(ms: number): Promise<void> {
    await this.clock.sleep(ms, this.ended.signal).catch(() => {});
    if (this.failure !== undefined) throw this.failure;
  }

  private fits({ seq, answer }: BoardMessage): boolean {
    if (seq !== undefined) return seq === this.seq;
    if (answer.cmd !== undefined) return answer.cmd === this.command.cmd;
    // `invalid_json` means that the board did not run the command, so it should be resent.
    if (answer.error !== undefined) return answer.error !== 'invalid_json' && this.command.cmd !== 'get_status';
    return answer.ok !== undefined;
  }
}
