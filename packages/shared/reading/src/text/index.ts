export { type Clause, clausesOf } from './clauses.js';
export { isEnglish } from './language.js';
export { withDigits } from './number-words.js';
export { LONGEST_TEXT, type Sentence, type Span, sentencesOf } from './sentences.js';
export { withPlainTypography } from './typography.js';
export { DETERMINERS, normalised, singular, stemOf, tokensOf, wordSet, wordsOf } from './words.js';
