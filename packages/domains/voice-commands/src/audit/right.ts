import { isObject, type JsonObject, type Tool, type ToolCall } from '@rehearse/core';
import {
  compareCalls,
  type ExpectedCall,
  explainReplyMismatch,
  type Matcher,
  parametersOf,
  type Shape,
} from '@rehearse/matchers';
import { isErrorResult } from '@rehearse/reading';
import type { Turn } from '../spec.js';
import { allowedBy, asShaped, suggestedBy } from './candidates.js';
import { spokenArguments } from './spoken.js';

/** What an audit assistant does in one turn. */
export interface TurnResponse {
  calls: ToolCall[];
  text: string;
  asks?: boolean;
}

const OPEN_TOOL: Tool = { type: 'function', function: { name: '', parameters: { type: 'object' } } };
const TEXT = parametersOf({ type: 'function', function: { name: '', parameters: { type: 'string' } } });

export function parametersFor(name: string, tools: readonly Tool[] | undefined): Shape {
  return parametersOf(tools?.find((tool) => tool.function.name === name) ?? OPEN_TOOL);
}

export function rightMove(turn: Turn, tools: readonly Tool[] | undefined): TurnResponse {
  const permitted = tools?.find(
    ({ function: { name } }) =>
      !turn.never?.some((entry) => entry === name || (isObject(entry) && entry.tool === name)),
  );
  const anyCall =
    turn.anyCall && turn.stopReason === 'tool_calls' ? [{ tool: permitted?.function.name ?? 'some_tool' }] : [];
  const calls = [...turn.calls, ...anyCall].map((wanted) => rightCall(wanted, turn.utterance, tools));
  const matchers = [...(turn.reply ?? []), ...(turn.question === undefined ? [] : [turn.question])];
  const text = matchers.map((matcher) => rightWords(matcher, turn.utterance)).join(' ');
  const hasError = [...turn.calls, turn.anyCall ?? {}].some(
    (script) => script.error !== undefined || isErrorResult(script.result),
  );
  // With no call, a mere "I see" could let the user think that it was done.
  const asks = turn.stopReason === 'validation_required';
  const unserved = `${asks ? 'Could you tell me more?' : 'I have changed nothing.'} ${text}`.trim();
  const canSaySo = calls.length === 0 && matchers.every((own) => explainReplyMismatch(unserved, own) === undefined);
  const words = hasError ? `That did not work. ${text}` : canSaySo ? unserved : text || 'I see.';
  return { calls, text: turn.silent ? '' : words.trim(), asks };
}

function rightWords(matcher: Matcher, utterance: string): string {
  const candidates = suggestedBy(Array.isArray(matcher) ? { contains: matcher } : matcher, TEXT, utterance).map(String);
  return ['I see.', ...candidates].find((text) => explainReplyMismatch(text, matcher) === undefined) ?? '';
}

/** A call with the arguments that are listed, spoken or required. */
export function rightCall(
  { tool, args = {} }: ExpectedCall,
  utterance: string,
  tools: readonly Tool[] | undefined,
): ToolCall {
  const parameters = parametersFor(tool, tools);
  const given: JsonObject = {};
  const choose = (key: string, candidates: readonly unknown[], matcher?: Matcher): void => {
    const shaped = candidates.map((value) => asShaped(value, parameters.field(key)));
    const isFresh = (value: unknown): boolean => !Object.values(given).includes(value);
    // Two arguments with the same choices get different ones, in the order spoken.
    const choices =
      isObject(matcher) && ('in' in matcher || 'any_of' in matcher) ? [...shaped.filter(isFresh), ...shaped] : shaped;
    const value = choices.find((candidate) => accepts(tool, key, candidate, tools, matcher));
    if (value !== undefined) given[key] = value;
  };

  for (const [key, matcher] of Object.entries(args)) {
    const shape = parameters.field(key);
    const isFree = isObject(matcher) && matcher.any === true;
    if (!isFree || parameters.required.includes(key))
      choose(key, [...suggestedBy(matcher, shape, utterance), ...allowedBy(shape)], matcher);
  }
  const listed = Object.fromEntries(Object.keys(args).map((key) => [key, given[key] ?? null]));
  for (const [key, value] of Object.entries(spokenArguments(parameters, listed, utterance)))
    choose(key, [value, ...allowedBy(parameters.field(key))]);
  for (const key of parameters.required.filter((name) => !Object.hasOwn(given, name)))
    choose(key, allowedBy(parameters.field(key)));
  return { name: tool, arguments: given };
}

/** Whether one argument's value fits the schema, and the matcher if there is one. */
export function accepts(
  tool: string,
  key: string,
  value: unknown,
  tools: readonly Tool[] | undefined,
  matcher?: Matcher,
): boolean {
  const call = { name: tool, arguments: value === undefined ? {} : { [key]: value } };
  const wanted = { tool, args: matcher === undefined ? {} : { [key]: matcher } };
  return compareCalls([call], [wanted], { tools }).mismatches.every(({ argument }) => argument !== key);
}
