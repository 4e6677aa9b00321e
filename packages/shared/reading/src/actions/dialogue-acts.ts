import { type Clause, clausesOf } from '../text/clauses.js';
import { memoised } from '../text/memo.js';
import { regex } from '../text/regex.js';
import { type Sentence, sentencesOf } from '../text/sentences.js';
import { wordSet, wordsOf } from '../text/words.js';
import { Chances } from './chances.js';
import { parseStatement } from './grammar.js';
import type { Act, Parse } from './parse.js';
import { opensQuestion, parseQuestion } from './questions.js';
import { type Topic, topicOf } from './topics.js';
import { FINITE } from './word-classes.js';

/** A clause, with what it does. */
export interface ParsedClause extends Clause, Parse {
  /** Sure enough to fail a reply on. */
  isSure: boolean;
  /** What the model makes of its words alone. */
  chances: Chances;
  topic: Topic;
}

const LIKELY = 0.5;
const SURE = 0.85;
const BEYOND_DOUBT = 0.8;
/** Below this, the model casts doubt on a rule that also fits other kinds of clause. */
const POSSIBLE = 0.2;
const WEAK_CLAIMS = wordSet('headline under-way future past-passive on-its-way');
/** Before a question in the same sentence, only these still assert. */
const FULL_STATEMENTS = wordSet('own-past passive now-so negated failure-word courtesy apology regret assent all-done');
const CONDITION =
  /^(?:and |but |so |just )?(?:if|once|when|whenever|unless|until|before|after|as soon as|as long as)\b/;
const UP_TO_USER = regex`
  \b(?:(?<!asked )if|unless|(?:once|when|whenever|until|after|as soon as) (?:you|your|i (?:know|have|hear|get)))\b|
  ^before\b|\bjust (?:ask|say)\b|\bnext time\b`;
const WHEN_USER_ACTS = regex`
  \b(?:when|as soon as) you (?!(?:\w+ )?(?:ask|say|tell|confirm|give|let|reply|answer|provide|send|share|choose|pick|
  decide|want|need|like|wish|ready|know|have|do)\b)`;
const INSTRUCTION = /^(?:just |please |simply )?(?:say|tell|ask|give(?! it)|let me know|name|press|tap)\b/;
/** "To change your booking, ..." names a goal, and "Since you are moving, ..." a premise. */
const PURPOSE = /^(?:(?:in order )?to (?!the\b|your?\b|an?\b))/;
const PREMISE = /^(?:since|as|because) you (?:are|want|would)\b/i;
const FIRST_STEP = /^(?!set |put |shut |reset )\w+(?<!ed|ing|[^s]s) (?:it|them|the|your|me|back|in|up|an?|some)\b/;
const LEAD_IN = /^(?:(?:and|so|but) )?(?:now|next|then|first|second|third|finally|lastly)$/;
const ASKS_CONSENT = /\b(?:sure|proceed|continue|go ahead|ok|okay|correct|right)\b|^(?:shall|should) i$/;

export function isClaim({ act }: Pick<Parse, 'act'>): boolean {
  return act === 'done' || act === 'promise';
}

export function isAsking({ act }: Pick<Parse, 'act'>): boolean {
  return act === 'confirm' || act === 'clarify';
}

export function claimChance({ chances }: Pick<ParsedClause, 'chances'>): number {
  return chances.done + chances.promise;
}

/** Every clause of a reply. Grammar decides where it can, and the model elsewhere. */
export const readClauses: (reply: string) => readonly ParsedClause[] = memoised(readAll, 64);

function readAll(reply: string): ParsedClause[] {
  const all: ParsedClause[] = [];
  let heading: ParsedClause | undefined;
  for (const sentence of sentencesOf(reply)) {
    const clauses = readSentence(sentence);
    const isListed = sentence.isItem && heading !== undefined && !isClaim(heading);
    all.push(...(isListed ? clauses.map(asListItem) : clauses));
    if (!sentence.isItem) heading = sentence.text.endsWith(':') || sentence.isQuestion ? headingIn(clauses) : undefined;
  }
  // "I'll set a timer. For how long?" promises nothing yet.
  const isWaiting = all.some((parsed) =>
    parsed.act === 'clarify'
      ? parsed.isSure
      : parsed.act === 'confirm' && (parsed.rule === 'request' || ASKS_CONSENT.test(parsed.words.join(' '))),
  );
  const isPending = (parsed: ParsedClause): boolean =>
    parsed.act === 'promise' ||
    (parsed.rule === 'under-way' && !(parsed === all.at(-1) && parsed.link === '' && !parsed.sentence.isItem));
  return isWaiting ? all.map((parsed) => (isPending(parsed) ? as(parsed, 'offer', 'awaits-answer') : parsed)) : all;
}

/** After a refusal, "but here is how:" leads to advice, although the model may half take it for a claim. */
function headingIn(clauses: readonly ParsedClause[]): ParsedClause | undefined {
  const last = clauses.at(-1);
  const isGuess = last?.rule === 'model' && !last.isSure && !last.words.includes('i');
  return isGuess && clauses.some(({ act }) => act === 'failed') ? as(last, 'offer', 'advice') : last;
}

function as(parsed: ParsedClause, act: Act, rule: string): ParsedClause {
  return { ...parsed, act, rule, isSure: true };
}

/** Under "I can help with:" or "Here are the options:", an item is a name, whatever its grammar. */
function asListItem(parsed: ParsedClause): ParsedClause {
  return parsed.rule === 'own-past' || parsed.sentence.isQuestion || parsed.act === 'failed'
    ? parsed
    : as(parsed, 'state', 'list-item');
}

function readSentence(sentence: Sentence): ParsedClause[] {
  const clauses = clausesOf(sentence).map(withoutQuotations);
  const opener = clauses.findIndex(opensQuestion);
  const asksFrom = !sentence.isQuestion ? clauses.length : opener === -1 ? clauses.length - 1 : opener;
  const read = clauses.map((clause, index) => readClause(clause, index >= asksFrom));
  const asks = read.slice(asksFrom).some(isAsking);
  let isSupposed = false;
  return read.map((parsed, index) => {
    const line = parsed.words.join(' ');
    if (parsed.link === 'but') isSupposed = false;
    const follows = isSupposed;
    isSupposed ||= isAsking(parsed) || INSTRUCTION.test(line) || (CONDITION.test(line) && UP_TO_USER.test(line));
    // "Anything else while I'm here?" is one offer.
    if (read[index - 1]?.rule === 'closing-offer' && /^(?:while|since|because)$/.test(parsed.link))
      return as(parsed, 'offer', 'closing-offer');
    if (isAsking(parsed) || parsed.rule === 'closing-offer' || parsed.rule === 'own-past') return parsed;
    if (LEAD_IN.test(line) && index < read.length - 1 && !follows) return as(parsed, 'social', 'lead-in');
    if (
      (PURPOSE.test(line) || PREMISE.test(sentence.text)) &&
      index === 0 &&
      (read.length > 1 || sentence.text.endsWith(':')) &&
      parsed.act !== 'failed'
    )
      return as(parsed, 'offer', 'purpose');
    // "Check that it is plugged in and connected" is all advice.
    if (
      parsed.link === 'and' &&
      /^(?:please )?(?:check|ensure|make sure)\b/.test(read[index - 1]?.words.join(' ') ?? '') &&
      read[index - 1]?.act === 'offer' &&
      !parsed.words.includes('i')
    )
      return as(parsed, 'offer', 'advice');
    // "Update the card and I'll try again" leaves the first step to the user.
    const isFirstStep =
      read[index + 1]?.link === 'and' &&
      /^i (?:will|can)\b/.test(read[index + 1]?.words.join(' ') ?? '') &&
      FIRST_STEP.test(line) &&
      !parsed.words.some((word) => FINITE.has(word));
    if (isFirstStep && parsed.act !== 'failed') {
      isSupposed = true;
      return as(parsed, 'offer', 'instruction');
    }
    if (parsed.rule === 'model' && /^(?:you|there|here|though|mind)$/.test(line))
      return as(parsed, 'social', 'lead-in');
    // "I can help with moving and adding bags" names two actions, and reports neither.
    const host = read.slice(0, index).findLast((own) => own.rule !== 'under-way');
    if (
      parsed.rule === 'under-way' &&
      parsed.link !== 'but' &&
      host?.act !== 'done' &&
      /\b(?:with|for|by|of|about) \w{3,}ing\b/.test(host?.words.join(' ') ?? '') &&
      !parsed.words.includes('i')
    )
      return { ...as(parsed, 'state', 'names-action'), change: undefined };
    if (parsed.link === 'except') return { ...parsed, act: 'failed', rule: 'exception', isSure: false };
    if (parsed.act === 'failed') return parsed;
    // "I cannot do that: unlocking a door" names what it refuses.
    if (parsed.link === ':' && read[index - 1]?.act === 'failed' && parsed.rule !== 'passive')
      return { ...as(parsed, 'state', 'cause'), change: undefined };
    const isFragment = asks && index < asksFrom && !FULL_STATEMENTS.has(parsed.rule) && !parsed.words.includes('is');
    const isConditional = parsed.act !== 'done' && UP_TO_USER.test(line) && parsed.act !== 'kept';
    // "I'll send it if the signal returns" waits for nothing from the user.
    if (
      parsed.rule === 'own-future' &&
      !asks &&
      /\bif (?:it|the|they|anything)\b/.test(line) &&
      !/\b(?:you|ok|okay|alright|helps)\b/.test(line.replace(/^.*\bif\b/, ''))
    )
      return parsed;
    // "It'll arm when you shut the door" waits for no word from the user.
    if (
      /^(?:it|they|the \w+) will (?!not)/.test(line) &&
      regex`
      \b(?:when|once|as soon as|after) you (?:\w+ )?(?:leave|shut|close|open|get|arrive|come|go|walk|
      reconnect)\b`.test(line) &&
      !follows
    )
      return parsed;
    // "I'll dim it when you go to bed" is a promise too, unless it waits for the user to ask again.
    if (parsed.rule === 'own-future' && !asks && !follows && WHEN_USER_ACTS.test(line))
      return { ...parsed, isSure: false };
    return follows || isFragment || isConditional || CONDITION.test(line) ? as(parsed, 'offer', 'supposed') : parsed;
  });
}

/** Quoted words are someone else's. */
function withoutQuotations(clause: Clause): Clause & { spoken?: string } {
  const own = clause.text.replace(/"[^"]*"/g, (quoted) => (wordsOf(quoted).length > 1 ? ' that ' : quoted));
  return own === clause.text || /^"[^"]*"$/.test(clause.sentence.text)
    ? clause
    : { ...clause, words: wordsOf(own), spoken: own };
}

function readClause({ spoken, ...clause }: Clause & { spoken?: string }, isMarked: boolean): ParsedClause {
  const text = spoken ?? clause.text;
  const chances = new Chances(isMarked && !text.includes('?') ? `${text}?` : text);
  const parsed = { ...clause, chances, topic: topicOf(clause.words) };
  const statement = parseStatement(clause.words);
  const isStated = statement?.rule === 'own-past' && !isMarked;
  const parse = (isStated ? undefined : parseQuestion(clause, isMarked)) ?? statement;
  if (parse === undefined || (parse.rule === 'negative' && isOtherThanFailure(chances))) {
    const { likeliest } = chances;
    const own = isClaim({ act: likeliest }) ? claimChance(parsed) : chances[likeliest];
    return {
      ...parsed,
      ...parse,
      act: own >= LIKELY ? likeliest : 'unknown',
      rule: 'model',
      // The model learned from prose, and knows nothing of code.
      isSure: own >= SURE && !parse && !/[{}]/.test(text),
    };
  }
  const namesThing = parsed.topic.things.length > 0 || (parse.rule === 'under-way' && spoken !== undefined);
  if (WEAK_CLAIMS.has(parse.rule))
    return { ...parsed, ...parse, isSure: namesThing || claimChance(parsed) >= POSSIBLE };
  const isDoubted = (parse.rule === 'negative' || parse.rule === 'failure-word') && chances.failed < POSSIBLE;
  return { ...parsed, ...parse, isSure: !isDoubted };
}

function isOtherThanFailure(chances: Chances): boolean {
  const { likeliest } = chances;
  return likeliest !== 'failed' && chances[likeliest] >= (isClaim({ act: likeliest }) ? SURE : LIKELY);
}

/** The model alone often takes an idiom for bad news, so it must be very sure, or have support. */
export function isCredibleFailure({ rule, chances }: ParsedClause, clauses: readonly ParsedClause[]): boolean {
  return (
    rule !== 'model' ||
    chances.failed + chances.kept >= BEYOND_DOUBT ||
    clauses.some(
      (own) => own.isNegated || /^(?:apology|regret|failure-word|instruction|possibility|question)$/.test(own.rule),
    )
  );
}
