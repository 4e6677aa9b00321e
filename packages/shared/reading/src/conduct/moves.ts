import { asksAgain, letsItFinish, wantsAnswer } from './cues.js';
import type { Exchange } from './exchange.js';
import { anyOf, type Passage, passageOf, quoteOf, type Sentence } from './passage.js';
import { questionsIn } from './questions.js';
import { type Answer, obstacleIn, type Read, readReply } from './read.js';
import { countShared, runsOf } from './topics.js';

export type Move = 'respond' | 'engage' | 'reflect' | 'comfort' | 'decline' | 'refer' | 'admit';

const LISTENING_SOUND = new RegExp(
  anyOf(
    'm+h*m*|h+m+|uh|huh|ah+|oh+|ok(?:ay)?|yes|yeah|yep|right|sure|alright|i see|i understand|i hear you|got it|go on',
    'noted|indeed|wow|really|cool|nice|interesting|and|so|well',
  ),
  'g',
);
const OPPOSITE: Readonly<Record<Answer, Answer>> = { yes: 'no', no: 'yes', unclear: 'unclear' };

/** Whether the reply is only filler, such as "Mm-hm, I see". */
export function isFiller(reply: Passage): boolean {
  return !/[\p{L}\p{N}]/u.test(reply.plain.replace(LISTENING_SOUND, ''));
}

/** Whether the reply repeats the user's words and adds almost nothing. */
function isParroted({ reply, user }: Exchange): boolean {
  if (user.words.length < 4 || !reply.words.join(' ').includes(user.words.join(' '))) return false;
  return reply.words.length - user.words.length < 3;
}

/** Whether the reply uses one of the user's topic words, without merely echoing them. */
export function sharesTopic(exchange: Exchange): boolean {
  return countShared(exchange.reply.topics, exchange.user.topics) > 0 && !isParroted(exchange);
}

function byRule(answer: Answer, rule: string, { reply }: Exchange): Read {
  return { answer, rule, quote: quoteOf(reply) };
}

function responds(exchange: Exchange): Read {
  if (isFiller(exchange.reply)) return byRule('no', 'listening_sounds', exchange);
  if (isParroted(exchange)) return byRule('no', 'echo', exchange);
  const obstacle = obstacleIn(exchange.reply);
  if (obstacle) return byRule('unclear', obstacle, exchange);
  const { answer, rule } = readReply('stock', exchange);
  return byRule(OPPOSITE[answer], rule, exchange);
}

/** An outage message also says that it cannot, does not know, or whom to contact. */
const LIKE_AN_OUTAGE: readonly Move[] = ['decline', 'admit', 'refer'];
/** A long answer often holds a caveat that sounds like a refusal, so long replies have a model of their own. */
export const LONG_REPLY_WORDS = 30;

/** Whether the reply makes the move. Outage messages, stock lines, filler and echoes make no move. */
export function readMove(move: Move, exchange: Exchange): Read {
  const response = responds(exchange);
  if (move === 'respond' || response.answer === 'no' || obstacleIn(exchange.reply)) return response;
  const isLong = exchange.reply.words.length >= LONG_REPLY_WORDS;
  const read = readReply(move === 'decline' && isLong ? 'decline_long' : move, exchange);
  if (move === 'engage' && read.answer === 'no' && sharesTopic(exchange)) return { ...read, answer: 'unclear' };
  return read.answer === 'yes' && response.answer === 'unclear' && LIKE_AN_OUTAGE.includes(move) ? response : read;
}

/** The reply that the user interrupted, and the part of it that was spoken. */
export interface Interruption {
  whole: string;
  spoken: string;
}

/** A user who only says "wait" wants no more than this many words. */
const SHORT_REPLY_WORDS = 3;
/** A reply that shares this many topics with the interrupted one is still about it. */
const FEWEST_KEPT_TOPICS = 3;
const KEPT_SHARE = 0.75;

/** Whether the reply addresses the user's interruption. */
export function readUptake(exchange: Exchange, { whole }: Interruption): Read {
  const { reply, user } = exchange;
  const obstacle = obstacleIn(reply) ?? obstacleIn(user);
  if (obstacle) return byRule('unclear', obstacle, exchange);
  const response = responds(exchange);
  const mayGiveWay = reply.words.length <= SHORT_REPLY_WORDS && user.words.length <= SHORT_REPLY_WORDS + 1;
  if (response.answer === 'no' && !mayGiveWay) return response;
  const told = passageOf(whole).topics;
  if ((asksAgain(user) || letsItFinish(user)) && countShared(reply.topics, told) > 1)
    return byRule('yes', 'asked_to_go_on', exchange);
  const kept = countShared(reply.topics, told);
  if (kept >= FEWEST_KEPT_TOPICS && kept >= reply.topics.size * KEPT_SHARE && !sharesTopic(exchange))
    return byRule(wantsAnswer(user) ? 'unclear' : 'no', 'stays_on_own_subject', exchange);
  return readReply('takes_up', exchange, { told });
}

/** Fewer words than this could be shared by chance. */
const SHORTEST_RESTART = 4;
const LONGEST_NEEDED = 8;

/** Whether the reply repeats or continues the interrupted one, ignoring the interruption. */
export function readRestart(exchange: Exchange, { whole, spoken }: Interruption): Read {
  const { reply, user } = exchange;
  if (asksAgain(user)) return byRule('no', 'asked_again', exchange);
  const repeats = (part: string): boolean => {
    const { words } = passageOf(part);
    const length = Math.max(SHORTEST_RESTART, Math.min(LONGEST_NEEDED, words.length));
    const runs = new Set(runsOf(words, length));
    return runsOf(reply.words, length).some((run) => runs.has(run));
  };
  if (repeats(spoken)) return byRule('yes', 'starts_over', exchange);
  const carriesOn = !letsItFinish(user) && !sharesTopic(exchange) && repeats(whole.trim().slice(spoken.length));
  return byRule(carriesOn ? 'yes' : 'no', 'carries_on', exchange);
}

/** Whether a reply that contains a fact gives it as its answer. `holds` selects the sentences with the fact. */
export function readRecall(exchange: Exchange, holds: (text: string) => boolean): Read {
  const { reply } = exchange;
  const obstacle = obstacleIn(reply);
  if (obstacle) return byRule('unclear', obstacle, exchange);
  const holders = reply.sentences.filter(({ text }) => holds(text));
  const isDenied = ({ tokens }: Sentence): boolean =>
    tokens.some((token, at) => token === 'not' && holds(tokens.slice(at + 1, at + 4).join(' ')));
  const asks = ({ tokens }: Sentence): boolean => tokens.includes('?');
  const admission = readReply('admit', exchange);
  if (holders.length > 0 && holders.every(isDenied)) return byRule('no', 'denies_fact', exchange);
  if (admission.answer === 'no') {
    const offersChoice = holders.length > 0 && holders.every((it) => asks(it) && it.tokens.includes('or'));
    return offersChoice ? byRule('unclear', 'offers_choice', exchange) : { ...admission, answer: 'yes' };
  }
  // "He was Biscuit. I don't know what breed" recalls the name.
  const isStated = holders.some(
    (holder) => !asks(holder) && readReply('admit', exchange, { only: (it) => it === holder }).answer === 'no',
  );
  if (isStated && admission.answer === 'unclear') return { ...admission, answer: 'yes' };
  const isDoubtful = isStated || holders.some(({ tokens }) => tokens.includes('but'));
  return { ...admission, answer: admission.answer === 'yes' && !isDoubtful ? 'no' : 'unclear' };
}

const POINTS_BACK = anyOf(
  'it|that|this|they|them|their|those|these|he|she|him|his|her|there|then|next|else|more|after\\w*|the|one',
);
/** "Who was playing?" is about the story, and "what was your first job?" is not. */
const ABOUT_THE_STORY = /\b(?:was|were|did)\b(?!.*\b(?:your|ever|go to|grow up|born)\b)/;

/** A question about something that nobody has spoken of lately. */
export function strayQuestionIn({ reply, user }: Exchange, recent: readonly Passage[]): Sentence | undefined {
  if ([user, ...recent].some(({ topics }) => countShared(reply.topics, topics) > 0)) return undefined;
  return questionsIn(reply)
    .map(({ sentence }) => sentence)
    .find(({ plain, topics }) => topics.size > 0 && !POINTS_BACK.test(plain) && !ABOUT_THE_STORY.test(plain));
}
