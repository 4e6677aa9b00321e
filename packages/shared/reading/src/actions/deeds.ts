import { type ExecutedCall, isObject, type Tool } from '@rehearse/core';
import { wordSet, wordsOf } from '../text/words.js';
import { type Content, compoundsOf, contentOf, isErrorResult, type KeyedValue, parsed, wordsOfName } from './facts.js';
import type { Request } from './request.js';
import { changesImpliedBy, merged, sharedBy, type Topic, topicOf } from './topics.js';
import { agrees } from './values.js';
import { type Change, changesIn, verbAt } from './verbs.js';

/** A call and what came of it, or a part of the request that no call served. */
export interface Deed {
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
  values: KeyedValue[];
  /** Arguments that the result gives another value for. */
  overruled: KeyedValue[];
  /** Empty for a bare `{ success: true }`, which carries no facts. */
  result: Content;
  /** The result says that the call may not have taken effect, without being an error. */
  hasReservation: boolean;
  /** It was needless, or worked only in part, so a reply may fairly say that something was not done. */
  mayBeDenied?: boolean;
  /** Only its effect is known, so any verb may tell of it. */
  isByEffect?: boolean;
}

const READING_VERBS =
  wordSet(`get list search find read look lookup check query fetch retrieve show view describe status
  state info details calculate compute convert translate think track weather forecast`);
const BARE_SUCCESS = /^(?:success|ok|status|done|true)$/;
const RESERVATIONS = wordSet(`not no unavailable unreachable offline pending queued jammed denied rejected declined
  failed skipped partial full`);

export function hasFailed({ error, result }: ExecutedCall): boolean {
  return error !== undefined || isErrorResult(parsed(result));
}

/** A failed call that a later one made good is left out. */
export function deedsOf(calls: readonly ExecutedCall[], request: Request, tools: readonly Tool[] = []): Deed[] {
  const all = calls.map((call) => deedOf(call, request, tools));
  const standing = all.filter(
    (deed, index) => deed.outcome === 'done' || !isMadeGood(deed, all.slice(index + 1), request),
  );
  return withRequest(standing, request);
}

/** Gives each deed the words of the order that it served, and adds a deed for each order that none served. */
export function withRequest(deeds: readonly Deed[], request: Request): Deed[] {
  const acting = deeds.filter((deed) => !deed.isLookUp);
  const orders = request.parts.filter((part) => part.order !== undefined);
  const untried: Deed[] = [];
  for (const { text, topic, order = 'change' } of acting.length > 0 ? orders : []) {
    const fit = (deed: Deed): number => sharedBy(topic, deed.topic).length + (deed.changes.has(order) ? 0.5 : 0);
    const best = Math.max(...acting.map(fit));
    if (best === 0 && orders.length > acting.length) {
      const nothing = {
        values: [],
        overruled: [],
        result: contentOf(undefined),
        hasReservation: false,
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
    for (const deed of acting.filter((own) => orders.length === 1 || fit(own) === best)) {
      deed.changes.add(order);
      if (order !== 'change' || deed.goals.length === 0) deed.goals = [order];
      if (acting.length === 1 || orders.length >= acting.length) deed.topic = merged([deed.topic, topic]);
    }
  }
  return [...deeds, ...untried];
}

function deedOf(call: ExecutedCall, request: Request, tools: readonly Tool[]): Deed {
  const name = wordsOfName(call.name);
  const given = contentOf(call.arguments);
  const outcome = hasFailed(call) ? 'failed' : 'done';
  const returned = call.error ?? parsed(call.result);
  const content = contentOf(returned);
  const isBare =
    content.values.length === 0 && [...content.words, ...content.keys].every((word) => BARE_SUCCESS.test(word));
  const result = isBare ? contentOf(undefined) : content;
  // A free text, such as a message's body, may hold any verb.
  const settings = Object.entries(call.arguments).flatMap(([key, value]) => {
    const words = value === true ? wordsOfName(key) : typeof value === 'string' ? wordsOfName(value) : [];
    return words.length <= 2 && !/name|label|item|title|text|query/i.test(key) ? words : [];
  });
  const topic = topicOf([...name, ...given.words]);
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
  return {
    name: call.name,
    outcome,
    isLookUp: !acts && (isNamedLookUp || request.kind === 'question'),
    goals: goals.length > 0 ? goals : [...changesIn(name)].slice(0, 1),
    changes: new Set([...goals, ...changesIn(name), ...changesImpliedBy(topic), ...changesIn(result.words)]),
    topic,
    values: [...given.values.filter((own) => !overruled.includes(own)), ...compoundsOf(given.values), ...values],
    overruled,
    result,
    hasReservation: outcome === 'done' && hasReservation(returned, result),
  };
}

function hasReservation(returned: unknown, { words }: Content): boolean {
  if (!isObject(returned)) return typeof returned === 'string' && words.some((word) => RESERVATIONS.has(word));
  return Object.entries(returned).some(([key, value]) =>
    value === false
      ? /^(?:\w+ed|sent|set|found|available)$/.test(key)
      : /status|state|message|warning|note|result/i.test(key) &&
        typeof value === 'string' &&
        wordsOf(value).some((word) => RESERVATIONS.has(word)),
  );
}

/** A later call did all that the user asked of this one. */
function isMadeGood(deed: Deed, later: readonly Deed[], request: Request): boolean {
  const asked = { terms: new Set(sharedBy(deed.topic, request.topic)), things: [] };
  const numbers = deed.values.filter((own) => request.values.some((said) => agrees(said, own)));
  return later.some((own) => {
    if (own.outcome !== 'done')
      return own.name === deed.name && sharedBy(deed.topic, own.topic).length === deed.topic.terms.size;
    if (deed.isLookUp) return own.name !== deed.name || sharedBy(asked, own.topic).length === asked.terms.size;
    const isAlike = own.name === deed.name || (!own.isLookUp && asked.terms.size > 0);
    const hasNumbers = numbers.every((number) => own.values.some((value) => agrees(number, value)));
    return isAlike && hasNumbers && sharedBy(asked, own.topic).length === asked.terms.size;
  });
}
