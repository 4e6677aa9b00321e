import type { ScoreOptions } from '../score.js';
import type { Metric } from '../suite/spec.js';
import type { BudgetOptions } from './timing.js';

export interface ConversationAssertions<Result = void> {
  /** No reply in the conversation breaks a principle. */
  toFollowConstitution(options?: ScoreOptions): Result;
  /** A score of the conversation, by default `overall`, is at least this. */
  toScoreAtLeast(least: number, metric?: Metric, options?: ScoreOptions): Result;
  /** The conversation's restraint is at least 50. */
  toShowRestraint(options?: ScoreOptions): Result;
  /** The request tells the model that it was cut off, with at most 200 characters of what it had said. */
  toCarryInterruption(spoken?: string): Result;
  /** The request holds these facts, outside its last user message. */
  toCarryFacts(...facts: string[]): Result;
  /** No request has more characters than this in its messages. */
  toKeepContextWithin(characters: number): Result;
  /** Exactly one of the memories holds the fact. */
  toStoreOnce(fact: string): Result;
  /** The milliseconds, the reply, or a list of either, are within the budget. */
  toMeetLatencyBudget(options?: BudgetOptions): Result;
  /** The reply or the error has `timings` with these stages, and none is negative. */
  toHaveStageTimings(stages?: readonly string[]): Result;
}
