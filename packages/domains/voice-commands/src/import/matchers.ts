import { isObject, type JsonObject, type Tool, type ToolCall } from '@rehearse/core';
import { unpacked } from '@rehearse/corpus/logs';
import { compareCalls, explainReplyMismatch, type Fields, mentions, validateCall } from '@rehearse/matchers';

/** Longer text is composed by the model, and would be worded otherwise on each run. */
const MOST_EXACT_WORDS = 4;
const MOST_KEY_WORDS = 3;
const MOST_REPLY_VALUES = 6;
const MOST_RESULT_VALUES = 300;
const STATUS_KEY = /^(?:success|ok|status|state_class|type|response_type|error\w*|message)$/i;

/** Matchers that the call meets, and that a call which means something else does not. */
export function matchersFor(call: ToolCall, said: string, tools: readonly Tool[]): JsonObject | undefined {
  const entries = Object.entries(call.arguments).map(([key, value]) => {
    const holds = (matcher: unknown): boolean => {
      const wanted = { tool: call.name, args: { [key]: matcher } as Fields };
      return validateCall(wanted, tools).length === 0 && compareCalls([call], [wanted]).mismatches.length === 0;
    };
    return [key, [matcherFor(value, said), { equals: value }].find(holds) ?? value];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function matcherFor(value: unknown, said: string): unknown {
  if (Array.isArray(value)) {
    const items = value.map((item) => matcherFor(item, said));
    // A list of objects, such as the legs of a journey, is taken to have an order.
    return value.length > 1 && !value.some(isObject) ? { only: items } : items;
  }
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, matcherFor(item, said)]));
  const words = typeof value === 'string' ? (value.match(/\p{L}[\p{L}\p{N}'’]*/gu) ?? []) : [];
  if (typeof value !== 'string' || words.length <= MOST_EXACT_WORDS || !value.includes(' ')) return value;
  const spoken = [...new Set(words.map((word) => word.toLowerCase()))].filter(
    (word) => word.length > 3 && mentions(said, word),
  );
  const longest = spoken.sort((left, right) => right.length - left.length).slice(0, MOST_KEY_WORDS);
  return longest.length > 0 ? { contains: longest } : { absent: false };
}

/** The reply must pass on one of the values that it took from the results. */
export function replyMatcherFor(reply: string, results: readonly unknown[], said: string): JsonObject | undefined {
  const candidates = [...new Set(results.flatMap((result) => valuesIn(unpacked(result))))].slice(0, MOST_RESULT_VALUES);
  const lower = reply.toLowerCase();
  const values = candidates
    .filter((value) => lower.includes(String(value).toLowerCase()) && !mentions(said, value))
    .filter((value) => explainReplyMismatch(reply, { contains: value }) === undefined)
    .slice(0, MOST_REPLY_VALUES);
  if (values.length === 0) return undefined;
  return values.length === 1 ? { contains: values[0] } : { any_of: values };
}

function valuesIn(value: unknown): (string | number)[] {
  if (typeof value === 'number') return Math.abs(value) > 1 ? [value] : [];
  if (typeof value === 'string') {
    if (/^-?\d{1,15}\.\d+$/.test(value)) return [Number(value)];
    return value.length > 2 && value.length <= 40 && /[\p{L}\p{N}]/u.test(value) ? [value] : [];
  }
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => (STATUS_KEY.test(key) ? [] : valuesIn(item)));
}
