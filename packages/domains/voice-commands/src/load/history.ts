import type { Message } from '@rehearse/core';
import type { CaseSite } from '@rehearse/corpus';
import { pairResults, readMessages } from '@rehearse/corpus/logs';

/** The messages before a case's first utterance. Every call must have a result, as providers require. */
export function readHistory(written: readonly unknown[], site: Pick<CaseSite, 'error'>): Message[] {
  const messages = pairResults(readMessages(written));
  return messages.map(({ role, content, tool_calls, tool_call_id, name, unread, place = 0 }, index) => {
    const refuse = (message: string, remedy?: string): void => site.error(['history', place], message, remedy);
    if (unread) refuse(`this message ${unread}`);
    const isAnswer = (later: Message, id?: string): boolean => later.role === 'tool' && later.tool_call_id === id;
    for (const call of tool_calls ?? []) {
      if (!messages.some((later, at) => at > index && isAnswer(later, call.id)))
        refuse(`the call to ${call.name} has no result`, 'add { role: tool, content: ... } after it');
    }
    if (role === 'tool' && !messages.some((own) => own.tool_calls?.some(({ id }) => id === tool_call_id)))
      refuse('this result answers no call', 'give the message before it "tool_calls"');
    return { role, content, ...(tool_calls && { tool_calls }), ...(role === 'tool' && { tool_call_id, name }) };
  });
}
