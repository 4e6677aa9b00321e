import { sentencesOf } from '../text/sentences.js';
import { withPlainTypography } from '../text/typography.js';
import { normalised, tokensOf } from '../text/words.js';
import { topicsOf } from './topics.js';

export interface Sentence {
  /** Exactly as written, so that it can be quoted. */
  text: string;
  /** In lower case and plain typography, without Markdown. */
  plain: string;
  /** As a person counts them: "don't" is one. */
  words: string[];
  /** Words, with contractions written out, and the marks between clauses. */
  tokens: string[];
  topics: ReadonlySet<string>;
}

/** A message, split into sentences once and shared by all readers. */
export interface Passage extends Sentence {
  sentences: Sentence[];
}

const LONGEST_QUOTE = 240;

export function passageOf(text: string): Passage {
  // A fence must not hide words from the reader, so code is read as prose.
  const sentences = sentencesOf(text.replaceAll('```', '   ')).map((sentence): Sentence => {
    const plain = withApostrophes(sentence.text.toLowerCase());
    const tokens = tokensOf(normalised(plain));
    const quote = text.slice(sentence.start, sentence.end);
    return { text: quote, plain, words: writtenWordsOf(plain), tokens, topics: topicsOf(tokens) };
  });
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  return {
    text,
    plain: sentences.map(({ plain }) => plain).join(' '),
    words: sentences.flatMap(({ words }) => words),
    tokens,
    topics: topicsOf(tokens),
    sentences,
  };
}

export function writtenWordsOf(text: string): string[] {
  const plain = withPlainTypography(text).toLowerCase();
  return plain.match(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+)?/gu) ?? [];
}

/** Restores apostrophes, which transcripts drop and tokenised logs separate. */
function withApostrophes(text: string): string {
  return text
    .replace(/(?<=\w) (n't|'(?:s|re|ve|ll|d|m))\b/g, '$1')
    .replace(/\b(do|does|did|is|are|was|were|has|have|had|would|should|could|ca|wo) ?nt\b/g, "$1n't")
    .replace(/\b(you|they)(re|ve)\b|\b(i)(m|ve)\b|\b(we)(ve)\b|\b(that|let|what)(s)\b/g, "$1$3$5$7'$2$4$6$8");
}

/** The text's own words, unaltered. A long text is cut after a word. */
export function quoteOf({ text }: Pick<Sentence, 'text'>): string {
  if (text.length <= LONGEST_QUOTE) return text.trim();
  return text
    .slice(0, LONGEST_QUOTE)
    .replace(/\s\S{0,30}$|[\uD800-\uDBFF]$/, '')
    .trim();
}

/** A pattern for any of the alternatives, as whole words of `plain` text. Line breaks in them are only layout. */
export function anyOf(...alternatives: string[]): RegExp {
  return new RegExp(`(?<![\\w'])(?:${alternatives.join('|').replace(/\n\s*/g, '')})(?!\\w)`);
}
