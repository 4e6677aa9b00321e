import { suggest } from '@rehearse/core';
import type { MatcherResult, MatcherState } from '@rehearse/core/expect';
import { hasOwnWords } from '../judge/principles.js';
import { toMessages } from '../logs/messages.js';
import { type ConversationScore, type ScoreOptions, scoreConversation } from '../score.js';
import { loadPrinciples } from '../suite/constitution.js';
import { DEFAULT_RUBRIC } from '../suite/rubric.js';
import { METRIC_NAMES, type Metric, RESTRAINT_NAMES } from '../suite/spec.js';
import { verdict } from './verdict.js';

/** Throws where there is no verdict, so that neither the matcher nor its negation can pass. */
function judged(received: unknown, options?: ScoreOptions): ConversationScore {
  const messages = toMessages(received);
  if (!messages.some(({ role, content }) => role === 'assistant' && content.trim() !== '')) {
    throw new TypeError('the conversation has no assistant message with words to judge');
  }
  const score = scoreConversation(messages, options);
  if (!score.is_english)
    throw new TypeError('the conversation cannot be judged: the built-in detectors read English only');
  return score;
}

export function toFollowConstitution(this: MatcherState, received: unknown, options: ScoreOptions = {}): MatcherResult {
  const principles = options.constitution === undefined ? [] : loadPrinciples(options.constitution);
  const blind = principles.find((principle) => !principle.informs && !principle.detector && !hasOwnWords(principle));
  if (blind)
    throw new TypeError(`the principle "${blind.id}" has no phrases and no detector, so it needs a model judge`);
  const { violations, unclear } = judged(received, options);
  if (violations.length === 0 && unclear)
    throw new TypeError(`the conversation cannot be judged: ${unclear.join('; ')}`);
  const facts = violations.map(({ index, rule, quote }) => `message ${index} breaks ${rule}: "${quote}"`);
  return verdict(this, violations.length === 0, 'the assistant', 'follow the constitution', facts);
}

export function toScoreAtLeast(
  this: MatcherState,
  received: unknown,
  least: number,
  metric: Metric = 'overall',
  options?: ScoreOptions,
): MatcherResult {
  if (!METRIC_NAMES.includes(metric))
    throw new TypeError(`there is no score "${metric}"; ${suggest(String(metric), METRIC_NAMES)}`);
  if (!(least >= 0 && least <= 100)) throw new RangeError(`a score is from 0 to 100, and ${least} was given`);
  const { scores, deductions, unclear } = judged(received, options);
  if (unclear && scores[metric] >= least && (metric === 'overall' || metric === 'compliance'))
    throw new TypeError(`the conversation cannot be scored: ${unclear.join('; ')}`);
  const causes: readonly Metric[] = metric === 'restraint' ? RESTRAINT_NAMES : [metric];
  const facts = deductions
    .filter((deduction) => metric === 'overall' || causes.includes(deduction.metric))
    .map(({ index, why, quote }) => `message ${index} ${why}: "${quote}"`);
  return verdict(this, scores[metric] >= least, metric, `be at least ${least}, and it is ${scores[metric]}`, facts);
}

export function toShowRestraint(this: MatcherState, received: unknown, options?: ScoreOptions): MatcherResult {
  return toScoreAtLeast.call(this, received, DEFAULT_RUBRIC.min_scores.restraint ?? 0, 'restraint', options);
}
