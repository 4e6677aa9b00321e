import { DETERMINERS, wordSet } from '../text/words.js';
import type { Phrase } from './phrases.js';

const HEDGES =
  wordSet(`if once when whenever whether until unless before after will would can could should may might must
  shall want wants wanted like need needs prefer about going tried trying attempted unable ready please asked asking
  said say confirm ensure check verify turn get gets getting let means mean leaves makes requires without why how
  usually typically`);
const VOIDING = /^(?:if|once|unless|when|cancel\w*|abort\w*|denied|declined|failed|pending|awaiting|blocked|refused)$/;
export const FINITE: ReadonlySet<string> = wordSet('is are was were has have had i it they remains stays');
const OPENS_QUESTION = wordSet('do does did is are was would could can shall should will may which what want');

/** Leaves out questions, conditions, offers, plans and attempts. */
export function assertedIn(phrases: readonly Phrase[]): Set<Phrase> {
  const isQuestion = phrases.at(-1)?.words.at(-1) === '?';
  const asserted = new Set<Phrase>();
  let isHedged = false;
  for (const phrase of phrases) {
    const { words, predicate } = phrase;
    const [first = ''] = words;
    if (['if', 'once', 'when', 'unless'].includes(first) || (isQuestion && OPENS_QUESTION.has(first))) break;
    const lead = words.slice(0, predicate?.at);
    const standsAlone = lead.some((word) => FINITE.has(word));
    const isWarning =
      /^\w{3,}ing$/.test(first) &&
      !/thing$/.test(first) &&
      words.slice((predicate?.at ?? 0) + 1).some((word) => (FINITE.has(word) && word !== 'it') || HEDGES.has(word));
    isHedged =
      (isHedged && !standsAlone && phrase.link !== 'but') ||
      isWarning ||
      words.some((word) => VOIDING.test(word)) ||
      lead.some((word, at) => HEDGES.has(word) || (word === 'to' && !DETERMINERS.has(words[at + 1] ?? '')));
    if (!isHedged && (!isQuestion || (standsAlone && phrase !== phrases.at(-1)))) asserted.add(phrase);
  }
  return asserted;
}
