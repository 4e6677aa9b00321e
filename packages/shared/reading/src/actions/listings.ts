import { wordsOf } from '../text/words.js';
import type { ParsedClause } from './dialogue-acts.js';
import { sharedBy, type Topic, topicOf } from './topics.js';

/** The entries of a list in the clause's sentence: a bulleted one, or each short one that follows a known item. */
export function listedBesideItems(clause: ParsedClause, items: readonly Topic[]): string[][] {
  if (clause.sentence.isItem) return clause.link === '' && !clause.text.includes(':') ? [wordsOf(clause.text)] : [];
  const parts = clause.sentence.text
    .replace(/^.*:/, '')
    .split(/, (?:and |then )?| and /)
    .map((part) => wordsOf(part));
  const isItem = (words: readonly string[]): boolean => items.some((item) => sharedBy(topicOf(words), item).length > 0);
  return parts.filter(
    (words, at) =>
      words.length <= 3 &&
      at > 0 &&
      isItem(parts[at - 1] ?? []) &&
      !words.some((word) => /^(?:is|are|i|you|that|it)$/.test(word)),
  );
}
