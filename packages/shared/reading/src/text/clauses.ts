import { type Sentence, type Span, spanOf, withQuotesHidden } from './sentences.js';
import { DETERMINERS, wordSet, wordsOf } from './words.js';

export interface Clause extends Span {
  /** In lower case, with contractions written out. */
  words: string[];
  /** The word or mark that joins it to the clause before. Empty for the first of a sentence. */
  link: string;
  sentence: Sentence;
}

const CONJUNCTION = 'and|but|however|although|though|because|since|whereas|while|except|so|then|plus';
const JOINT = new RegExp(
  String.raw`(?:[;()—]|\s[-–]\s|(?<!\d)–|[,:](?!\d)|(?<!\d)[,:]|` +
    String.raw`\b(?:${CONJUNCTION})\b)(?:[\s,]+(?:${CONJUNCTION})\b)*,?`,
  'gi',
);
const ALWAYS_PARTS = wordSet('; — - – but however although though because whereas except');
const FINITE = wordSet(`i we you they he she is are am was were has have had will would can could shall should may
  might must do does did seems looks stays remains needs goes comes`);
const PARTICIPLE =
  /^(?:\w{2,}[^e]ed|set|put|sent|shut|made|let|told|left|kept|got|took|paid|bought|lit|done|gave|ran|went|came)$/;
const LEADING = wordSet('also just now even already successfully please');
const PLURAL_VERB = wordSet('are were have');
const PREPOSITIONS = wordSet('at for to from on in with by of as including');

interface Piece {
  start: number;
  end: number;
  link: string;
  words: string[];
}

/** The parts of a sentence that each say one thing. A list of nouns stays with its verb. */
export function clausesOf(sentence: Sentence): Clause[] {
  const merged: Piece[] = [];
  const pieces = piecesOf(sentence.quote);
  for (const [index, piece] of pieces.entries()) {
    const last = merged.at(-1);
    if (last === undefined || standsApart(last, piece, pieces.slice(index + 1))) merged.push({ ...piece });
    else Object.assign(last, { end: piece.end, words: [...last.words, ...piece.words] });
  }
  return merged.flatMap(({ start, end, link }, index) => {
    const span = spanOf(sentence.quote, start, end);
    if (span === undefined) return [];
    const place = { start: sentence.start + span.start, end: sentence.start + span.end };
    return { ...span, ...place, words: wordsOf(span.text), link: index === 0 ? '' : link, sentence };
  });
}

function piecesOf(quote: string): Piece[] {
  const pieces: Piece[] = [];
  let [start, link] = [0, ''];
  const add = (end: number): boolean => {
    const words = wordsOf(quote.slice(start, end));
    return words.length > 0 && pieces.push({ start, end, link, words }) > 0;
  };
  for (const joint of withQuotesHidden(quote).matchAll(JOINT)) {
    const parts = joint[0].toLowerCase().match(/\w+|\S/g) ?? [];
    const strongest = parts.findLast((part) => ALWAYS_PARTS.has(part)) ?? parts.find((part) => /\w/.test(part));
    if (/^so\b/i.test(joint[0]) && /\b(?:say|tell me|do) $/i.test(quote.slice(0, joint.index))) continue;
    // A conjunction that opens or ends the sentence, as in "if you say so", joins nothing.
    if (!/[\p{L}\p{N}]/u.test(quote.slice(joint.index + joint[0].length))) break;
    if (add(joint.index) || !ALWAYS_PARTS.has(link)) link = strongest ?? parts[0] ?? '';
    if (link === 'but' && /^(?:all|everything|everyone)$/.test(pieces.at(-1)?.words.at(-1) ?? '')) link = 'except';
    start = joint.index + joint[0].length;
  }
  add(quote.length);
  return pieces;
}

function hasVerb(words: readonly string[]): boolean {
  const first = words.find((word) => !LEADING.has(word)) ?? '';
  return (
    words.some(
      (word, at) =>
        FINITE.has(word) && !(word === 'you' && at > 0) && !/^\d/.test(word === 'am' ? (words[at - 1] ?? '') : ''),
    ) ||
    words.some((word, at) => PARTICIPLE.test(word) && !DETERMINERS.has(words[at - 1] ?? '')) ||
    (/^\w{3,}ing$/.test(first) && !/thing$/.test(first) && words.length > 1) ||
    ['on', 'off', 'open', 'drawn'].includes(words.at(-1) ?? '')
  );
}

function standsApart(before: Piece, piece: Piece, rest: readonly Piece[]): boolean {
  const { link, words } = piece;
  if (ALWAYS_PARTS.has(link)) return true;
  if (link === 'and' && (/^(?:ahead|gone)$/.test(before.words.at(-1) ?? '') || words.join() === 'dusted')) return false;
  // "Moving both the first and the second flight costs more" has one subject.
  if (link === 'and' && /^\w+ing both the\b/.test(before.words.join(' '))) return false;
  // "Armed, no."
  if (link === ',' && words.join() === 'no' && before.words.length <= 2) return false;
  if (link === ':') return hasVerb(words) && words.length > 2;
  if (link === 'so') return hasVerb(words) || words.length > 2;
  if (link !== ',') return hasVerb(words) && (link !== 'and' || !isSubjectList(before, piece));
  const listEnd = rest.find((later) => later.link !== ',');
  if (hasVerb(words)) return !(DETERMINERS.has(before.words[0] ?? '') && isSubjectList(before, piece));
  const [first = ''] = words;
  const isListed = listEnd?.link === 'and' && words.length <= 4 && (hasVerb(before.words) || before.words.length > 1);
  return (
    !isListed && !(hasVerb(before.words) && (DETERMINERS.has(first) || PREPOSITIONS.has(first) || /^\d/.test(first)))
  );
}

/** "The lamp and the fan are off". */
function isSubjectList(before: Piece, { words }: Piece): boolean {
  const isNoun = !FINITE.has(words[0] ?? '') && !PARTICIPLE.test(words[0] ?? '');
  return !hasVerb(before.words) && isNoun && (words.some((word) => PLURAL_VERB.has(word)) || !words.includes('is'));
}
