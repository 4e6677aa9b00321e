import type { BoardReply } from '../board-target.js';
import type { BoardStatus } from '../commands.js';

/** A status, which the board took at some moment between the two times. */
export interface StatusSample extends BoardStatus {
  sent_at_ms: number;
  answered_at_ms: number;
}

export interface StepRecord {
  /** The answer to the step's command. */
  reply?: BoardReply;
  /** The last reading before the step. */
  before: StatusSample;
  /** Those taken during the step and after it. */
  readings: StatusSample[];
}

export type FirmwareTranscript =
  | { kind: 'skipped'; why: string }
  /** The board answered `get_status` with something else. */
  | { kind: 'bad_status'; answer: string }
  /** Ends at the first failed step, so that a faulty board is not driven any further. */
  | { kind: 'played'; start: StatusSample; steps: StepRecord[]; resends: number; unnumbered: boolean };
