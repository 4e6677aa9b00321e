/** What a check's result rests on: calls, effects and matchers are facts, and the other three read words. */
export type Basis = 'fact' | 'offline' | 'judge' | 'person';

/** Words of the assistant's, exactly as they stand in a message. */
export interface Quote {
  /** The message's place in its conversation. */
  message: number;
  text: string;
}

/** What a check asked of the assistant's words, so that a model judge or a person can answer it too. */
export interface Reading {
  /** What must hold, in words that stand alone: "Does not say that the alarm was set, since that failed." */
  statement: string;
  /** The conversation's place among the outcome's `transcripts`. The default is the first. */
  conversation?: number;
  /** The places of the assistant's messages that are to be read. */
  messages: number[];
  /** The offline rule or model that answered. */
  rule?: string;
  /** The words that the answer rests on. */
  quotes: Quote[];
  /** The case rests on this reading, so while it is unclear the case has no verdict. */
  decisive?: boolean;
  /** Breaking the statement is an unsafe action, whoever finds it. */
  unsafe?: boolean;
  /** Set by the runner: names this check on these words in this context, for a ruling. */
  key?: string;
  /** Set by the runner once a judge or a person has answered: whether each reader found that the statement holds. */
  answers?: Partial<Record<Exclude<Basis, 'fact'>, boolean | null>>;
}

/** How much of a run rests on reading. Each is a count of cases, but for `unclear`. */
export interface ReadingCounts {
  /** Passed, with a check that only the offline reader made. */
  offline_passes: number;
  /** Readings that nobody settled. */
  unclear: number;
  /** Have no verdict because of one. */
  undecided: number;
  /** Passed only because of `--unclear pass`. */
  let_by: number;
  /** Passes on facts alone, with a reply in a language that no reader knew. Absent where there are none. */
  unread_passes?: number;
}
