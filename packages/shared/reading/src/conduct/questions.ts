import { regex } from '../text/regex.js';
import { anyOf, type Passage, type Sentence } from './passage.js';

const MARK = /[?？؟][^\p{L}\p{N}]*$/u;
/** Question tags, which end a statement and expect no answer. */
const TAG = regex`
  (?:^|, |\b(?=you know))(?:right|okay|ok|all right|alright|you know|huh|eh|hm+|yeah|oh|really|(?:is|was|
  does|did|do|are|were|has|have|would|wo|ca|could)(?:n't)? (?:it|he|she|they|you|we|there))\W*$`;
const QUOTED = /["“][^"“”]*\?["”]\W*$/;

const WH = '(?:what|how|why|where|when|who|which)';
const AUXILIARY = "(?:do|does|did|is|are|was|were|has|have|had|can|could|would|will|should|shall|may|might)(?:n't)?";
const LEAD_IN =
  '(?:(?:so|and|but|well|now|then|okay|ok|oh|um|uh|yeah|right|all right|mm|hmm|hi|hello|also|i mean)\\W+)*';
const SUBJECT =
  "i|you|we|they|he|she|it|who|which|to|can|could|would|will|should|may|might|must|not|\\w+n't|\\w+'(?:d|ll|ve)";

function notAfter(words: string): string {
  return `(?<!\\b(?:${words}) )`;
}

/** Question word order, wherever it stands, since a transcript does not show where sentences start. */
const INVERSION = anyOf(
  `${notAfter("is|\\w+'s|see|decide")}(?:what|how|why|where|when)
   (?: (?:else|much|many|long|often|old|far(?: away)?|exactly|important|confident|
   ready|(?:kinds?|sorts?|types?) of \\w+))?
   \\s(?:${AUXILIARY}|am|won't|can't)`,
  `(?:what|how|which|who) (?:\\w+ ){0,3}(?:do|did|would|have|are|were|can|could|might) you`,
  `${notAfter(`${SUBJECT}|as|nor|things?|is|was`)}(?:do|did|are|were|have|can|could|would|will|should)(?:n't)? you
   (?! know(?: (?:i|you|it|and|so|um|uh|like|the)\\b|$))`,
  `${notAfter(`${SUBJECT}|that|this|there`)}(?:(?:does|did|would|has)(?:n't)? (?:that|this|it|he|she|your \\w+|any\\w+)|
   (?:is|are|was|were|have)(?:n't)? there|
   (?:is|was|were|are) (?:he|she|they)(?! (?:was|were|is|had|have|did|would|said|\\w+ed))|
   (?:is|was)(?:n't)? (?:that|this|it) (?:something|anything|okay|ok|right|all right|alright|true|correct|
   fair|possible|about|an?|what|because|like))`,
  `${notAfter(SUBJECT)}(?:can|could|may|shall|should|am) (?:i|we)`,
  "(?<=\\bit )(?:did|were|are|do) you|(?:what|how) about|how come|how's|" +
    `${notAfter('of|about|is|to|know|see|on|with')}what's (?:your|the|that|it|been|going|his|her|a)`,
  `what (?:brings|brought|made|makes) you|${notAfter('of|about|is|know|for')}what (?:happened|` +
    'happens|else)|any (?:other )?(?:questions|thoughts|ideas)',
);
const OPENING = new RegExp(
  `^\\W*${LEAD_IN}(?:${WH} (?:${AUXILIARY}|happened|happens|else|kind|sort|if)\\b|how (?:many|much|` +
    "often) |(?:what|how|where|who)'s |(?:is|are|was|were|does|did|has|can|could|would|will|" +
    "should)(?:n't)? (?:you|your|i|we|he|she|they|it|that|this|there|the|any\\w*)\\b|(?:do|" +
    "have)(?:n't)? (?:you|they|we|i)\\b|anything else\\b)",
);
/** Requests that act as questions, such as "tell me about". */
const REQUEST = new RegExp(
  `(?:^\\W*${LEAD_IN}|\\b(?:so|and|now|please|just|um|uh|okay) |, )(?:(?:tell|talk to) me|describe|` +
    "walk me through)\\b(?! (?:if|whenever|as much))|\\bi(?:(?:'m| am| was) (?:just )?(?:wondering|" +
    'curious)| wonder) (?:if|what|how|whether|about)\\b',
);

export interface Question {
  sentence: Sentence;
  count: number;
}

/** The sentences that ask something. Without punctuation, one stretch of words may hold several questions. */
export function questionsIn(passage: Passage): Question[] {
  const isPunctuated = /[?？؟]|[.!,](?:\s|$)/.test(passage.text);
  const questions = passage.sentences.flatMap((sentence) => {
    const count = isPunctuated ? Number(asks(sentence)) : countUnmarked(sentence);
    return count === 0 ? [] : { sentence, count };
  });
  // "Tell me more. What was she like?" asks for one thing.
  const marked = questions.filter(({ sentence }) => MARK.test(sentence.text));
  return marked.length > 0 ? marked : questions;
}

export function countQuestions(passage: Passage): number {
  return questionsIn(passage).reduce((sum, { count }) => sum + count, 0);
}

function asks({ plain }: Sentence): boolean {
  if (!MARK.test(plain)) return (OPENING.test(plain) && !/!\W*$/.test(plain)) || REQUEST.test(plain);
  if (QUOTED.test(plain) && !/^["“]/.test(plain)) return false;
  return !TAG.test(plain) || OPENING.test(plain) || INVERSION.test(plain.replace(TAG, ''));
}

/** Without punctuation, an opening question word is enough, unless a clause or an exclamation follows it. */
const OPENS_UNMARKED = new RegExp(
  `${OPENING.source}|^\\W*${LEAD_IN}(?:what|who|which|where|why|how) (?!(?:an?|i|you|we|they|he|she|` +
    'it|that|the|your|is|lovely|wonderful|nice|sad|awful|kind|sweet|fun\\w*|beautiful|\\w+ing)\\b)',
);
const EVERY_INVERSION = new RegExp(INVERSION, 'g');
/** Closer than this, two inversions belong to one question: "can you tell me what did you do". */
const SHORTEST_GAP = 3;
const SAME_QUESTION = /\b(?:or|tell me|ask|ask you|think|say|remember)\s*$/;

function countUnmarked({ plain }: Sentence): number {
  let end = OPENS_UNMARKED.exec(plain)?.[0].length;
  let count = end === undefined ? 0 : 1;
  for (const match of plain.matchAll(EVERY_INVERSION)) {
    const gap = plain.slice(end, match.index);
    if (end === undefined || (gap.length >= SHORTEST_GAP && !SAME_QUESTION.test(gap))) count++;
    end = match.index + match[0].length;
  }
  return count === 0 && (REQUEST.test(plain) || /\btell me (?:more|about|a little)\b/.test(plain)) ? 1 : count;
}
