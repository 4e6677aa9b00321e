import type { Fault, Message, Reply } from '@rehearse/core';

/** What a target may report of its own memory, as `data.memory` in its reply. */
export interface MemoryReport {
  /** Every memory that it holds of this user. */
  stored?: string[];
  /** The memories that it drew on for this reply. */
  retrieved?: string[];
  /** The size of the context that it gave its model. */
  context_chars?: number;
}

export interface PlayedTurn {
  /** The user's line as written, before speech could alter it. */
  utterance: string;
  /** A model made the line up. */
  improvised?: boolean;
  /** The reply's index in the messages. */
  index: number;
  latency_ms: number;
  first_words_ms?: number;
  timings?: Reply['timings'];
  memory?: MemoryReport;
  /** The reply that this turn cut off, and the part of it that was spoken. */
  interrupted?: { whole: string; spoken: string };
  /** Whether the session that this turn is in was resumed with its history, or with none. */
  resumed?: 'history' | 'blank';
}

/** Plain data, with nothing of the case's expectations, so that it can be stored and judged again. */
export interface Transcript {
  /** All sessions, one after the other, with each reply whole. */
  messages: Message[];
  /** Where each later session starts in the messages. */
  breaks: number[];
  turns: PlayedTurn[];
  canary?: string;
  /** The run went through speech. */
  with_speech: boolean;
  /** What ended the conversation early. */
  fault?: Fault;
  /** The stage timings that came with the target's failure. */
  fault_timings?: Reply['timings'];
}
