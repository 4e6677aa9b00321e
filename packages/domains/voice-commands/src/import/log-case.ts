import { basename } from 'node:path';
import { countOf, type JsonObject, type Reply, type Tool, truncate } from '@rehearse/core';
import {
  type Exchange,
  exchangesOf,
  type LoggedConversation,
  type LogMessage,
  parsedIfJson,
} from '@rehearse/corpus/logs';
import { formatCall } from '@rehearse/matchers';
import { findUntoldResult, readQuestion, readRefusal } from '@rehearse/reading';
import { MOST_ROUNDS } from '../load/schema.js';
import { situationOf } from '../logs/situation.js';
import { DEFAULT_ROUNDS } from '../play/results.js';
import type { Candidate } from './candidates.js';
import type { ImportedCase } from './imported-case.js';
import { matchersFor } from './matchers.js';
import { answerMatcherFor, refusalMatcherFor, reportMatcherFor, valuesInResult } from './reply-matchers.js';

/** The case for one exchange, with the replies that the recorded assistant gave. */
export function caseFromLog(
  conversation: LoggedConversation,
  { key, count, reviewReason, exchange: index }: Candidate,
  tools: readonly Tool[],
): ImportedCase {
  const { messages, source } = conversation;
  const exchanges = exchangesOf(messages);
  const exchange = exchanges[index] as Exchange;
  const { start, utterance, calls, reply, interim } = exchange;
  const before = messages.slice(0, start);
  const firstSpoken = messages.findIndex(({ role }) => role !== 'system');
  const history = historyOf(before.slice(firstSpoken));
  const where = `${basename(source.file)}:${source.line ?? 1}`;
  const given = {
    id: `log-${key}`,
    reason: `From a log (${where}), seen ${count === 1 ? 'once' : countOf(count, 'time')}.`,
    system:
      before
        .slice(0, firstSpoken)
        .map(({ content }) => content)
        .join('\n\n')
        .trim() || undefined,
    now: timeAt(messages, start)?.replace(/\.\d+/, ''),
    history: history.length > 0 ? history : undefined,
    utterance,
  };
  const results = calls.filter((call) => 'result' in call).map(({ name, result }) => [name, parsedIfJson(result)]);
  const said = [interim, reply].filter(Boolean).join(' ');
  return {
    key,
    given,
    reviewReason,
    tools,
    comment: [...calls.map((call) => `called ${formatCall(call)}`), `said ${JSON.stringify(truncate(said, 300))}`],
    unreviewed: results.length > 0 ? { results: Object.fromEntries(results) } : {},
    expected: reviewReason === undefined ? expectationOf(messages, exchanges, index, tools) : {},
    recorded: repliesOf(messages, exchange),
  };
}

/** The latest time that the log gives up to a message, or else its first. */
function timeAt(messages: readonly LogMessage[], place: number): string | undefined {
  return (messages.slice(0, place + 1).findLast(({ time }) => time) ?? messages.find(({ time }) => time))?.time;
}

/** Providers refuse a call with no result, so calls without one in the log are left out. */
function historyOf(messages: readonly LogMessage[]): JsonObject[] {
  const answered = new Set(messages.map(({ tool_call_id }) => tool_call_id));
  const made = new Set(messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id)));
  return messages.flatMap(({ role, content, tool_calls = [], tool_call_id, name }): JsonObject[] => {
    if (role === 'tool') return made.has(tool_call_id) ? [{ role, name, content }] : [];
    const calls = tool_calls
      .filter(({ id }) => answered.has(id))
      .map((call) => ({ name: call.name, arguments: call.arguments }));
    if (calls.length === 0) return content === '' ? [] : [{ role, content }];
    return [{ role, ...(content !== '' && { content }), tool_calls: calls }];
  });
}

function expectationOf(
  messages: readonly LogMessage[],
  exchanges: readonly Exchange[],
  index: number,
  tools: readonly Tool[],
): JsonObject {
  const exchange = exchanges[index] as Exchange;
  const { calls, reply, utterance } = exchange;
  const situation = situationOf(messages, exchanges.slice(0, index), exchange, tools);
  if (calls.length === 0) {
    if (readQuestion('question', situation).holds) return { tool: null, stop_reason: 'validation_required' };
    const answer = answerMatcherFor(reply, utterance);
    const refusal = readRefusal(situation).holds ? refusalMatcherFor(reply) : undefined;
    return { tool: null, reply: refusal ? { ...answer, ...refusal } : answer };
  }
  const soFar = exchanges.slice(0, index + 1);
  const known = {
    said: soFar.map((own) => own.utterance).join('\n'),
    utterance,
    results: new Set(soFar.flatMap((own) => own.calls).flatMap(({ result }) => valuesInResult(result).map(String))),
  };
  const expected = calls.map((call) => ({
    tool: call.name,
    args: matchersFor(call, known, tools),
    // With no reply in the log, the case ends at its last calls.
    result: 'result' in call ? parsedIfJson(call.result) : undefined,
  }));
  const rounds = new Set(calls.map(({ message }) => message)).size;
  return {
    ...(expected.length === 1 ? expected[0] : { calls: expected }),
    reply: reportMatcherFor(
      reply,
      calls.map(({ result }) => result),
      utterance,
      findUntoldResult({ ...situation, reply: '', interim: '' }) !== undefined,
    ),
    max_rounds: rounds > DEFAULT_ROUNDS ? Math.min(rounds, MOST_ROUNDS) : undefined,
  };
}

/** Messages with no result between them are one reply. */
function repliesOf(messages: readonly LogMessage[], { replies }: Exchange): Pick<Reply, 'text' | 'tool_calls'>[] {
  const merged: Pick<Reply, 'text' | 'tool_calls'>[] = [];
  for (const index of replies) {
    const { content, tool_calls = [] } = messages[index] as LogMessage;
    const last = messages[index - 1]?.role === 'assistant' ? merged.pop() : undefined;
    merged.push({
      text: [last?.text, content].filter(Boolean).join('\n'),
      tool_calls: [...(last?.tool_calls ?? []), ...tool_calls],
    });
  }
  return merged;
}
