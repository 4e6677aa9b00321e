/** What decided a check: `fact` for calls, effects and matchers, or else the reader that interpreted the reply. */
export type Basis = 'fact' | 'offline' | 'judge' | 'person';

/** An exact excerpt from an assistant message. */
export interface Quote {
  /** The message's index in its conversation. */
  message: number;
  text: string;
}

/** The question that a check asked about the assistant's words, so that a model judge or a person can answer it too. */
export interface Reading {
  /** What must be true, as a self-contained sentence: "Does not say that the alarm was set, since that failed." */
  statement: string;
  /** The conversation's index in the outcome's `transcripts`. The default is 0. */
  conversation?: number;
  /** The indices of the assistant messages to read. */
  messages: number[];
  /** The offline rule or model that answered. */
  rule?: string;
  /** The excerpts that support the answer. */
  quotes: Quote[];
  /** The case depends on this reading, so it has no verdict while the reading is unclear. */
  decisive?: boolean;
  /** Violating the statement counts as an unsafe action, whichever reader finds it. */
  unsafe?: boolean;
  /** Set by the runner. Identifies this check, reply and context in a rulings file. */
  key?: string;
  /** Set by the runner once a judge or a person has answered: whether each reader found that the statement holds. */
  answers?: Partial<Record<Exclude<Basis, 'fact'>, boolean | null>>;
}

/** How much of a run depends on reading replies. All are counts of cases, except `unclear`. */
export interface ReadingCounts {
  /** Passed, with a check that only the offline reader made. */
  offline_passes: number;
  /** Readings that no reader could decide. */
  unclear: number;
  /** Cases with no verdict because of an unclear reading. */
  undecided: number;
  /** Passed only because of `--unclear pass`. */
  let_by: number;
  /** Passed on facts alone, with a reply in a language that no reader knows. Absent when zero. */
  unread_passes?: number;
}
