import { isObject, type JsonObject, type Located, type Source, type Tool } from '@rehearse/core';
import { child, sourceOf } from '../located.js';
import { readDocument } from '../read.js';
import type { Fragment, LogEntry, LogMessage, LogRecord } from './conversation.js';
import { listIn, readModelCall, readRequest } from './formats/chat.js';
import { readChatGpt } from './formats/chatgpt.js';
import { isHomeAssistantTrace, readHomeAssistantTrace } from './formats/home-assistant.js';
import { isLangfuse, readLangfuse } from './formats/langfuse.js';
import { isOtlp, readOtlp } from './formats/otlp.js';
import { isMessage, pairResults, readMessages } from './messages.js';
import { type ReadRecord, recordsIn, WRAPPER_KEYS } from './records.js';
import { Spool } from './spool.js';
import { TraceJoiner } from './traces.js';
import { firstOf, idOf, millisecondsOf, notesOf, sessionOf, timeOf } from './values.js';

export const LOG_SHAPE = 'each conversation is { "id": ..., "messages": [{ "role": ..., "content": ... }] }';

/**
 * The conversations of a log or trace, in any format that is known. JSON and JSONL are streamed. It throws an
 * `InputError` only for a file that cannot be read at all.
 */
export function readLog(log: string | Located): Generator<LogEntry> {
  if (typeof log !== 'string') return entriesOf(itemsOf(log));
  return /\.(?:ya?ml|[ct]sv)$/i.test(log) ? readLog(readDocument(log)) : entriesOf(recordsIn(log));
}

function itemsOf(document: Located): LogRecord[] {
  const { value } = document;
  const items = Array.isArray(value) ? value.map((_, index) => child(document, index)) : [document];
  return value === null ? [] : items.map((item) => ({ value: item.value, source: sourceOf(item) }));
}

function* entriesOf(records: Iterable<ReadRecord>): Generator<LogEntry> {
  const reader = new LogReader();
  try {
    for (const record of records) yield* 'problem' in record ? reader.refuse(record) : reader.read(record);
    yield* reader.finish();
  } finally {
    reader.close();
  }
}

class LogReader {
  private readonly traces = new TraceJoiner();
  private readonly spool = new Spool<unknown>();
  /** For a log with one message a line: the places of the messages, by their session. */
  private readonly loose = new Map<string | undefined, { source: Source; places: number[] }>();
  private lastLoose?: number[];

  *read({ value, source }: LogRecord): Generator<LogEntry> {
    if (Array.isArray(value)) {
      if (value.some(isLooseMessage)) return yield conversationOf({}, source, readMessages(value));
      for (const item of value) yield* this.read({ value: item, source });
      return;
    }
    const record = isObject(value) ? value : {};
    const fragments = fragmentsOf(record, source);
    if (fragments) return fragments.forEach((fragment) => void this.traces.add(fragment));
    if (isObject(record.mapping)) {
      const messages = readChatGpt(record);
      if (typeof messages === 'string') return yield { problem: { ...source, case: ownId(record), message: messages } };
      return yield conversationOf(record, source, messages);
    }
    const wrapped = 'messages' in record ? undefined : firstOf(record, WRAPPER_KEYS);
    if (Array.isArray(wrapped)) {
      if (wrapped.some(isLooseMessage)) return yield conversationOf(record, source, readMessages(wrapped));
      const context = 'traces' in record ? { sessionId: record.id } : {};
      for (const item of wrapped) yield* this.read({ value: isObject(item) ? { ...context, ...item } : item, source });
      return;
    }
    const request = listIn(record) && readRequest(record);
    if (request) return yield conversationOf(record, source, request.input, request.tools);
    if (isMessage(record)) return this.keep(record, source);
    const message = 'this conversation has no list of "messages"';
    yield* this.refuse({ problem: { ...source, case: ownId(record), message, remedy: LOG_SHAPE } });
  }

  /** In a log with one message a line, a bad line also counts as an unread message of the last conversation. */
  *refuse(entry: LogEntry): Generator<LogEntry> {
    this.lastLoose?.push(this.spool.put(null));
    yield entry;
  }

  *finish(): Generator<LogEntry> {
    for (const [id, { source, places }] of this.loose) {
      this.loose.delete(id);
      yield conversationOf({ id }, source, readMessages(places.map((place) => this.spool.get(place))));
    }
    yield* this.traces.finish();
  }

  close(): void {
    this.spool.close();
    this.traces.close();
  }

  private keep(message: JsonObject, source: Source): void {
    const id = sessionOf(message);
    const conversation = this.loose.get(id) ?? { source, places: [] };
    this.loose.set(id, conversation);
    conversation.places.push(this.spool.put(message));
    this.lastLoose = conversation.places;
  }
}

function isLooseMessage(value: unknown): boolean {
  return isObject(value) && isMessage(value) && listIn(value) === undefined;
}

function fragmentsOf(record: JsonObject, source: Source): Fragment[] | undefined {
  if (isOtlp(record)) return readOtlp(record, source);
  if (isHomeAssistantTrace(record)) return [readHomeAssistantTrace(record, source)];
  if (!('messages' in record) && isLangfuse(record)) return readLangfuse(record, source);
  const call = isLooseMessage(record) ? undefined : readModelCall(record);
  if (call === undefined) return undefined;
  const [id, start] = [idOf(record.custom_id ?? record.id), millisecondsOf(timeOf(record))];
  return [{ source, call, id, start, session: sessionOf(record), notes: notesOf(record) }];
}

function ownId(record: JsonObject): string | undefined {
  return idOf(record.id) ?? sessionOf(record);
}

function conversationOf(record: JsonObject, source: Source, messages: LogMessage[], tools?: Tool[]): LogEntry {
  const first = messages.find(({ role }) => role === 'user');
  const time = timeOf(record);
  if (first && time) first.time ??= time;
  return {
    conversation: { id: ownId(record), source, messages: pairResults(messages), tools, notes: notesOf(record) },
  };
}
