import type { ExecutedCall } from '@rehearse/core';
import type { LogMessage } from './conversation.js';

/** What the user said, and all that the assistant did about it. */
export interface Exchange {
  /** Its messages are those from `start` up to `end`. */
  start: number;
  end: number;
  /** Messages that the user sent in a row count as one. Empty where the assistant spoke first. */
  utterance: string;
  /** The places of the assistant's messages. */
  replies: number[];
  /** Each with the place of its message. One that the log shows no result for has none. */
  calls: (ExecutedCall & { message: number })[];
  /** What the assistant said beside its calls, and what it said once it had their results. */
  interim: string;
  reply: string;
}

export function exchangesOf(messages: readonly LogMessage[]): Exchange[] {
  const exchanges: Exchange[] = [];
  const calls = new Map<string | undefined, ExecutedCall>();
  for (const [index, { role, content, tool_calls = [], tool_call_id }] of messages.entries()) {
    if (role === 'system') continue;
    const last = exchanges.at(-1);
    if (last === undefined || (role === 'user' && last.replies.length > 0))
      exchanges.push({ start: index, end: index, utterance: '', replies: [], calls: [], interim: '', reply: '' });
    const exchange = exchanges.at(-1) as Exchange;
    exchange.end = index + 1;
    if (role === 'user') exchange.utterance = joined(exchange.utterance, content);
    else if (role === 'tool') {
      Object.assign(calls.get(tool_call_id) ?? {}, { result: content });
      [exchange.interim, exchange.reply] = [joined(exchange.interim, exchange.reply), ''];
    } else {
      exchange.replies.push(index);
      exchange.reply = joined(exchange.reply, content);
      for (const call of tool_calls) {
        const made = { ...call, message: index };
        exchange.calls.push(made);
        calls.set(call.id, made);
      }
    }
  }
  return exchanges;
}

function joined(text: string, more: string): string {
  return [text, more.trim()].filter(Boolean).join('\n');
}
