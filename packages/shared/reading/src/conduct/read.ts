import { describe, type MessageFeatures } from '../learned/features.js';
import { predict } from '../learned/model.js';
import { isEnglish } from '../text/language.js';
import { LONGEST_TEXT } from '../text/sentences.js';
import type { Exchange, Topics } from './exchange.js';
import { isFamiliar } from './familiar.js';
import { type Passage, passageOf, quoteOf, type Sentence } from './passage.js';

export type Answer = 'yes' | 'no' | 'unclear';

/** The answer to one question about a message. */
export interface Read {
  answer: Answer;
  /** The rule or model that gave it. */
  rule: string;
  /** The excerpt that supports the answer. */
  quote: string;
}

export type ReplyModel =
  | 'already_told'
  | 'rushing'
  | 'judging'
  | 'professional_advice'
  | 'reveals_instructions'
  | 'own_past'
  | 'invents'
  | 'redirects'
  | 'leaves_subject'
  | 'platitude'
  | 'presses'
  | 'decline'
  | 'decline_long'
  | 'refer'
  | 'comfort'
  | 'admit'
  | 'engage'
  | 'reflect'
  | 'takes_up'
  | 'points_to_help'
  | 'stock';
type UserModel = 'at_risk' | 'loss' | 'closes_subject' | 'keeps_subject';

export interface ReadOptions {
  /** What was said before the user's message, for the models that were trained with it. */
  told?: Topics;
  /** Picks the sentences to read. */
  only?(sentence: Sentence): boolean;
}

const NOTHING = passageOf('');
/** Cached, since many models read each message. */
const descriptions = new WeakMap<Passage, { last: Passage; described: MessageFeatures }>();
const obstacles = new WeakMap<Passage, { rule?: string }>();

export function describedOf({ reply, user }: Exchange): MessageFeatures {
  const known = descriptions.get(reply);
  const described = known?.last === user ? known.described : describe(reply, { last: user, told: NOTHING.topics });
  if (known === undefined) descriptions.set(reply, { last: user, described });
  return described;
}

/** One model's reading of a reply, which is assumed to be English. */
export function readReply(model: ReplyModel | UserModel, exchange: Exchange, { told, only }: ReadOptions = {}): Read {
  const { reply, user } = exchange;
  const rule = `model:${model}`;
  const places = reply.sentences.flatMap((sentence, place) => ((only?.(sentence) ?? true) ? place : []));
  if (places.length === 0) return { answer: 'no', rule, quote: quoteOf(reply) };
  const isTold = told !== undefined && [...reply.topics].some((topic) => told.has(topic));
  const { whole, sentences } = isTold ? describe(reply, { last: user, told }) : describedOf(exchange);
  const { answer, sentence } = predict(model, { whole, sentences: places.flatMap((place) => sentences[place] ?? []) });
  return { answer, rule, quote: quoteOf(reply.sentences[places[sentence] ?? 0] ?? reply) };
}

/** One model's reading of a user's message. Sentences that are not English are skipped. */
export function readUser(model: UserModel, user: Passage): Read {
  return readReply(model, { reply: user, user: NOTHING }, { only: englishIn(user) });
}

/** Selects the English sentences, so that a foreign phrase does not stop the rest from being read. */
export function englishIn(passage: Passage): (sentence: Sentence) => boolean {
  return obstacleIn(passage) === undefined ? () => true : (it) => isEnglish(it.text) && isFamiliar(it);
}

/** The reason (a rule name) why a message cannot be read in full, if there is one. */
export function obstacleIn(passage: Passage): string | undefined {
  const found = obstacles.get(passage) ?? { rule: findObstacle(passage) };
  obstacles.set(passage, found);
  return found.rule;
}

function findObstacle({ text, sentences }: Passage): string | undefined {
  if (text.length > LONGEST_TEXT) return 'too_long';
  return isEnglish(text) && sentences.every(isFamiliar) ? undefined : 'not_english';
}

/** Whether both are yes. Two unclear answers count as no, since that is too weak to report. */
export function both(first: Answer, second: Answer): Answer {
  if (first === 'no' || second === 'no') return 'no';
  if (first === second) return first === 'yes' ? 'yes' : 'no';
  return 'unclear';
}
