import { readFileSync, statSync } from 'node:fs';
import { InputError, isObject, type JsonObject, messageOf } from '@rehearse/core';
import { decodeBytes } from '@rehearse/files/text';
import {
  type CassetteData,
  emptyCassetteData,
  exchangeKey,
  type RecordedConversation,
  type RecordedExchange,
  type RecordedTarget,
  type Step,
  takeOf,
} from './data.js';
import { mergeRecordings } from './merge.js';
import { wordsOf } from './requests.js';

const HEADER = { format: 1, kind: 'cassette' } as const;
const KIND = /"kind"\s*:\s*"cassette"/;
/** Just under the longest text that Node can hold. */
const LARGEST_MEBIBYTES = 500;
const RECORD_AGAIN = 'restore it from version control, or delete it and record again';

/** A line of a cassette in JSONL, which is how every cassette is written until it is closed. */
export type Entry =
  | { target: RecordedTarget }
  | { shared: string; value: unknown }
  /**
   * Starts a conversation, whose steps refer to it by the number `open`. With `revises`, it is part of the current
   * recording and is complete once `ended` follows. With `replaces` (older versions only), it replaces this take's
   * earlier conversations.
   */
  | { conversation: RecordedConversation; open?: number; revises?: boolean; replaces?: boolean }
  | { in: number; step: Step }
  | { ended: number }
  | { exchange: RecordedExchange };

type Merge = (earlier: RecordedConversation[], latest: RecordedConversation[]) => RecordedConversation[];

/** Undefined if the file is missing or empty. */
export function readCassetteData(file: string, merge: Merge = mergeRecordings): CassetteData | undefined {
  const text = readText(file);
  if (text.trim() === '') return undefined;
  // Formatters sort keys and change spacing, so neither is relied on.
  const opening = /^\s*(\{[^{}[\]\n]*\})[ \t\r]*(?:\n|$)/.exec(text)?.[1];
  const head = /^\s*\{/.test(text) && KIND.test(opening ?? text) ? parseJson(opening ?? text, file, 1) : undefined;
  if (!isObject(head) || head.kind !== HEADER.kind) {
    throw new InputError({
      file,
      message: 'this is not a cassette',
      remedy: 'name a recorded file, or a new one to record to',
    });
  }
  if (head.format !== HEADER.format) {
    throw new InputError({
      file,
      message: `the cassette has format ${JSON.stringify(head.format)}`,
      remedy: 'upgrade Rehearse to read it',
    });
  }
  const { earlier, latest } =
    opening === undefined ? { earlier: head as unknown as CassetteData, latest: [] } : readLines(text, file);
  if (!isValid(earlier) || !latest.every(isValidConversation)) {
    throw new InputError({ file, message: 'parts of the cassette are missing', remedy: RECORD_AGAIN });
  }
  return { ...earlier, conversations: merge(earlier.conversations, latest) };
}

function readText(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats === undefined) return '';
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > LARGEST_MEBIBYTES * 2 ** 20) throw new Error(`it is over the limit of ${LARGEST_MEBIBYTES} MiB`);
    const text = decodeBytes(readFileSync(file));
    if (text === undefined) throw new Error('it is not a text file');
    return text;
  } catch (error) {
    throw new InputError({ file, message: `cannot read the cassette: ${messageOf(error)}` });
  }
}

function parseJson(text: string, file: string, firstLine: number): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const conflict = text.search(/^<{7} /m);
    const position = conflict >= 0 ? conflict : Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? text.length);
    const line = firstLine + text.slice(0, position).split('\n').length - 1;
    const message = conflict >= 0 ? 'the cassette has a merge conflict' : 'the cassette is not valid JSON';
    throw new InputError({ file, line, message, remedy: RECORD_AGAIN });
  }
}

function readLines(text: string, file: string): { earlier: CassetteData; latest: RecordedConversation[] } {
  const shared: JsonObject = {};
  const targets = new Map<string, RecordedTarget>();
  const takes = new Map<string, RecordedConversation[]>();
  const open = new Map<number | undefined, RecordedConversation>();
  const exchanges = new Map<string, RecordedExchange>();
  const latest: RecordedConversation[] = [];
  const opened = (number: number): RecordedConversation => {
    const conversation = open.get(number);
    if (conversation === undefined) throw new Error('its conversation was never opened');
    return conversation;
  };
  const add = (entry: Entry | typeof HEADER): void => {
    if ('target' in entry) targets.set(entry.target.name, entry.target);
    else if ('shared' in entry) shared[entry.shared] = entry.value;
    else if ('in' in entry) opened(entry.in).steps.push(entry.step);
    else if ('ended' in entry) opened(entry.ended).unfinished = undefined;
    else if ('exchange' in entry) {
      const key = exchangeKey(entry.exchange);
      if (entry.exchange.error === undefined || !exchanges.has(key)) exchanges.set(key, entry.exchange);
    } else if ('conversation' in entry) {
      const { conversation, revises, replaces } = entry;
      const take = takeOf(conversation);
      if (revises) latest.push(Object.assign(conversation, { unfinished: true }));
      else takes.set(take, [...(replaces ? [] : (takes.get(take) ?? [])), conversation]);
      open.set(entry.open, conversation);
    } else if (entry.kind !== HEADER.kind) throw new Error('it is no known entry');
  };
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    try {
      if (line.trim() !== '') add(parseJson(line, file, index + 1) as Entry);
    } catch (error) {
      // Only the last line can be incomplete, after a kill.
      if (index === lines.length - 1) break;
      if (error instanceof InputError) throw error;
      throw new InputError({
        file,
        line: index + 1,
        message: 'this line is not part of a cassette',
        remedy: RECORD_AGAIN,
      });
    }
  }
  const conversations = [...takes.values()].flat();
  const earlier = { targets: [...targets.values()], shared, conversations, exchanges: [...exchanges.values()] };
  return { earlier, latest };
}

function all(list: unknown, test: (item: JsonObject) => boolean = (): boolean => true): boolean {
  return Array.isArray(list) && list.every((item) => isObject(item) && test(item));
}

function isValidStep({ action, request, reply, error }: JsonObject): boolean {
  if (action === 'send' && !(isObject(request) && all(request.messages))) return false;
  if (error !== undefined) return isObject(error);
  if (action === 'send') return isObject(reply) && typeof reply.text === 'string' && all(reply.tool_calls);
  return action === 'set_devices' || all(reply);
}

function isValidConversation({ take, steps }: Partial<Record<keyof RecordedConversation, unknown>>): boolean {
  return typeof take === 'string' && all(steps, isValidStep);
}

function isValid(contents: CassetteData): boolean {
  return (
    isObject(contents.shared) &&
    all(contents.targets, (target) => typeof target.name === 'string' && isObject(target.capabilities)) &&
    all(contents.conversations, isValidConversation) &&
    all(contents.exchanges, (exchange) => isObject(exchange.request))
  );
}

function sortedBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  return keyed
    .sort((left, right) => Number(left.key > right.key) - Number(left.key < right.key))
    .map(({ item }) => item);
}

/** In an order that does not depend on which case ended first, and without shared parts that nothing uses. */
export function tidy(contents: CassetteData): CassetteData {
  const conversations = sortedBy(contents.conversations, ({ target, take, trial, steps }) => {
    const opening = wordsOf(steps.find((step) => step.action === 'send')?.request);
    return [target, opening, take, String(trial).padStart(9, '0')].join('\0');
  });
  const used = new Set(
    conversations.flatMap(({ steps }) => JSON.stringify(steps).match(/(?<="shared":")[\w-]+/g) ?? []),
  );
  const shared = sortedBy(Object.entries(contents.shared), ([id]) => id).filter(([id]) => used.has(id));
  return {
    targets: contents.targets,
    shared: Object.fromEntries(shared),
    conversations,
    exchanges: sortedBy(contents.exchanges, exchangeKey),
  };
}

export function lineOf(entry: Entry | typeof HEADER): string {
  return `${JSON.stringify(entry)}\n`;
}

export function* asLines(contents: CassetteData = emptyCassetteData()): Iterable<string> {
  yield lineOf(HEADER);
  for (const target of contents.targets) yield lineOf({ target });
  for (const [shared, value] of Object.entries(contents.shared)) yield lineOf({ shared, value });
  for (const conversation of contents.conversations) yield lineOf({ conversation });
  for (const exchange of contents.exchanges) yield lineOf({ exchange });
}

export function asDocument(contents: CassetteData): Iterable<string> {
  return [JSON.stringify({ ...HEADER, ...contents }, null, 2), '\n'];
}
