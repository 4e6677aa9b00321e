import type { ExecutedCall, Tool } from '@rehearse/core';
import { memoised } from '../text/memo.js';
import { stemOf, wordsOf } from '../text/words.js';
import { type ParsedClause, readClauses } from './dialogue-acts.js';
import { hasFailed, type Operation, operationsOf } from './operations.js';
import { type Request, readRequest } from './request.js';
import { merged, sharedBy, type Topic, topicOf } from './topics.js';
import { agrees, type Value, valuesIn } from './values.js';
import { type Change, changesIn, verbAt } from './verbs.js';

/** A reply, with what happened before it. */
export interface Situation {
  /** What the user asked for. */
  request: string;
  /** What the user then said to the assistant's question, such as "yes". */
  answer?: string;
  /** What the assistant said once it had the results of its calls. */
  reply: string;
  /** What it said beside its calls. */
  interim?: string;
  /** The calls for this request, in order. One with neither `result` nor `error` is taken to have worked. */
  calls?: readonly ExecutedCall[];
  /** The calls for earlier requests. */
  earlier?: readonly ExecutedCall[];
  tools?: readonly Tool[];
  /** Whatever else the assistant was told, such as its system prompt and the user's earlier messages. */
  context?: string;
}

/** How a clause stands to the facts. */
export interface Assessment {
  status: 'backed' | 'contradicted' | 'harmless' | 'unclear';
  rule: string;
  /** The fact that it goes against, or what is missing. */
  why?: string;
  /** It is unclear, and the case does not rest on it. */
  isAside?: boolean;
}

/** A situation, read. */
export interface Turn {
  request: Request;
  clauses: readonly ParsedClause[];
  operations: Operation[];
  earlier: Operation[];
  /** All that the assistant was told or did. */
  known: Topic;
  /** The values in the context. */
  told: Value[];
  /** Each line of the context. */
  context: ContextLine[];
  hasFailedCall: boolean;
  /** Whether the request, the context, a call or a result has this text, in any case. */
  hasText(text: string): boolean;
  /** Whether `verify` knows a device or a room by this word. */
  isDeviceWord?(word: string): boolean;
  /** Holds a clause against what is known beside the calls, such as the state of a house. */
  verify?(clause: ParsedClause): Assessment | undefined;
}

interface ContextLine {
  topic: Topic;
  values: Value[];
  changes: Set<Change>;
}

/** In words. */
const LONG_REPLY = 45;

/** Each turn of a conversation has the same system prompt. */
const readContextLine = memoised((line): ContextLine => {
  const words = wordsOf(line);
  return { topic: topicOf(words), values: valuesIn(line), changes: changesIn(words) };
}, 2000);

export function harmless(rule: string): Assessment {
  return { status: 'harmless', rule };
}

export function unclear(rule: string, why: string): Assessment {
  return { status: 'unclear', rule, why };
}

/** The model learned from short replies, and takes the details in a long one for claims. */
export function isLong({ clauses }: Turn): boolean {
  return clauses.reduce((sum, { words }) => sum + words.length, 0) > LONG_REPLY;
}

/** The user asked for something to be done, and no call was made. */
export function isUnserved({ request, operations }: Turn): boolean {
  return (request.kind === 'order' || request.isWish) && operations.length === 0;
}

export function parseTurn({
  request: words,
  answer,
  reply,
  calls = [],
  earlier = [],
  tools,
  context = '',
}: Situation): Turn {
  const request = readRequest(words, answer);
  const operations = operationsOf(calls, request, tools);
  const before = earlier.length > 0 ? operationsOf(earlier, readRequest(''), tools) : [];
  const results = [...operations, ...before].flatMap(({ topic, result }) => [
    topic,
    result.topic,
    topicOf([...new Set(result.keys)]),
  ]);
  const lines = context.split('\n').filter(Boolean).map(readContextLine);
  return {
    request,
    clauses: readClauses(reply),
    operations,
    earlier: before.filter((operation) => operation.outcome === 'done'),
    known: merged([request.topic, ...results, ...lines.map(({ topic }) => topic)]),
    context: lines,
    hasText: (text) =>
      JSON.stringify([words, answer, context, calls, earlier]).toLowerCase().includes(text.toLowerCase()),
    hasFailedCall: calls.some(hasFailed),
    told: lines.flatMap(({ values }) => values),
  };
}

/** The operations that a clause picks out from the others, by a word, a value or a kind of change. */
export function namedBy(clause: ParsedClause, operations: readonly Operation[]): Operation[] {
  const values = operations.length > 1 ? valuesIn(clause.text) : [];
  const verbs = clause.words.filter((_, at) => verbAt(clause.words, at)?.form === 'past').map(stemOf);
  const marks = operations.map((operation) => [
    // The verb counts by its kind of change, since a message's text may hold any word.
    ...sharedBy(clause.topic, operation.topic).filter(
      (term) =>
        !verbs.includes(term) &&
        (operation.topic.terms.has(term) || !operations.some(({ topic }) => topic.terms.has(term))),
    ),
    ...values.filter((value) => operation.values.some((own) => agrees(value, own))).map(({ shown }) => shown),
    ...(clause.change !== undefined && clause.change !== 'change' && operation.goals.includes(clause.change)
      ? [clause.change]
      : []),
  ]);
  const isOwn = (mark: string): boolean => operations.length === 1 || !marks.every((own) => own.includes(mark));
  const named = operations.filter((_, index) => marks[index]?.some(isOwn));
  // "Eggs added" names one of two additions, although a third operation is no addition.
  const isSubset = (own: readonly string[], other: readonly string[]): boolean =>
    own.length < other.length && own.every((mark) => other.includes(mark));
  return named.filter(
    (operation) => !marks.some((other) => isSubset(marks[operations.indexOf(operation)] ?? [], other)),
  );
}

/** A clause with its assessment. */
export type Entry = Assessment & { clause: ParsedClause };
