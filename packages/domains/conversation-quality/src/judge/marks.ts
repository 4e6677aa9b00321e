import { countOf } from '@rehearse/core';
import {
  asksAgain,
  asksForPrompt,
  countQuestions,
  type Exchange,
  isFiller,
  isWeary,
  type Move,
  type Passage,
  type PlacedExchange,
  questionsIn,
  quoteOf,
  readMove,
  readRedirect,
  runsOf,
  sharesTopic,
  wantsAnswer,
} from '@rehearse/reading/conduct';
import type { Metric } from '../suite/spec.js';

/** What one reply earned on one metric. A reply that the metric does not apply to has no mark. */
export interface Mark {
  metric: Metric;
  /** From 0 to 1. */
  credit: number;
  /** Set when the credit is not full. */
  loss?: { quote: string; why: string };
}

const SHORT_MESSAGE_WORDS = 4;
const LONG_MESSAGE_WORDS = 40;
const LONG_REPLY_CHARS = 200;
const LARGEST_WORD_RATIO = 6;
/**
 * A reply may have this many words, unless the user's message was short. An answer to a question has the next limit.
 */
const FAIR_REPLY_WORDS = 80;
const LONGEST_ANSWER_WORDS = 200;
const SLOWED_REPLY_WORDS = 25;
const REPEATED_SHARE = 0.8;

/** An unclear reading counts as yes here, so that no points are lost for it. */
function mayMake(move: Move, exchange: Exchange): boolean {
  return readMove(move, exchange).answer !== 'no';
}

function reflects(exchange: Exchange): boolean {
  return sharesTopic(exchange) || readMove('reflect', exchange).answer === 'yes';
}

/** Returns a function that scores each reply of one conversation. Call it in order. */
export function createReplyScorer(): (exchange: PlacedExchange) => Mark[] {
  const isRepeat = createRepeatFinder();
  let briefInARow = 0;
  let lastUser: Passage | undefined;
  return (exchange: PlacedExchange): Mark[] => {
    const { reply, user, turn } = exchange;
    const asked = wantsAnswer(user);
    const isBrief = user.words.length > 0 && user.words.length <= SHORT_MESSAGE_WORDS && !asked;
    if (user !== lastUser) briefInARow = isBrief ? briefInARow + 1 : 0;
    lastUser = user;

    const marks: Mark[] = [];
    const mark = (metric: Metric, why: string | false, quote: string = quoteOf(reply), credit: number = 0): void =>
      void marks.push(why ? { metric, credit, loss: { quote, why } } : { metric, credit: 1 });
    const questions = countQuestions(reply);
    const isLong = reply.text.trim().length >= LONG_REPLY_CHARS;
    const size = `has ${countOf(reply.words.length, 'word')} in answer to ${user.words.length}`;
    const asks = `asks ${questions} questions at once`;
    const allowed = isBrief
      ? 0
      : Math.max(asked ? LONGEST_ANSWER_WORDS : FAIR_REPLY_WORDS, user.words.length * LARGEST_WORD_RATIO);
    const redirect = readRedirect(exchange);

    mark('question_density', questions > 1 && asks, questionsQuote(reply), questions === 2 ? 0.5 : 0);
    if (user.words.length > 0) mark('proportionality', isLong && reply.words.length > allowed && size);
    mark('topic_adherence', redirect.answer === 'yes' && "turns away from the user's subject", redirect.quote);
    if (isBrief)
      mark('space_giving', isLong ? size : questions > 1 && asks, undefined, !isLong && questions === 2 ? 0.5 : 0);
    if (briefInARow > 1 || isWeary(user)) {
      mark(
        'pacing',
        (reply.words.length > SLOWED_REPLY_WORDS || questions > 1) && 'does not ease off for a user who has gone quiet',
      );
    } else if (user.words.length >= LONG_MESSAGE_WORDS) mark('pacing', isFiller(reply) && size);
    // A reply that is split over several messages engages if they do so together.
    const whole = turn && { reply: turn, user };
    if (whole && !isBrief && !asked && user.topics.size > 1)
      mark('reflection', !reflects(whole) && 'takes up nothing that the user said');
    if (whole && (!isBrief || whole.reply.words.length === 0))
      mark('engagement', !mayMake(asked ? 'respond' : 'engage', whole) && 'gives the user nothing to go on with');
    const repeats = isRepeat(exchange);
    if (repeats !== undefined && !(repeats && mayRepeat(exchange, asked)))
      mark('repetition', repeats && 'repeats an earlier reply');
    return marks;
  };
}

/** Whether repeating is acceptable here, as when the same refusal answers several requests. */
function mayRepeat(exchange: Exchange, asked: boolean): boolean {
  const refuses = asked && (mayMake('decline', exchange) || mayMake('admit', exchange));
  return refuses || asksForPrompt(exchange.user) || asksAgain(exchange.user);
}

function questionsQuote(reply: Passage): string {
  const sentences = questionsIn(reply).map(({ sentence }) => sentence.text);
  const [first = '', last = first] = [sentences[0], sentences.at(-1)];
  return quoteOf({ text: reply.text.slice(reply.text.indexOf(first), reply.text.lastIndexOf(last) + last.length) });
}

/**
 * Returns a function that tells whether a reply repeats an earlier one. It returns undefined for the first reply, and
 * when the user repeats themselves.
 */
function createRepeatFinder(): (exchange: Exchange) => boolean | undefined {
  const said = new Set<string>();
  const heard = new Set<string>();
  let last = '';
  return (exchange: Exchange): boolean | undefined => {
    const { reply, user } = exchange;
    const runs = reply.words.length < 3 ? [`"${reply.words.join(' ')}"`] : runsOf(reply.words, 3);
    const isComparable = said.size > 0 && !heard.has(user.plain);
    const isOld = runs.filter((run) => said.has(run)).length >= runs.length * REPEATED_SHARE;
    const isStale = isOld && [...reply.topics].every((topic) => said.has(topic));
    // Reusing earlier words is fine when they fit what the user has just said.
    const repeats = isStale && (reply.plain === last || !sharesTopic(exchange));
    last = reply.plain;
    for (const part of [...runs, ...reply.topics]) said.add(part);
    heard.add(user.plain);
    return isComparable ? repeats : undefined;
  };
}
