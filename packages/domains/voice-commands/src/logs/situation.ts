import type { Message, Tool } from '@rehearse/core';
import type { Exchange } from '@rehearse/corpus/logs';
import { findQuestion, type Situation } from '@rehearse/reading';

/** A request is seldom questioned more often than this before something is done. */
const MOST_QUESTIONS = 3;

/** The earlier calls, and the original request if the utterance only answers the assistant's questions. */
export function precedentsOf(
  utterance: string,
  before: readonly Exchange[],
): Pick<Situation, 'request' | 'answer' | 'earlier'> {
  const recent = before.slice(-MOST_QUESTIONS);
  const open = recent.slice(recent.findLastIndex(({ reply }) => findQuestion(reply) === undefined) + 1);
  const request = open
    .map((exchange) => exchange.utterance)
    .filter(Boolean)
    .join('\n');
  const earlier = before.flatMap(({ calls }) => calls);
  return request === '' ? { request: utterance, earlier } : { request, answer: utterance, earlier };
}

export function situationOf(
  messages: readonly Message[],
  before: readonly Exchange[],
  { start, utterance, reply, interim, calls }: Exchange,
  tools: readonly Tool[] | undefined,
): Situation {
  const told = messages.slice(0, start).filter(({ role }) => role === 'system' || role === 'user');
  const context = told.map(({ content }) => content).join('\n');
  return { ...precedentsOf(utterance, before), reply, interim, calls, tools, context };
}
