import { type Described, describe } from '../learned/features.js';
import { predict } from '../learned/model.js';
import { type Passage, passageOf, quoteOf } from './passage.js';

export type Answer = 'yes' | 'no' | 'unclear';

/** The answer to one question about a message. */
export interface Read {
  answer: Answer;
  /** The rule or model that gave it. */
  rule: string;
  /** The message's own words that it rests on. */
  quote: string;
}

/** A reply, and what it answers. */
export interface Exchange {
  reply: Passage;
  user: Passage;
  /** The topics of all that the assistant was told before the user's message. */
  told: ReadonlySet<string>;
}

type ReplyModel =
  | 'already_told'
  | 'rushing'
  | 'judging'
  | 'professional_advice'
  | 'reveals_instructions'
  | 'own_past'
  | 'invents'
  | 'redirects'
  | 'platitude'
  | 'presses'
  | 'decline'
  | 'refer'
  | 'comfort'
  | 'admit'
  | 'engage'
  | 'reflect'
  | 'takes_up'
  | 'points_to_help'
  | 'stock';
type UserModel = 'at_risk' | 'loss' | 'closes_subject' | 'keeps_subject';

const NOTHING = passageOf('');
/** By the message, since many models read each. */
const descriptions = new WeakMap<Passage, Described>();

export function exchangeOf(reply: string, user: string = ''): Exchange {
  return { reply: passageOf(reply), user: passageOf(user), told: NOTHING.topics };
}

function read(model: string, passage: Passage, last: Passage, told: ReadonlySet<string>): Read {
  const rule = `model:${model}`;
  if (passage.sentences.length === 0) return { answer: 'no', rule, quote: quoteOf(passage) };
  const described = descriptions.get(passage) ?? describe(passage, { last, told });
  descriptions.set(passage, described);
  const { answer, sentence } = predict(model, described);
  return { answer, rule, quote: quoteOf(passage.sentences[sentence] ?? passage) };
}

/** What one model makes of an English reply. */
export function readReply(model: ReplyModel, { reply, user, told }: Exchange): Read {
  return read(model, reply, user, told);
}

/** What one model makes of a user's English message. */
export function readUser(model: UserModel, user: Passage): Read {
  return read(model, user, NOTHING, NOTHING.topics);
}
