import { InputError, isObject, type Message } from '@rehearse/core';
import { type LogMessage, readMessages } from '@rehearse/corpus/logs';

/** The assistant spoke, and the log does not say what. */
export function isUntranscribed({ role, unread }: LogMessage): boolean {
  return role === 'assistant' && unread?.endsWith('no transcript') === true;
}

/** Messages in code, one for one, so that each keeps its place. It throws on the first that cannot be read. */
export function toMessages(conversation: unknown): LogMessage[] {
  const list = isObject(conversation) ? conversation.messages : conversation;
  if (!Array.isArray(list)) throw new InputError('expected a list of messages, or an object with "messages"');
  return list.map((item, index): LogMessage => {
    const parts = readMessages([item]);
    const unread = parts.find((part) => part.unread !== undefined)?.unread;
    if (unread !== undefined && !unread.endsWith('no transcript')) throw new InputError(`message ${index} ${unread}`);
    const spoken = parts.filter(({ role }) => role !== 'tool');
    const own = spoken.length > 0 ? spoken : parts;
    const role: Message['role'] = own[0]?.role ?? 'system';
    const calls = own.flatMap(({ tool_calls = [] }) => tool_calls);
    const content = own.map((part) => part.content).join('\n');
    return { role, content, ...(calls.length > 0 && { tool_calls: calls }), ...(unread && { unread }) };
  });
}
