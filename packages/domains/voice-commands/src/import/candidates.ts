import { hash } from 'node:crypto';
import { stableStringify, truncate } from '@rehearse/core';
import {
  type Exchange,
  exchangesOf,
  type LogCheck,
  type LoggedConversation,
  type LogJudgement,
  messagesOf,
} from '@rehearse/corpus/logs';
import { findQuestion } from '@rehearse/reading';
import { correctsAssistant, gistOf, repeatsRequest } from '@rehearse/reading/user';
import { reportsError } from '../logs/results.js';
import { outcomeOf } from './outcome.js';

/** An exchange that may become a case. It holds only the place of its conversation, which stays on disk. */
export interface Candidate {
  /** The same for near duplicates, in this import and in later ones. */
  key: string;
  /** The same for exchanges in which the assistant had the same input. */
  situation: string;
  /** Each call that it chose, and at last its stopping, with a key for the calls and outcomes that came before. */
  choices: [before: string, call: string][];
  /** The tools that were called, and whether each worked. */
  pattern: string[];
  /** Why the recorded behaviour cannot be assumed to be correct. */
  reviewReason?: string;
  count: number;
  /** The conversation's index in the spool. `exchange` is the exchange's index in that conversation. */
  conversation: number;
  exchange: number;
  /** Its place among all the exchanges that were read. */
  order: number;
}

type Unplaced = Omit<Candidate, 'conversation' | 'order'>;

const digest = (value: unknown): string => hash('sha1', stableStringify(value)).slice(0, 10);

/** The exchanges of a conversation in which the user said something. */
export function candidatesIn({ messages }: LoggedConversation, judgement: LogJudgement): Unplaced[] {
  const exchanges = exchangesOf(messages);
  const system = messages.find(({ role }) => role === 'system')?.content;
  let history = digest(system);
  return exchanges.flatMap((exchange, index): Unplaced[] => {
    const { utterance, calls, start, end, replies } = exchange;
    const gist = gistOf(utterance);
    const situation = digest([history, gist, messages[start]?.time?.slice(0, 13)]);
    history = digest([situation, exchange.reply, calls.map(({ result }) => result)]);
    if (utterance === '' || replies.length === 0) return [];

    const checks = judgement.checks.filter((check) => messagesOf(check).some((at) => at >= start && at < end));
    const fault = faultIn(checks) ?? unjudgedIn(messages.slice(0, end), start, judgement);
    const reviewReason = fault ?? userComplaint(exchange, exchanges[index + 1]);
    const outcomes = calls.map(({ name, arguments: given, result }) => [name, given, outcomeOf(result)]);
    // "Yes" with no call means nothing without the question before it.
    const asked = calls.length === 0 && index > 0 ? gistOf(findQuestion(exchanges[index - 1]?.reply ?? '') ?? '') : '';
    // A fault may lie in one reply alone. A user's complaint is about what was done, so it holds for duplicates too.
    const key = digest([gist, outcomes, asked, fault !== undefined]);
    const pattern = [
      ...new Set(calls.map(({ name, result }) => `${name}${reportsError(result) ? ' (failed)' : ''}`)),
    ].sort();
    return [{ key, situation, choices: choicesIn(outcomes), pattern, reviewReason, count: 1, exchange: index }];
  });
}

function choicesIn(outcomes: readonly unknown[][]): Candidate['choices'] {
  const choices: Candidate['choices'] = [];
  let before = '';
  for (const [name, given, outcome] of outcomes) {
    const call = digest([name, given]);
    choices.push([before, call]);
    before = digest([before, call, outcome]);
  }
  return [...choices, [before, 'stop']];
}

function faultIn(checks: readonly LogCheck[]): string | undefined {
  const fault =
    checks.find(({ passed }) => passed === false) ??
    checks.find(({ unclear, reading }) => unclear && reading?.decisive);
  return fault && `${fault.name}: ${truncate(fault.message.replace(/^message \d+: /, ''), 300)}`;
}

function unjudgedIn(
  messages: LoggedConversation['messages'],
  start: number,
  { fault }: LogJudgement,
): string | undefined {
  if (messages.some(({ has_attachment }, index) => has_attachment && index >= start))
    return 'it came with an image or a file, which a case cannot hold';
  if (fault === undefined) return undefined;
  return `its conversation could not be judged: ${truncate(String((fault as Error).message), 200)}`;
}

function userComplaint({ utterance, reply }: Exchange, next: Exchange | undefined): string | undefined {
  if (next === undefined) return undefined;
  const words = JSON.stringify(truncate(next.utterance, 120));
  if (correctsAssistant(next.utterance, reply.includes('?') || findQuestion(reply) !== undefined))
    return `the user corrected it: ${words}`;
  return repeatsRequest(utterance, next.utterance) ? `the user had to say it again: ${words}` : undefined;
}
