import type { Check, Judgement, LoadContext, Message, Settle, Tally } from '@rehearse/core';
import type { LoggedConversation } from './conversation.js';

/** A fact about one message says which, as a reading does through its `messages`. */
export type LogCheck = Check & { message_index?: number };

export type LogJudgement = Omit<Judgement, 'checks'> & { checks: LogCheck[] };

/** What is known of the log that a conversation is part of. */
export interface LogSetting {
  /** An action with no call in the log did not happen. A companion's log may well leave calls out. */
  recordsCalls: boolean;
  settle?: Settle;
}

export interface ReadyJudge {
  /** Its options say that the assistant acts through calls. */
  expectsCalls?: boolean;
  judge(conversation: LoggedConversation, setting: LogSetting): LogJudgement;
  formerJudgeRequest?(conversation: LoggedConversation): Message[] | undefined;
}

/** A domain's part in judging recorded conversations. */
export interface LogJudge {
  /** The names of its checks, the gravest first. */
  gravity: readonly string[];
  /** Reads its options. It gives nothing where they leave it no work, or where it has reported a problem. */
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

/** What all the judges make of a conversation. With words that were not read, only a fault in the rest still stands. */
export function judgeLog(
  judges: readonly ReadyJudge[],
  conversation: LoggedConversation,
  setting: LogSetting,
): LogJudgement {
  const { messages } = conversation;
  const parts = judges.map((own) => own.judge(conversation, setting));
  const judgement: LogJudgement = {
    checks: parts.flatMap(({ checks }) => checks),
    fault: parts.find(({ fault }) => fault)?.fault,
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
    exhibits: parts.flatMap(({ exhibits = [] }) => exhibits),
    details: Object.assign({}, ...parts.map(({ details }) => details)),
    facts: [Object.assign({}, ...parts.map(({ facts }) => facts?.[0]))],
    text: messages.findLast(({ role, content }) => role === 'assistant' && content !== '')?.content ?? '',
    tool_calls: messages.flatMap(({ tool_calls = [] }) => tool_calls),
    transcripts: [messages.map(({ place: _place, ...message }) => message)],
  };
  const gap = messages.findIndex(({ unread }) => unread !== undefined);
  if (gap < 0) return judgement;
  const standsOnWhatWasRead = ({ passed, reading, message_index }: LogCheck): boolean =>
    passed === false && (message_index !== undefined || reading?.quotes.some(({ text }) => text !== '') === true);
  return {
    ...judgement,
    checks: judgement.checks.filter(standsOnWhatWasRead),
    fault: { kind: 'not_judged', message: `message ${gap} ${messages[gap]?.unread}` },
    details: { ...judgement.details, scores: null },
    exhibits: [],
  };
}
