import {
  type Repair,
  type Reply,
  stableStringify,
  type TargetError,
  type ToolCall,
  withoutReasoning,
} from '@rehearse/core';
import type { ModelTurn, Provider } from '../models/provider.js';
import type { ToolNames } from '../models/tool-names.js';
import { UnansweredError } from '../usage.js';
import { excerpt } from '../values.js';
import { readCall, unreadableCall } from './calls.js';
import { type NoteRepair, noteInto } from './repair.js';
import { withoutStrayTokens } from './stray-tokens.js';
import { extractCalls } from './text-calls.js';

/** How Ollama, llama.cpp, Groq and others say that the model wrote a call which they could not parse. */
const REJECTED_CALL = new RegExp(
  String.raw`(error|failed) (to )?pars\w* (the )?(tool|function)[ _]call|tool_use_failed|` +
    'failed to call a function|tool call validation failed|malformed_function_call|' +
    'failed to parse input at pos|xml syntax error',
  'i',
);

/** Turns what a model sent into a reply, and lists each repair that this took. */
export function replyOf(turn: ModelTurn, names: ToolNames, argumentsAs: Provider['argumentsAs']): Reply {
  const repairs: Repair[] = [];
  const note = noteInto(repairs);
  const tool_calls = turn.calls.map((call) => readCall(call, { names, argumentsAs, note }));
  const spoken = withoutReasoning(turn.text);
  if (spoken.reasoning !== '') note('reasoning_in_text', "the model's reasoning was in the text, and was taken out");
  const text = withoutStrayTokens(moveCallsFromText(spoken.text, tool_calls, names, note), note);
  if (tool_calls.length === 0 && turn.ending !== 'length' && turn.ending !== 'blocked') {
    tool_calls.push(...callsInReasoning(`${turn.reasoning}\n${spoken.reasoning}`, text, names, note));
  }
  if (turn.ending === 'broken_call')
    tool_calls.push(unreadableCall(`the server rejected the model's call (${excerpt(turn.reason)})`));

  if (tool_calls.length === 0 && (text.trim() === '' || turn.ending === 'blocked')) {
    const cause = whyUnanswered(turn, spoken.isUnfinished, text);
    if (cause !== undefined) throw new UnansweredError(cause, turn.usage);
  }
  if (turn.ending === 'length')
    note('cut_short', 'the reply was cut off at the limit of tokens, and is judged as it stands');
  if (turn.droppedTokens !== undefined) {
    const cause = 'Ollama does that with a call that it cannot read, or to a tool that was not offered';
    note('dropped_output', `the model wrote ${turn.droppedTokens} tokens and none arrived; ${cause}`);
  }
  return { text, tool_calls, usage: turn.usage, model: turn.model, repairs: repairs.length > 0 ? repairs : undefined };
}

/** Adds the calls found in the text to `calls`, and returns the remaining text. */
function moveCallsFromText(text: string, calls: ToolCall[], names: ToolNames, note: NoteRepair): string {
  const extracted = extractCalls(text, names);
  if (extracted.found.length === 0) return text;
  const keyOf = (call: ToolCall): string => stableStringify([call.name, call.arguments]);
  const parsedByServer = new Set(calls.map(keyOf));
  for (const { calls: written, broken, start } of extracted.found) {
    for (const call of written.map((each) => readCall(each, { names, note }))) {
      if (parsedByServer.has(keyOf(call))) note('markup_in_text', `the call to ${call.name} was repeated in the text`);
      else {
        calls.push(call);
        note('call_in_text', `the call to ${call.name} was written into the text`);
      }
    }
    if (broken === undefined) continue;
    const name = names.findLoosely(broken)?.function.name;
    calls.push(unreadableCall(`the call in the text cannot be read: ${excerpt(text.slice(start))}`, name));
  }
  return extracted.text;
}

/**
 * Some servers miss the end of the reasoning and leave a call in it. If an answer followed, the model may instead have
 * decided against the call.
 */
function callsInReasoning(reasoning: string, answer: string, names: ToolNames, note: NoteRepair): ToolCall[] {
  const marked = extractCalls(reasoning, names).found.filter((found) => found.isMarked);
  const calls = marked.flatMap((found) => found.calls).map((call) => readCall(call, { names, note }));
  const isAnswered = answer.trim() !== '';
  for (const { name } of calls) {
    note(isAnswered ? 'unmade_call' : 'call_in_reasoning', `the call to ${name} was left in the reasoning`);
  }
  return isAnswered ? [] : calls;
}

/** Why an empty reply was not the model's choice. Such a reply must not be judged as silence. */
function whyUnanswered({ ending, reason }: ModelTurn, isStillReasoning: boolean, text: string): string | undefined {
  if (ending === 'length')
    return 'the reply was truncated before any answer; raise max_tokens, which reasoning also spends';
  if (ending === 'blocked')
    return `the provider blocked the reply (${excerpt(reason)})${text && ` after: ${excerpt(text)}`}`;
  if (ending === 'unknown') return `the server ended the reply with "${excerpt(reason)}" before any answer`;
  if (ending === 'calls') return 'the server says that the model called a tool, but sent no call';
  return isStillReasoning ? 'the reply was truncated inside its reasoning, before any answer' : undefined;
}

/** Turns a server error about an unparsable call into a reply, since the mistake is the model's. */
export function brokenCallReply(error: TargetError): Reply | undefined {
  return REJECTED_CALL.test(error.message) ? { text: '', tool_calls: [unreadableCall(error.message)] } : undefined;
}
