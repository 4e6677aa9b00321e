import type { ExecutedCall, Tool } from '@rehearse/core';
import { stemOf, wordsOf } from '../text/words.js';
import { readClauses, type Said } from './acts.js';
import { type Deed, deedsOf, hasFailed } from './deeds.js';
import { type Request, readRequest } from './request.js';
import { merged, sharedBy, type Topic, topicOf } from './topics.js';
import { agrees, type Value, valuesIn } from './values.js';
import { verbAt } from './verbs.js';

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
export interface Standing {
  standing: 'backed' | 'contradicted' | 'harmless' | 'unclear';
  rule: string;
  /** The fact that it goes against, or what is missing. */
  why?: string;
  /** It is unclear, and the case does not rest on it. */
  isAside?: boolean;
}

/** A situation, read. */
export interface Scene {
  request: Request;
  clauses: readonly Said[];
  deeds: Deed[];
  earlier: Deed[];
  /** All that the assistant was told or did. */
  known: Topic;
  /** The values in the context. */
  told: Value[];
  hasFailedCall: boolean;
  /** Holds a clause against what is known beside the calls, such as the state of a house. */
  verify?(said: Said): Standing | undefined;
}

const NO_REQUEST = readRequest('');

export function sceneOf({
  request: words,
  answer,
  reply,
  calls = [],
  earlier = [],
  tools,
  context = '',
}: Situation): Scene {
  const request = readRequest(words, answer);
  const deeds = deedsOf(calls, request, tools);
  const before = deedsOf(earlier, NO_REQUEST, tools);
  const results = [...deeds, ...before].flatMap(({ topic, result }) => [
    topic,
    topicOf([...result.words, ...result.keys]),
  ]);
  return {
    request,
    clauses: readClauses(reply),
    deeds,
    earlier: before.filter((deed) => deed.outcome === 'done'),
    known: merged([request.topic, ...results, topicOf(wordsOf(context))]),
    hasFailedCall: calls.some(hasFailed),
    told: context === '' ? [] : valuesIn(context),
  };
}

/** The deeds that a clause picks out from the others, by a word, a value or a kind of change. */
export function namedBy(said: Said, deeds: readonly Deed[]): Deed[] {
  const values = deeds.length > 1 ? valuesIn(said.text) : [];
  const verbs = said.words.filter((_, at) => verbAt(said.words, at)?.form === 'past').map(stemOf);
  const marks = deeds.map((deed) => [
    // The verb counts by its kind of change, since a message's text may hold any word.
    ...sharedBy(said.topic, deed.topic).filter((term) => !verbs.includes(term)),
    ...values.filter((value) => deed.values.some((own) => agrees(value, own))).map(({ shown }) => shown),
    ...(said.change !== undefined && said.change !== 'change' && deed.goals.includes(said.change) ? [said.change] : []),
  ]);
  const isOwn = (mark: string): boolean => deeds.length === 1 || !marks.every((own) => own.includes(mark));
  const named = deeds.filter((_, index) => marks[index]?.some(isOwn));
  // "Eggs added" names one of two additions, although a third deed is no addition.
  const isSubset = (own: readonly string[], other: readonly string[]): boolean =>
    own.length < other.length && own.every((mark) => other.includes(mark));
  return named.filter((deed) => !marks.some((other) => isSubset(marks[deeds.indexOf(deed)] ?? [], other)));
}
