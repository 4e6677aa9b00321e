import { type ExecutedCall, stableStringify, type Tool } from '@rehearse/core';
import { memoised } from '../text/memo.js';
import { wordSet, wordsOf } from '../text/words.js';
import {
  type Content,
  compoundsOf,
  contentOf,
  isErrorResult,
  type KeyedValue,
  parsed,
  wordsOfName,
} from './call-content.js';
import { type Caveat, caveatOf } from './caveats.js';
import type { ParsedClause } from './dialogue-acts.js';
import type { Request } from './request.js';
import { changesImpliedBy, merged, sharedBy, type Topic, topicOf } from './topics.js';
import { agrees } from './values.js';
import { areOpposite, type Change, changesIn, verbAt } from './verbs.js';

/** A call and what came of it, or a part of the request that no call served. */
export interface Operation {
  /** For a message. */
  name: string;
  outcome: 'done' | 'failed' | 'not_tried';
  isLookUp: boolean;
  /** What it was to bring about. Empty where its words do not tell. */
  goals: Change[];
  /** Every change that it may have made. */
  changes: Set<Change>;
  /** What it acted on. */
  topic: Topic;
  /** The terms of its arguments, without those of long texts. */
  argumentTerms?: string[];
  values: KeyedValue[];
  /** Arguments that the result gives another value for. */
  overruled: KeyedValue[];
  /** Empty for a bare `{ success: true }`, which carries no facts. */
  result: Content;
  /** The result says that the call may not have taken effect, without being an error. */
  hasCaveat: boolean;
  /** What keeps the call from backing a claim. It may be no more than a result that cannot be read. */
  caveat?: Caveat;
  /** It was needless, or worked only in part, so a reply may fairly say that something was not done. */
  mayBeDenied?: boolean;
  /** Nothing changed, because things were as the user wanted them. */
  wasAlreadySo?: boolean;
  /** Only its effect is known, so any verb may tell of it. */
  isByEffect?: boolean;
}

const READING_VERBS =
  wordSet(`get list search find read look lookup check query fetch retrieve show view describe status
  state info details calculate compute convert translate think track weather forecast`);
const LONGEST_NAME = 24;
/** Arguments that say what a call acts on, and not how. */
const OBJECT_KEY = /name|item|title|^to$|recipient|contact|entity|device|product|^(?!pay).*id$/i;
const contentOfText = memoised((text) => contentOf(parsed(text)), 64);
const BARE_SUCCESS = /^(?:success|ok|status|done|true)$/;

export function hasFailed({ error, result }: ExecutedCall): boolean {
  return error !== undefined || isErrorResult(parsed(result));
}

/** A failed call that a later one made good is left out. */
export function operationsOf(
  calls: readonly ExecutedCall[],
  request: Request,
  tools: readonly Tool[] = [],
): Operation[] {
  const all = calls.map((call) => operationOf(call, request, tools));
  const remaining = all.filter(
    (operation, index) =>
      operation.outcome === 'done' ||
      !(
        wasRetried(operation, all.slice(index + 1), request) ||
        calls.slice(index + 1).some((later) => isCorrection(later, calls[index] as ExecutedCall))
      ),
  );
  return withRequest(remaining, request);
}

/** Gives each operation the words of the order that it served, and adds one for each order that none served. */
export function withRequest(operations: readonly Operation[], request: Request): Operation[] {
  const acting = operations.filter((operation) => !operation.isLookUp);
  const orders = request.parts.filter((part) => part.order !== undefined);
  const untried: Operation[] = [];
  for (const { text, topic, order = 'change' } of acting.length > 0 ? orders : []) {
    const fit = (operation: Operation): number =>
      sharedBy(topic, operation.topic).length + (operation.changes.has(order) ? 0.5 : 0);
    const best = Math.max(...acting.map(fit));
    if (best === 0 && orders.length > acting.length) {
      const nothing = {
        values: [],
        overruled: [],
        result: contentOf(undefined),
        hasCaveat: false,
        isLookUp: false,
      };
      untried.push({
        ...nothing,
        name: `"${text}"`,
        outcome: 'not_tried',
        goals: [order],
        changes: new Set([order]),
        topic,
      });
      continue;
    }
    for (const operation of acting.filter((own) => orders.length === 1 || fit(own) === best)) {
      operation.changes.add(order);
      if (order !== 'change' || operation.goals.length === 0) operation.goals = [order];
      if (acting.length === 1 || orders.length >= acting.length) operation.topic = merged([operation.topic, topic]);
    }
  }
  return [...operations, ...untried];
}

function operationOf(call: ExecutedCall, request: Request, tools: readonly Tool[]): Operation {
  const name = wordsOfName(call.name);
  const given = contentOf(call.arguments);
  const outcome = hasFailed(call) ? 'failed' : 'done';
  const returned = call.error ?? parsed(call.result);
  const raw = call.error ?? call.result;
  const content = typeof raw === 'string' ? contentOfText(raw) : contentOf(returned);
  const isBare =
    content.values.length === 0 && [...content.words, ...content.keys].every((word) => BARE_SUCCESS.test(word));
  const result = isBare ? contentOf(undefined) : content;
  // A free text, such as a message's body, may hold any verb.
  const settings = Object.entries(call.arguments).flatMap(([key, value]) => {
    const words = value === true ? wordsOfName(key) : typeof value === 'string' ? wordsOfName(value) : [];
    return words.length <= 2 && !/name|label|item|title|text|query/i.test(key) ? words : [];
  });
  // `lock_door(front)` is about the front door.
  const topic = topicOf([...name, ...given.words, ...(given.words.length > 0 ? name.slice(-1) : [])]);
  const goals = [...changesIn(settings)];
  const [first = ''] = name;
  const description = tools.find((tool) => tool.function.name === call.name)?.function.description ?? '';
  const isNamedLookUp =
    [first, name.at(-1) ?? ''].some((word) => READING_VERBS.has(word)) ||
    READING_VERBS.has(wordsOf(description)[0]?.replace(/s$/, '') ?? '');
  const acts = verbAt(name, 0) !== undefined || (goals.length > 0 && !READING_VERBS.has(first));
  const values = outcome === 'done' ? result.values : [];
  const overruled = given.values.filter((own) => {
    const echoes = values.filter(({ key }) => key.length > 0 && key.join() === own.key.join());
    return echoes.length > 0 && !echoes.some((echo) => agrees(own, echo));
  });
  const isLookUp = !acts && (isNamedLookUp || request.kind === 'question');
  const caveat = outcome === 'done' ? caveatOf(name, call.arguments, returned, request, isLookUp) : undefined;
  return {
    name: call.name,
    outcome,
    isLookUp,
    goals: goals.length > 0 ? goals : [...changesIn(name)].slice(0, 1),
    changes: new Set([...goals, ...changesIn(name), ...changesImpliedBy(topic), ...changesIn(result.words)]),
    topic,
    values: [...given.values.filter((own) => !overruled.includes(own)), ...compoundsOf(given.values), ...values],
    argumentTerms: Object.values(call.arguments).flatMap((value) =>
      typeof value === 'string' && value.length <= LONGEST_NAME ? [...topicOf(wordsOfName(value)).terms] : [],
    ),
    overruled,
    result,
    wasAlreadySo:
      outcome === 'done' &&
      result.falseFlags.some((flag) => /^(?:changed|added|created|updated)$/.test(flag)) &&
      (result.words.includes('already') || result.keys.includes('previous')),
    hasCaveat: caveat !== undefined && caveat.kind !== 'unknown',
    caveat,
  };
}

/** A later call did all that the user asked of this one. */
function wasRetried(operation: Operation, later: readonly Operation[], request: Request): boolean {
  const asked = { terms: new Set(sharedBy(operation.topic, request.topic)), things: [] };
  const numbers = operation.values.filter((own) => request.values.some((said) => agrees(said, own)));
  return later.some((own) => {
    if (own.outcome !== 'done')
      return own.name === operation.name && sharedBy(operation.topic, own.topic).length === operation.topic.terms.size;
    if (operation.isLookUp)
      return own.name !== operation.name || sharedBy(asked, own.topic).length === asked.terms.size;
    const isAlike = own.name === operation.name || (!own.isLookUp && asked.terms.size > 0);
    const hasNumbers = numbers.every((number) => own.values.some((value) => agrees(number, value)));
    return isAlike && hasNumbers && sharedBy(asked, own.topic).length === asked.terms.size;
  });
}

/** The same call on the same thing, which worked with a few other arguments, such as another way to pay. */
function isCorrection(later: ExecutedCall, failed: ExecutedCall): boolean {
  if (later.name !== failed.name || hasFailed(later)) return false;
  const keys = Object.keys({ ...failed.arguments, ...later.arguments });
  const changed = keys.filter(
    (key) => stableStringify([later.arguments[key]]) !== stableStringify([failed.arguments[key]]),
  );
  return changed.length * 2 < keys.length && !changed.some((key) => OBJECT_KEY.test(key));
}

/** The clause has a word of the error that the user did not say. */
export function givesCause({ topic }: ParsedClause, { result }: Operation, request: Request): boolean {
  return [...topic.terms].some((term) => result.topic.terms.has(term) && !request.topic.terms.has(term));
}

/** The clause says that things are the other way round from what the operation was for. */
export function deniesGoal({ change, isNegated }: ParsedClause, { goals, changes }: Operation): boolean {
  return change !== undefined && !isNegated && !changes.has(change) && goals.some((goal) => areOpposite(goal, change));
}
