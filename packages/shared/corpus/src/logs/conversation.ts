import type { JsonObject, Message, Problem, Source, Tool } from '@rehearse/core';

/** A message of a log. Each call has an id, and each tool message names the call that it answers. */
export interface LogMessage extends Message {
  /** When it was written, as ISO 8601 with an offset. */
  time?: string;
  /** How long the assistant took over it. */
  latency_ms?: number;
  /** Why some of its words or calls could not be read. */
  unread?: string;
  /** It came with an image or a file, which is left out. */
  has_attachment?: boolean;
  /** Its place in the list that it was read from, which counts several tool results in one message as one. */
  place?: number;
}

/** The one shape that every log is read into. */
export interface LoggedConversation {
  id?: string;
  source: Source;
  messages: LogMessage[];
  /** Only where the log holds their definitions. */
  tools?: Tool[];
  /** What the record says for the judges: `knowledge`, `secrets`, `canary`, `language`, `tags` and `speaker`. */
  notes: JsonObject;
}

/** A conversation, or a record that could not be read. */
export type LogEntry = { conversation: LoggedConversation } | { problem: Problem & Source };

/** A record of a file: a line of JSONL, an item of a list, or a whole document. */
export interface LogRecord {
  value: unknown;
  source: Source;
}

/** One request to a model, with its answer. */
export interface ModelCall {
  input: LogMessage[];
  output: LogMessage[];
  /** The answers after the first, where several were asked for. */
  otherChoices?: LogMessage[][];
  tools?: Tool[];
  /** Why no answer came. */
  error?: string;
  /** The input holds only what is new in its session. */
  continues?: boolean;
  responseId?: string;
  previousResponseId?: string;
}

/** One span, event or observation of a trace. Several, in any order and anywhere in a file, make a conversation. */
export interface Fragment {
  source: Source;
  trace?: string;
  session?: string;
  span?: string;
  /** Milliseconds since 1970. */
  start?: number;
  end?: number;
  call?: ModelCall;
  /** The call sums up a whole trace, and counts only where the trace shows no call to a model. */
  isSummary?: boolean;
  /** Messages of the span's call, for formats that log each as an event. */
  event?: { side: 'input' | 'output'; messages: LogMessage[]; choice?: number };
  /** What a tool gave back, which no later call may show. */
  result?: LogMessage;
  id?: string;
  notes?: JsonObject;
}
