import { mentions, type Rules } from '@rehearse/matchers';
import { figuresIn, keyWordsIn, numberWordsIn } from './key-words.js';
import { hasNegation, NEGATION, negationBeside, negationOf } from './negation.js';

const MOST_FIGURES = 8;
const MOST_KEY_WORDS = 6;
/** Each word that is demanded of a long text is one more that a right wording may lack. */
const LONG_TEXT = { words: 30, keyWords: 3 };

/** The first of a pair is too common a word to be demanded, so there the second is forbidden. */
const OPPOSITES: readonly [RegExp, string][] = [
  [/\bon\b/i, 'off'],
  [/\bup\b/i, 'down'],
  [/\bbefore\b/i, 'after'],
  [/\d ?am\b/i, 'pm'],
];

/**
 * For text that the model composed, and would word otherwise on each run. Another wording must keep its figures, the
 * key words that the user gave, and its sense. `said` is all that the user has said.
 */
export function freeTextMatcher(text: string, said: string): Rules {
  const isLong = text.split(/\s+/).length > LONG_TEXT.words;
  const given = keyWordsIn(text, said).slice(0, isLong ? LONG_TEXT.keyWords : MOST_KEY_WORDS);
  const own = given.length === 0 ? keyWordsIn(text).slice(0, MOST_KEY_WORDS) : [];

  const spelt = numberWordsIn(`${text}\n${said}`);
  const figures = [...new Set([...figuresIn(text), ...numberWordsIn(text).keys()])].slice(0, MOST_FIGURES);
  const inTwoForms = figures.filter((figure): figure is number => typeof figure === 'number' && spelt.has(figure));
  const contains = [...figures.filter((figure) => !inTwoForms.includes(figure as number)), ...given];

  const has = (where: string, word: string): boolean => mentions(where, word, { whole: true });
  const demanded = OPPOSITES.flatMap(([, word]) => (has(text, word) && has(said, word) ? word : []));
  const forbidden = OPPOSITES.flatMap(([first, word]) =>
    first.test(text) && first.test(said) && !has(text, word) ? { word } : [],
  );

  const isNegated = (word: string): boolean => new RegExp(negationOf([word]), 'iu').test(text);
  const affirmed = given.filter((word) => !isNegated(word));
  const keepsNegation = hasNegation(text) && (isLong ? given.some(isNegated) : hasNegation(said));
  const not = [...forbidden, ...(affirmed.length > 0 && !keepsNegation ? [{ regex: negationOf(affirmed) }] : [])];

  const rules: Rules = {
    ...(contains.length > 0 && { contains }),
    ...(own.length > 0 && { any_of: own }),
    ...(demanded.length > 0 && { word: demanded }),
    ...(keepsNegation && { regex: keptNegation(text, given) }),
    ...(inTwoForms.length > 0 && {
      all_of: inTwoForms.map((number) => ({ any_of: [number, { word: spelt.get(number) }] })),
    }),
    ...(not.length > 0 && { not: not.length === 1 ? not[0] : { any_of: not } }),
  };
  return Object.keys(rules).length > 0 ? rules : { regex: String.raw`\S` };
}

/** The negation must stay with the words that it stood beside, as in "at the back, not the front". */
function keptNegation(text: string, words: readonly string[]): string {
  const negated = words.filter((word) => new RegExp(negationBeside([word]), 'iu').test(text));
  return negated.length > 0 ? negationBeside(negated) : NEGATION;
}
