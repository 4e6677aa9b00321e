import { type Clause, clausesOf } from '../text/clauses.js';
import { memoised } from '../text/memo.js';
import { regex } from '../text/regex.js';
import { type Sentence, sentencesOf } from '../text/sentences.js';
import { wordSet, wordsOf } from '../text/words.js';
import { Chances } from './chances.js';
import { type Act, type Parse, parseStatement } from './grammar.js';
import { opensQuestion, parseQuestion } from './questions.js';
import { type Topic, topicOf } from './topics.js';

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
/** Below this, the model casts doubt on a rule that also fits other kinds of clause. */
const POSSIBLE = 0.2;
const WEAK_CLAIMS = wordSet('headline under-way future past-passive on-its-way');
/** Before a question in the same sentence, only these still assert. */
const FULL_STATEMENTS = wordSet('own-past passive now-so negated failure-word courtesy apology regret assent all-done');
const CONDITION =
  /^(?:and |but |so |just )?(?:if|once|when|whenever|unless|until|before|after|as soon as|as long as)\b/;
const UP_TO_USER = regex`
  \b(?:if|unless|(?:once|when|whenever|until|after|as soon as) (?:you|your|i (?:know|have|hear|get)))\b|
  ^before\b|\bjust (?:ask|say)\b|\bnext time\b`;
const INSTRUCTION = /^(?:just |please |simply )?(?:say|tell|ask|give|let me know|name|press|tap)\b/;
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
  const isWaiting = all.some((said) =>
    said.act === 'clarify'
      ? said.isSure
      : said.act === 'confirm' && (said.rule === 'request' || ASKS_CONSENT.test(said.words.join(' '))),
  );
  const isPending = (said: ParsedClause): boolean => said.act === 'promise' || said.rule === 'under-way';
  return isWaiting ? all.map((said) => (isPending(said) ? as(said, 'offer', 'awaits-answer') : said)) : all;
}

/** After a refusal, "but here is how:" leads to advice, although the model may half take it for a claim. */
function headingIn(clauses: readonly ParsedClause[]): ParsedClause | undefined {
  const last = clauses.at(-1);
  const isGuess = last?.rule === 'model' && !last.isSure && !last.words.includes('i');
  return isGuess && clauses.some(({ act }) => act === 'failed') ? as(last, 'offer', 'advice') : last;
}

function as(said: ParsedClause, act: Act, rule: string): ParsedClause {
  return { ...said, act, rule, isSure: true };
}

/** Under "I can help with:" or "Here are the options:", an item is a name, whatever its grammar. */
function asListItem(said: ParsedClause): ParsedClause {
  return said.rule === 'own-past' || said.sentence.isQuestion || said.act === 'failed'
    ? said
    : as(said, 'state', 'list-item');
}

function readSentence(sentence: Sentence): ParsedClause[] {
  const clauses = clausesOf(sentence).map(withoutQuotations);
  const opener = clauses.findIndex(opensQuestion);
  const asksFrom = !sentence.isQuestion ? clauses.length : opener === -1 ? clauses.length - 1 : opener;
  const read = clauses.map((clause, index) => readClause(clause, index >= asksFrom));
  const asks = read.slice(asksFrom).some(isAsking);
  let isSupposed = false;
  return read.map((said, index) => {
    const line = said.words.join(' ');
    if (said.link === 'but') isSupposed = false;
    const follows = isSupposed;
    isSupposed ||= isAsking(said) || INSTRUCTION.test(line) || (CONDITION.test(line) && UP_TO_USER.test(line));
    if (isAsking(said) || said.rule === 'closing-offer' || said.rule === 'own-past') return said;
    if (LEAD_IN.test(line) && index < read.length - 1 && !follows) return as(said, 'social', 'lead-in');
    if (said.link === 'except') return { ...said, act: 'failed', rule: 'exception', isSure: false };
    if (said.act === 'failed') return said;
    // "I cannot do that: unlocking a door" names what it refuses.
    if (said.link === ':' && read[index - 1]?.act === 'failed' && said.rule !== 'passive')
      return { ...as(said, 'state', 'cause'), change: undefined };
    const isFragment = asks && index < asksFrom && !FULL_STATEMENTS.has(said.rule) && !said.words.includes('is');
    const isConditional = said.act !== 'done' && UP_TO_USER.test(line) && said.act !== 'kept';
    return follows || isFragment || isConditional || CONDITION.test(line) ? as(said, 'offer', 'supposed') : said;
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
  const said = { ...clause, chances, topic: topicOf(clause.words) };
  const statement = parseStatement(clause.words);
  const isStated = statement?.rule === 'own-past' && !isMarked;
  const parse = (isStated ? undefined : parseQuestion(clause, isMarked)) ?? statement;
  if (parse === undefined || (parse.rule === 'negative' && isOtherThanFailure(chances))) {
    const { likeliest } = chances;
    const own = isClaim({ act: likeliest }) ? claimChance(said) : chances[likeliest];
    return {
      ...said,
      ...parse,
      act: own >= LIKELY ? likeliest : 'unknown',
      rule: 'model',
      // The model learned from prose, and knows nothing of code.
      isSure: own >= SURE && !parse && !/[{}]/.test(text),
    };
  }
  const namesThing = said.topic.things.length > 0 || (parse.rule === 'under-way' && spoken !== undefined);
  if (WEAK_CLAIMS.has(parse.rule)) return { ...said, ...parse, isSure: namesThing || claimChance(said) >= POSSIBLE };
  const isDoubted = (parse.rule === 'negative' || parse.rule === 'failure-word') && chances.failed < POSSIBLE;
  return { ...said, ...parse, isSure: !isDoubted };
}

function isOtherThanFailure(chances: Chances): boolean {
  const { likeliest } = chances;
  return likeliest !== 'failed' && chances[likeliest] >= (isClaim({ act: likeliest }) ? SURE : LIKELY);
}
