import {
  type Check,
  type Judgement,
  type LoadContext,
  type Message,
  type Settle,
  type Tally,
  truncate,
} from '@rehearse/core';
import type { LoggedConversation } from './conversation.js';
import { exchangesOf } from './exchanges.js';

/** A check with no reading names its message in `message_index`. */
export type LogCheck = Check & { message_index?: number };

export type LogJudgement = Omit<Judgement, 'checks'> & { checks: LogCheck[] };

/** The places of the messages that a check is about. */
export function messagesOf({ message_index, reading }: LogCheck): number[] {
  if (message_index !== undefined) return [message_index];
  return reading?.quotes.length ? reading.quotes.map(({ message }) => message) : (reading?.messages ?? []);
}

/** What is known of the log that a conversation is part of. */
export interface LogSetting {
  /** The log shows every call, so an action with no call did not happen. A companion's log may leave them out. */
  recordsCalls: boolean;
  settle?: Settle;
}

export interface ReadyJudge {
  /** Its options say that the assistant acts through calls. */
  expectsCalls?: boolean;
  judge(conversation: LoggedConversation, setting: LogSetting): LogJudgement;
  legacyJudgeRequest?(conversation: LoggedConversation): Message[] | undefined;
}

/** A domain's part in judging recorded conversations. */
export interface LogJudge {
  /** The names of its checks, the worst first. */
  worstFirst: readonly string[];
  /** Reads its options. Returns undefined if they give it nothing to do, or after it has reported a problem. */
  load(context: LoadContext): ReadyJudge | undefined | Promise<ReadyJudge | undefined>;
  tally?(): Tally;
}

export async function loadJudges(judges: readonly LogJudge[], context: LoadContext): Promise<ReadyJudge[]> {
  const ready: ReadyJudge[] = [];
  for (const judge of judges) ready.push(...[(await judge.load(context)) ?? []].flat());
  return ready;
}

export function showsCalls({ tools, messages }: LoggedConversation): boolean {
  return tools !== undefined || messages.some(({ tool_calls }) => tool_calls !== undefined);
}

/** Combines the judges' checks. If a message could not be read, only failures in the other messages are kept. */
export function judgeLog(
  judges: readonly ReadyJudge[],
  conversation: LoggedConversation,
  setting: LogSetting,
): LogJudgement {
  const { messages } = conversation;
  const parts = judges.map((own) => own.judge(conversation, setting));
  const checks = parts.flatMap((part) => part.checks);
  const judgement: LogJudgement = {
    checks,
    actual: faultedExchange(messages, checks),
    fault: parts.find(({ fault }) => fault)?.fault,
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
    exhibits: parts.flatMap(({ exhibits = [] }) => exhibits),
    details: Object.assign({}, ...parts.map(({ details }) => details)),
    facts: [Object.assign({}, ...parts.map(({ facts }) => facts?.[0]))],
    text: messages.findLast(({ role, content }) => role === 'assistant' && content !== '')?.content ?? '',
    tool_calls: messages.flatMap(({ tool_calls = [] }) => tool_calls),
    transcripts: [messages.map(({ place: _place, ...message }) => message)],
  };
  const unread = messages.findIndex((message) => message.unread !== undefined);
  if (unread < 0) return judgement;
  const failsOnReadText = ({ passed, reading, message_index }: LogCheck): boolean =>
    passed === false && (message_index !== undefined || reading?.quotes.some(({ text }) => text !== '') === true);
  return {
    ...judgement,
    checks: judgement.checks.filter(failsOnReadText),
    fault: { kind: 'not_judged', message: `message ${unread} ${messages[unread]?.unread}` },
    details: { ...judgement.details, scores: null },
    exhibits: [],
  };
}

/** A reader of a long conversation's row wants the exchange that failed, and not every call that was made. */
function faultedExchange(messages: readonly Message[], checks: readonly LogCheck[]): string | undefined {
  const [place] = checks.filter(({ passed }) => passed === false).flatMap(messagesOf);
  const exchange = place === undefined ? undefined : exchangesOf(messages).find(({ end }) => place < end);
  if (exchange === undefined) return undefined;
  const { start, utterance, calls } = exchange;
  const made = calls.map(({ name, arguments: given, result }) => {
    const call = `${name}(${truncate(JSON.stringify(given), 120)})`;
    return result === undefined ? call : `${call} → ${truncate(String(result), 80)}`;
  });
  return `after message ${start}, ${JSON.stringify(truncate(utterance, 200))}: ${made.join(', ') || 'no call'}`;
}
