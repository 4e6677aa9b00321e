import { type ExecutedCall, isObject, type JsonObject, type Reply, TargetError, type ToolCall } from '@rehearse/core';
import { readProtocolReply, reportedFailure } from '../own-code/protocol.js';
import type { Settings } from '../settings.js';
import { excerpt, objectOf } from '../values.js';
import { type Frame, isFailure, isSignal, kindsOf } from './frames.js';
import { assertNoUnreadCalls, callsAt, streamedCalls } from './listed-calls.js';
import { valuesAt, walk } from './path.js';

/** Event types whose text is not meant for the user, even if it is at `text_path`. */
const UNSPOKEN = /reason|think|thought|tool|argument/i;
const BOOKKEEPING = /^(type|event|role|status|object|model|\w*(id|reason|_at|time|timestamp))$/i;
const WORDS = /[\p{L}\p{N}]/u;

export interface Received {
  frames: Frame[];
  /** The reply was streamed, so the user gets its first words before it ends. */
  isStream: boolean;
}

/** Turns what an app sends in one conversation into replies. */
export class ReplyReader {
  /** An app that answers with the whole conversation lists its earlier calls again. */
  private readonly earlierCalls: ToolCall[] = [];

  constructor(private readonly settings: Settings) {}

  /** When `isServed`, the app's calls reach the served world directly, so the reply need not list them. */
  read({ frames: all, isStream }: Received, isServed: boolean): Reply {
    const { text_path, executed_path, until } = this.settings;
    const failure = all.find(isFailure);
    if (failure !== undefined) throw failureOf(failure);
    const frames = isStream ? all.filter((frame) => !isSignal(frame, until)) : all;
    const reply = readProtocolReply(this.protocolFields(frames, isStream), this.settings);

    const listed =
      executed_path === undefined ? (isServed ? [] : streamedCalls(frames)) : callsAt(frames, executed_path);
    const executed = [...(reply.executed ?? []), ...listed.filter((call) => this.isNew(call))];
    if (executed.length > 0) reply.executed = executed;
    this.earlierCalls.push(...executed, ...reply.tool_calls);
    if ((text_path !== undefined || isStream) && !isServed) assertNoUnreadCalls(frames, this.earlierCalls);

    const firstWords = isStream ? frames.find((frame) => this.hasWords(frame)) : undefined;
    return firstWords === undefined
      ? reply
      : { ...reply, first_token_ms: firstWords.ms, first_words_ms: firstWords.ms };
  }

  hasWords(frame: Frame): boolean {
    if (isSignal(frame, this.settings.until) || !isSpoken(frame)) return false;
    return this.piecesOf(frame).some((piece) => WORDS.test(String(piece)));
  }

  private isNew({ id, name }: ExecutedCall): boolean {
    const listsHistory = /(messages|history)\W+\*/i.test(this.settings.executed_path ?? '');
    return !listsHistory || id === undefined || !this.earlierCalls.some((call) => call.id === id && call.name === name);
  }

  private piecesOf(frame: Frame): unknown[] {
    const { text_path } = this.settings;
    if (text_path === undefined && typeof frame.value === 'string') return [frame.value];
    return valuesAt(frame.value, text_path ?? 'text').filter((piece) => piece !== null);
  }

  private protocolFields(frames: readonly Frame[], isStream: boolean): unknown {
    const { text_path, executed_path } = this.settings;
    if (text_path === undefined && !isStream && !isObject(frames[0]?.value)) return frames[0]?.value;
    const fields = merged(frames.map(({ value }) => objectOf(value)));
    if (executed_path !== undefined) delete fields[executed_path];
    if (text_path === undefined && !isStream) return fields;
    const text = this.textOf(frames, isStream);
    // An app's other keys are its own, and may mean anything.
    return text_path === undefined
      ? { ...fields, text }
      : { text, tool_calls: fields.tool_calls, executed: fields.executed };
  }

  private textOf(frames: readonly Frame[], isStream: boolean): string {
    const { text_path } = this.settings;
    const path = text_path ?? 'text';
    // Plain text events are part of the reply, unless JSON is expected, in which case they are truncated JSON.
    const wantsJson = text_path !== undefined || frames.some(({ value }) => isObject(value));
    const unread = frames.find(({ value }) => typeof value === 'string' && WORDS.test(value));
    if (wantsJson && unread !== undefined) {
      throw new TargetError('bad_reply', `the reply is not JSON, and so has no "${path}": ${excerpt(unread.value)}`);
    }
    const pieces: unknown[] = [];
    const spoken = isStream ? frames.filter(isSpoken) : frames;
    for (const frame of spoken) {
      // Keep the text before and after a step as separate sentences.
      if (pieces.length > 0 && kindsOf(frame).includes('text-start')) pieces.push('\n');
      for (const piece of this.piecesOf(frame)) pieces.push(piece);
    }
    const stray = pieces.find((piece) => typeof piece !== 'string' && typeof piece !== 'number');
    if (stray !== undefined)
      throw new TargetError('bad_reply', `"${path}" in the reply is not text: ${excerpt(stray)}`);
    if (pieces.length > 0) return isStream ? joined(pieces.map(String)) : pieces.join('\n');

    // Treat this as an empty reply, unless the text might be at another path.
    const isEmpty = isStream ? frames.length > 0 : valuesAt(frames[0]?.value, path).length > 0;
    const elsewhere = pathOfWords(spoken);
    if (isEmpty && elsewhere === undefined) return '';
    const remedy = elsewhere === undefined ? 'check text_path' : `did you mean "text_path: ${excerpt(elsewhere)}"?`;
    throw new TargetError('bad_reply', `the reply has nothing at "${path}": ${excerpt(spoken[0]?.value)}; ${remedy}`);
  }
}

function isSpoken(frame: Frame): boolean {
  return !kindsOf(frame).some((kind) => UNSPOKEN.test(kind));
}

/** Merges events: lists are concatenated, and for other keys the last value wins. */
function merged(parts: readonly JsonObject[]): JsonObject {
  const fields = new Map<string, unknown>();
  for (const [key, value] of parts.flatMap(Object.entries)) {
    const before = fields.get(key);
    if (value !== null) fields.set(key, Array.isArray(before) && Array.isArray(value) ? [...before, ...value] : value);
  }
  return Object.fromEntries(fields);
}

/** Some apps send all the text so far in each event, or all of it again in the last. */
function joined(given: readonly string[]): string {
  const pieces = given.filter((piece) => piece !== '');
  const last = pieces.at(-1) ?? '';
  const grows = pieces.every((piece, index) => piece.startsWith(pieces[index - 1] ?? '')) && last !== pieces[0];
  return pieces.length > 2 && (grows || pieces.slice(0, -1).join('') === last) ? last : pieces.join('');
}

/** The path of the longest string that is not an id or a label. */
function pathOfWords(frames: readonly Frame[]): string | undefined {
  let longest: { path: readonly string[]; text: string } | undefined;
  for (const [path, text] of frames.flatMap(({ value }) => [...walk(value)])) {
    const isLabel = BOOKKEEPING.test(path.at(-1) ?? '') || /^(executed|tool_calls)$/.test(path[0] ?? '');
    if (typeof text === 'string' && !isLabel && text.length > (longest?.text.length ?? 0)) longest = { path, text };
  }
  return longest?.path.join('.').replaceAll('*', '0');
}

function failureOf({ value }: Frame): TargetError {
  const { error, errorText, message, timings } = objectOf(value);
  return reportedFailure({ error: error || errorText || message || value, timings });
}
