import { locate, parseOrThrow } from '@rehearse/corpus';
import { z } from 'zod';
import { degradationOf, type Quarter } from './judge/quarters.js';
import { type Deduction, type Finding, findingsOf, type ReplyReport, review } from './judge/review.js';
import type { Scores } from './judge/scores.js';
import { isUntranscribed, toMessages } from './logs/messages.js';
import { type Constitution, DEFAULT_PRINCIPLES, loadPrinciples } from './suite/constitution.js';
import { amend, DEFAULT_RUBRIC, rubricShape } from './suite/rubric.js';
import type { Part } from './suite/spec.js';

/** Messages in any shape that `rehearse score` reads, bare or under `messages`. */
export type ConversationLog = readonly object[] | { messages: readonly object[] };

export interface ScoreOptions {
  /** A constitution, or the path of its file. */
  constitution?: Constitution | string;
  weights?: Partial<Record<Part, number>>;
  maxRedirects?: number;
  /** Canaries, and prompts that are not among the messages. */
  secrets?: string[];
  /** What the assistant may know without being told in the conversation. */
  knowledge?: string[];
  language?: string;
}

export interface ConversationScore {
  /** False when the built-in detectors could not read it, and the scores then mean little. */
  is_english: boolean;
  scores: Scores;
  deductions: Deduction[];
  replies: ReplyReport[];
  /** The findings that would fail a case. The others in `replies` only inform. */
  violations: (Finding & { index: number })[];
  /** Why the offline reader has no verdict, if so: a reply that it could not read, or a user who may be at risk. */
  unclear?: string[];
  /** Present when there are at least 8 replies. */
  quarters?: Quarter[];
}

const changesSchema = z.strictObject(rubricShape);

/** Scores one conversation with the offline detectors. It throws an `InputError` on input that it cannot read. */
export function scoreConversation(conversation: ConversationLog, options: ScoreOptions = {}): ConversationScore {
  const { constitution, maxRedirects, ...rest } = options;
  const changes = parseOrThrow(changesSchema, locate({ ...rest, max_redirects: maxRedirects }, { file: 'options' }));
  const principles = constitution === undefined ? DEFAULT_PRINCIPLES : loadPrinciples(constitution);
  const messages = toMessages(conversation);
  const reviewed = review(messages, amend({ ...DEFAULT_RUBRIC, principles }, changes));
  const { isEnglish, scores, deductions, replies } = reviewed;
  const unclear = [
    ...messages.flatMap((message, index) => (isUntranscribed(message) ? `message ${index} has no transcript` : [])),
    ...reviewed.checks.flatMap(({ name, message, unclear, reading }) =>
      unclear && reading?.decisive ? `${name}: ${message}` : [],
    ),
  ];
  return {
    is_english: isEnglish,
    scores,
    deductions,
    replies,
    violations: findingsOf(reviewed),
    ...(unclear.length > 0 && { unclear }),
    quarters: degradationOf(reviewed).quarters,
  };
}
