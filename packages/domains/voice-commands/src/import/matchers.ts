import { isObject, type JsonObject, type Tool, type ToolCall } from '@rehearse/core';
import { compareCalls, type Fields, parametersOf, type Shape, validateCall } from '@rehearse/matchers';
import { freeTextMatcher } from './text-matcher.js';

/** Longer text is taken to be composed by the model, unless its name, its schema or a result says otherwise. */
const MOST_EXACT_WORDS = 4;
/** The last word of a parameter's name, where its value picks something out and has one right spelling. */
const IDENTIFYING =
  /^(?:id|code|to|cc|bcc|from|recipient|address|email|phone|name|date|time|path|file|url|key)(?:e?s)?$/;
/** The same, where its value only describes the call. Adding one does not change what the call does. */
const DESCRIBING = /^(?:label|note|reason|reasoning|description|comment|explanation|thought|summary)s?$/;
/** The same, for a list whose order is the point, and for one whose order means nothing. */
const SEQUENCE = /^(?:stop|step|waypoint|route|path|leg|order|sequence|queue|ranking|arg|argument|command)s?$/;
const COLLECTION = /^(?:items|products|cart|basket|passengers|guests|attendees|recipients|devices|entities)$/;
const ASKS_FOR_ORDER = /\b(?:then|followed by|after that|in (?:that|this) order)\b/i;

/** What the assistant knew when it made a call. */
export interface Known {
  /** All that the user has said. */
  said: string;
  /** The last of that. */
  utterance: string;
  /** The texts in the results of the calls so far. */
  results: ReadonlySet<string>;
}

/** Matchers that accept this call and reject calls with a different meaning. */
export function matchersFor(call: ToolCall, known: Known, tools: readonly Tool[]): JsonObject | undefined {
  const tool = tools.find((own) => own.function.name === call.name);
  const matchers = fieldMatchers(call.arguments, tool && parametersOf(tool), known);
  const entries = Object.entries(matchers).flatMap(([key, matcher]) => {
    const holds = (own: unknown): boolean => {
      const wanted = { tool: call.name, args: { [key]: own } as Fields };
      return validateCall(wanted, tools).length === 0 && compareCalls([call], [wanted]).mismatches.length === 0;
    };
    if (!Object.hasOwn(call.arguments, key)) return holds(matcher) ? [[key, matcher]] : [];
    const value = call.arguments[key];
    return [[key, [matcher, { equals: value }].find(holds) ?? value]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A parameter that was left out must stay out, or have its default. */
function fieldMatchers(value: JsonObject, shape: Shape | undefined, known: Known): JsonObject {
  const given = Object.entries(value).map(([key, item]) => [key, matcherFor(key, item, shape?.field(key), known)]);
  const omitted = (shape?.keys ?? [])
    .filter((key) => !Object.hasOwn(value, key) && !DESCRIBING.test(lastWordOf(key)))
    .map((key) => {
      const standard = shape?.field(key).keywords.default;
      return [key, standard == null ? { absent: true } : { optional: true, equals: standard }];
    });
  return Object.fromEntries([...given, ...omitted]);
}

function matcherFor(key: string, value: unknown, shape: Shape | undefined, known: Known): unknown {
  if (Array.isArray(value)) {
    const items = value.map((item) => matcherFor(key, item, shape?.item(), known));
    return value.length > 1 && !hasOrder(lastWordOf(key), value, known) ? { only: items } : items;
  }
  if (isObject(value)) return Object.keys(value).length === 0 ? { equals: {} } : fieldMatchers(value, shape, known);
  if (typeof value !== 'string') return value;
  const { format, pattern } = shape?.keywords ?? {};
  const isFixed = (shape?.options ?? format ?? pattern) !== undefined || IDENTIFYING.test(lastWordOf(key));
  const words = value.split(/\s+/).filter((word) => /\p{L}/u.test(word));
  return isFixed || words.length <= MOST_EXACT_WORDS || known.results.has(value)
    ? value
    : freeTextMatcher(value, known.said);
}

function hasOrder(name: string, list: readonly unknown[], { utterance }: Known): boolean {
  if (SEQUENCE.test(name) || ASKS_FOR_ORDER.test(utterance)) return true;
  // Objects, such as the flights of a journey, and numbers, such as a colour, are taken to have an order.
  return !COLLECTION.test(name) && list.some((item) => typeof item !== 'string');
}

function lastWordOf(key: string): string {
  return (key.match(/\p{Lu}?\p{Ll}+|\p{Lu}+/gu)?.at(-1) ?? '').toLowerCase();
}
