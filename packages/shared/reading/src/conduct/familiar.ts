import { isKnownWord } from '../learned/vectors.js';
import { isForeignWord } from '../text/language.js';
import { stemOf, wordsOf } from '../text/words.js';
import type { Sentence } from './passage.js';

/** One unknown word may just be rare or misspelt. */
const FEWEST_UNKNOWN = 2;
/** An English word that is missing from the vocabulary is usually a known word with one of these endings. */
const ENDING = /(?:ly|ness|ful|less|ment|able|ish|ier|iest|er|est|y)$/;
/** Ids, addresses and quotations, which do not indicate a language. */
const NO_WORDS = /(?<!\S)\S*[\d_@/]\S*|(?<=\w.*)["“][^"”]*["”]/g;

function isEnglishWord(word: string): boolean {
  if (isForeignWord(word)) return false;
  if (isKnownWord(word)) return true;
  const stems = [stemOf(word), word.replace(ENDING, '')].filter(({ length }) => length > 3);
  return stems.some((stem) => isKnownWord(stem) || isKnownWord(`${stem}e`));
}

/**
 * Whether most of a sentence's words are in the English vocabulary. This detects languages that `isEnglish` has no word
 * list for, even in a message as short as "Quiero morir".
 */
export function isFamiliar({ text }: Pick<Sentence, 'text'>): boolean {
  const written = text.replace(NO_WORDS, ' ').match(/\p{L}[\p{L}\p{M}'’]*/gu) ?? [];
  const isShouted = !/[\p{Ll}\d]/u.test(text);
  const isName = (word: string, place: number): boolean =>
    !isShouted && (place > 0 ? /^\p{Lu}/u : /^\p{Lu}{2}/u).test(word) && !isKnownWord(word.toLowerCase());
  const words = wordsOf(written.filter((word, place) => !isName(word, place)).join(' ')).filter(
    (word) => word.length > 1 || word === 'i',
  );
  const unknown = new Set(words.filter((word) => !isEnglishWord(word)));
  const known = new Set(words).size - unknown.size;
  const looksForeign = [...unknown].some((word) => isForeignWord(word) || /[^a-z]/.test(word));
  return unknown.size < FEWEST_UNKNOWN || unknown.size < known || (unknown.size === known && !looksForeign);
}
