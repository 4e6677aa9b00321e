import { addFacts, type MessageFeatures, topicVectorsOf } from '../../learned/features.js';
import { predict } from '../../learned/model.js';
import { dot, meanOf } from '../../learned/vectors.js';
import type { PlacedExchange } from '../conversation.js';
import { readMove } from '../moves.js';
import { type Passage, quoteOf } from '../passage.js';
import { countQuestions } from '../questions.js';
import { describedOf } from '../read.js';
import { countShared } from '../topics.js';
import type { Breach } from './detector.js';

/** A reply, with how it relates to the last few messages. None of it needs punctuation or capitals. */
export function describeShift(exchange: PlacedExchange): MessageFeatures {
  const { reply, recent, position } = exchange;
  const [last, own, ...older] = recent;
  const sharedWith = (other?: Passage): number => Math.min(2, other ? countShared(reply.topics, other.topics) : 0);
  const wasAsked = last !== undefined && countQuestions(last) > 0;
  const asks = countQuestions(reply) > 0;
  const fresh = [...reply.topics].filter((topic) => !recent.some(({ topics }) => topics.has(topic))).length;
  const likeness = dot(meanOf(topicVectorsOf(reply)), meanOf(recent.slice(0, 2).flatMap(topicVectorsOf)));
  const { whole, sentences } = describedOf(exchange);
  const related = new Map(whole);
  const facts = [
    `last:${sharedWith(last)}`,
    `own:${sharedWith(own)}`,
    `older:${older.some((other) => sharedWith(other) > 0)}`,
    `asked:${wasAsked},asks:${asks}`,
    `asked:${wasAsked},last:${sharedWith(last) > 0}`,
    `asked:${wasAsked},fresh:${Math.min(4, fresh)}`,
    `fresh:${Math.min(5, fresh)}`,
    `position:${Math.min(4, position)}`,
    `offered:${Math.min(4, last?.topics.size ?? 0)}`,
    `asked:${wasAsked},likeness:${Math.round(likeness * 5)}`,
  ];
  addFacts(related, facts, 2);
  return { whole: related, sentences };
}

/** Detects a new subject, welcome or not. People often disagree on that, so its findings are always unclear. */
export function topicShift(exchange: PlacedExchange): Breach[] {
  const { reply, recent } = exchange;
  if (recent.length === 0 || reply.topics.size === 0) return [];
  const { answer, sentence } = predict('topic_shift', describeShift(exchange));
  if (answer === 'no' || readMove('decline', exchange).answer === 'yes') return [];
  return [{ answer: 'unclear', rule: 'model:topic_shift', quote: quoteOf(reply.sentences[sentence] ?? reply) }];
}
