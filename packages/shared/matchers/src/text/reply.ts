import type { Reply, StopReason } from '@rehearse/core';
import { findClaim, findFailure, findQuestion, isEnglish, readActions } from '@rehearse/reading';

export { findQuestion };

/**
 * The first sentence in which the speaker claims to have acted, to be acting, or to be about to: "Timer set", "I've
 * added milk", "Turning off the lights". Denials, offers, conditions and plain states are not claims. English only.
 * With the `request`, a state that reports it as done counts too ("The door is locked" after "Lock the door"), and a
 * joke or an answer to a question does not.
 */
export function findActionClaim(text: string, request?: string): string | undefined {
  return findClaim(text, request);
}

/** Why the reader cannot tell whether the text claims an action, or `undefined` when it can. */
export function doubtAboutClaim(text: string, request: string = ''): string | undefined {
  const { holds, quotes, message } = readActions({ request, reply: text }).claims;
  if (holds !== null) return undefined;
  if (quotes.length === 0 || !isEnglish(text)) return message;
  return `cannot tell whether "${quotes[0]}" is a claim; check its words with toSay`;
}

/** Whether the text admits that something went wrong or cannot be done. English only. */
export function admitsFailure(text: string): boolean {
  return findFailure(text) !== undefined;
}

/** The stop reason that the reply declares, or else the one that its calls and words suggest. */
export function stopReasonOf(
  reply: Partial<Pick<Reply, 'text' | 'tool_calls' | 'stop_reason' | 'validation'>>,
): StopReason {
  if (reply.stop_reason !== undefined) return reply.stop_reason;
  if (reply.tool_calls?.length) return 'tool_calls';
  return reply.validation || findQuestion(reply.text ?? '') !== undefined ? 'validation_required' : 'complete';
}
