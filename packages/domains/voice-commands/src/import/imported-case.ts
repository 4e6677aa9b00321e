import type { JsonObject, Reply, Tool } from '@rehearse/core';

/** A case before it is written to the suite. */
export interface ImportedCase {
  /** Lets a later import see that this case was already imported. */
  key: string;
  /** The keys that say what the assistant is given, with the id and the reason. */
  given: JsonObject & { system?: string };
  tools: readonly Tool[];
  expected: JsonObject;
  /** Why it is marked for review. It then has `unreviewed` in place of `expected`. */
  reviewReason?: string;
  unreviewed: JsonObject;
  /** Lines of a comment for the reviewer. */
  comment: string[];
  /** The logged assistant's replies, round by round. */
  recorded?: Pick<Reply, 'text' | 'tool_calls'>[];
}

export function writtenFormOf({ given, expected, reviewReason, unreviewed }: ImportedCase): JsonObject {
  const { id, reason, ...rest } = given;
  if (reviewReason === undefined) return { id, reason, ...rest, ...expected };
  return { id, reason, review: reviewReason, tags: ['review'], ...rest, ...unreviewed };
}
