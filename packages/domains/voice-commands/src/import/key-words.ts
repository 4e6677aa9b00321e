// The parts of a text that another wording of it would keep.
import { passageOf } from '@rehearse/reading/conduct';
import { stemOf, withDigits } from '@rehearse/reading/text';

const TOKEN = /(?:(?<!\S)-(?=\d))?[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}]|['’.:@_/-](?=[\p{L}\p{N}])|(?<=\d),(?=\d))*/gu;
const LIST_NUMBER = /^[ \t#*]*\d+[.)] /gm;
const NUMBER_WITH_UNIT = /^(-?[\d.,:]+)-?\p{L}+$/u;
/** `contains` matches from the start of a word, so a shorter stem would be found in other words. */
const SHORTEST_STEM = 5;

export function withoutListNumbers(text: string): string {
  return text.replace(LIST_NUMBER, '');
}

function tokensIn(text: string): string[] {
  return withoutListNumbers(text).match(TOKEN) ?? [];
}

/** Numbers in digits, times, dates, codes and e-mail addresses, in order. "5pm" gives 5, since "5 pm" is as good. */
export function figuresIn(text: string): (string | number)[] {
  const figures = tokensIn(text)
    .filter((token) => /[\d@]/.test(token))
    .map((token) => token.replace(NUMBER_WITH_UNIT, '$1'));
  return [...new Set(figures)].map((figure) => (String(Number(figure)) === figure ? Number(figure) : figure));
}

/** The numbers that are spelt as one word, by their value. "One" is left out, as it is seldom a count. */
export function numberWordsIn(text: string): Map<number, string> {
  const words = tokensIn(text.toLowerCase()).filter((word) => word !== 'one' && /^\p{L}+$/u.test(word));
  return new Map(words.flatMap((word) => (/^\d+$/.test(withDigits(word)) ? [[Number(withDigits(word)), word]] : [])));
}

/** Capitalised words inside a sentence, in order. */
export function namesIn(text: string): string[] {
  return [...new Set(text.match(/(?<=[\p{L}\p{N},] \**)\p{Lu}\p{L}+(?![\p{L}\p{N}])/gu))];
}

/**
 * The words that carry the text's subject, names first and then the longest. A long one is cut to its stem. With
 * `source`, only those that it has too.
 */
export function keyWordsIn(text: string, source?: string): string[] {
  const known = source === undefined ? undefined : passageOf(source).topics;
  const names = new Set(namesIn(text).map((name) => name.toLowerCase()));
  const words = [...new Set(tokensIn(text.toLowerCase()).flatMap((token) => token.replace(/['’]s$/, '').split('-')))]
    .filter((word) => /^[\p{L}\p{M}]{3,}$/u.test(word) && withDigits(word) === word)
    .filter((word) => [...passageOf(word).topics].some((topic) => known?.has(topic) ?? true))
    .sort((left, right) => Number(names.has(right)) - Number(names.has(left)) || right.length - left.length);
  return [...new Set(words.map((word) => (names.has(word) ? word : shortened(word))))];
}

function shortened(word: string): string {
  const stem = stemOf(word);
  return stem.length >= SHORTEST_STEM && word.startsWith(stem) ? stem : word;
}
