import { statSync } from 'node:fs';
import { InputError, type Problem, parseExactJson, type Source } from '@rehearse/core';
import { parseJsonLine } from '../formats/jsonl.js';
import { LIMITS, mebibytes } from '../limits.js';
import type { LogRecord } from './conversation.js';
import { textChunks } from './text-chunks.js';

export type ReadRecord = LogRecord | { problem: Problem & Source };

/** The keys under which an export lists its conversations or traces. */
export const WRAPPER_KEYS: readonly string[] = ['conversations', 'logs', 'sessions', 'data', 'traces'];

/** A smaller document is read whole, since a key such as `conversations` may also hold one conversation's messages. */
const LARGE_FILE_BYTES = 4 * 1024 * 1024;
const ENDS_IN_WRAPPER_KEY = new RegExp(`"(${WRAPPER_KEYS.join('|')}|resourceSpans|resourceLogs)"\\s*:\\s*$`);
const NO_RECORD = /^(?:#|\/\/|```|$)/;

/** A piece of JSON text, with the line on which it starts. Too long a piece has no text. */
interface Piece {
  text?: string;
  line: number;
  key?: string;
}

/** The records of a JSON or JSONL file, one at a time. One that cannot be parsed is reported, and the rest go on. */
export function* recordsIn(file: string): Generator<ReadRecord> {
  const isLarge = (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > LARGE_FILE_BYTES;
  const pieces = hasRecordOnEachLine(file) ? linesOf(textChunks(file)) : valuesOf(textChunks(file), isLarge);
  for (const { text, line, key } of pieces) {
    const source = { file, line };
    if (text === undefined) {
      yield { problem: { ...source, message: `the record is longer than ${mebibytes(LIMITS.recordBytes)}` } };
      continue;
    }
    try {
      const value = parseRecord(text, source);
      yield { value: key?.startsWith('resource') ? { [key]: [value] } : value, source };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield { problem: { ...source, ...(error.problems[0] as Problem) } };
    }
  }
}

/** Whole numbers past 2^53 keep their digits, as text. */
function parseRecord(text: string, { file, line }: Required<Source>): unknown {
  const value = parseJsonLine(text, file, line);
  if (!/[:,[]\s*-?\d{16}/.test(text)) return value;
  try {
    return parseExactJson(text);
  } catch {
    // It has comments or trailing commas.
    return value;
  }
}

/** Tells JSONL from one JSON document. Any line may be broken, so it looks at the first 20 for whole records. */
function hasRecordOnEachLine(file: string): boolean {
  let head = '';
  for (const chunk of textChunks(file)) {
    head += chunk;
    if (head.length > LARGE_FILE_BYTES) break;
  }
  const lines = head.split('\n', 20).filter((line) => !NO_RECORD.test(line.trim()));
  const [first = ''] = lines;
  const isWhole = (line: string): boolean => /^(?:\{.*\}|\[.*\])\s*$/s.test(line);
  if (lines.length < 2 || /^\s*(?:[[{]\s*$|\[.*[^\]\s]\s*$)/s.test(first)) return false;
  return /\.(?:jsonl|ndjson)$/i.test(file) || isWhole(first) || lines.filter(isWhole).length > 1;
}

function* linesOf(chunks: Iterable<string>): Generator<Piece> {
  let [pending, line] = ['' as string | undefined, 1];
  function* end(): Generator<Piece> {
    const text = pending?.trim().replace(/,$/, '');
    if (text === undefined || !NO_RECORD.test(text)) yield { text, line };
    [pending, line] = ['', line + 1];
  }
  for (const chunk of chunks) {
    for (const [index, part] of chunk.split('\n').entries()) {
      if (index > 0) yield* end();
      pending = pending === undefined || pending.length + part.length > LIMITS.recordBytes ? undefined : pending + part;
    }
  }
  yield* end();
}

/** Splits text into its top-level values. A top-level list gives its items, and so does a large export's list. */
function* valuesOf(chunks: Iterable<string>, opensWrapper: boolean): Generator<Piece> {
  let [line, depth, listDepth] = [1, 0, 0];
  let state: 'code' | 'string' | 'escape' | 'comment' = 'code';
  let piece: Piece | undefined;
  let key: string | undefined;
  let isAfterList = false;
  for (const chunk of chunks) {
    let from = 0;
    const take = (to: number): Piece => {
      const text = piece?.text === undefined ? undefined : piece.text + chunk.slice(from, to);
      return { line: piece?.line ?? line, key, text: text && text.length > LIMITS.recordBytes ? undefined : text };
    };
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk.charAt(at);
      if (char === '\n') {
        // A missing quote spoils no more than its line.
        [line, state] = [line + 1, 'code'];
      } else if (state === 'escape') state = 'string';
      else if (state === 'string') state = char === '\\' ? 'escape' : char === '"' ? 'code' : state;
      else if (state === 'comment' || char <= ' ') continue;
      else if (char === '#' || char === '`' || (char === '/' && chunk[at + 1] === '/')) state = 'comment';
      else if (char === '[' && depth === 0 && piece === undefined) [depth, listDepth] = [1, 1];
      else if (char === '[' && depth === 1 && listDepth === 0 && opensWrapper && wrapperKeyIn(take(at))) {
        [key, piece, depth, listDepth, isAfterList] = [wrapperKeyIn(take(at)), undefined, 2, 2, false];
      } else if (depth === listDepth && (char === ',' || char === ']')) {
        if (piece) yield take(at);
        piece = undefined;
        if (char === ']' && depth > 0) [depth, listDepth, key, isAfterList] = [depth - 1, 0, undefined, depth > 1];
      } else {
        if (piece === undefined) [piece, from] = [{ text: '', line }, at];
        if (char === '"') state = 'string';
        else if (char === '{' || char === '[') depth++;
        else if ((char === '}' || char === ']') && depth > listDepth && --depth === listDepth) {
          // What follows the list in its wrapper, such as a page number, is no record.
          if (!isAfterList) yield take(at + 1);
          [piece, isAfterList] = [undefined, false];
        }
      }
    }
    if (piece) piece = take(chunk.length);
  }
  if (piece) yield piece;
  // The file was cut off between two items, so some may be missing.
  else if (depth > 0) yield { text: '[', line };
}

function wrapperKeyIn({ text = '' }: Piece): string | undefined {
  return ENDS_IN_WRAPPER_KEY.exec(text.slice(-200))?.[1];
}
