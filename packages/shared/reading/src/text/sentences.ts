import { withPlainTypography } from './typography.js';

/** Replies are read up to this length, so that a huge one cannot slow the reader down. */
export const LONGEST_TEXT = 20_000;
/** Longer stretches are cut, so that no pattern runs over unbounded text. */
const LONGEST_SENTENCE = 600;

/** A stretch of a reply. */
export interface Span {
  /** The exact text of the reply from `start` to `end`. */
  quote: string;
  start: number;
  end: number;
  /** As a person reads it: in plain typography, without Markdown's marks, addresses and emoji. */
  text: string;
}

export interface Sentence extends Span {
  isQuestion: boolean;
  /** An item of a list, or a row of a table. */
  isItem: boolean;
}

const CODE = /```[\s\S]*?(?:```|$)/g;
const NOT_SPOKEN = [
  /(?<=\])\([^\s()]{1,500}\)/g,
  /\bhttps?:\/\/\S*[^\s?.!,)]/g,
  /<\/?[a-z][\w-]{0,20}(?:\s[^<>]{0,200})?\/?>/gi,
  /^[ \t]*(?:#{1,6}|>)[ \t]/gm,
  /[*`~[\]]|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])|\p{Extended_Pictographic}|\ufe0f/gu,
];
const BULLET = /^[ \t]*(?:[-+*•–]|\d{1,3}[.)]|\|)[ \t]+/;
const QUOTED = /["“][^"“”\n]{1,200}["”]|(?<=\s)['‘]\w[^\n]{0,80}?[?!]['’](?!\w)/g;
const ASKS_OF_QUOTE = /\b(?:(?:did|do|would) you|should I|shall I)\b[^.?!]*$/i;
const END = /[.!?…]+["'”’)\0]*(?=\s|$)|[。！？؟]/g;
const ABBREVIATION = /\b(?:mrs?|ms|dr|st|e\.g|i\.e|vs|approx)\.$/i;

/** Stands in for a character that is not read, so that offsets stay as they are. */
const BLANK = '\0';
const blanked = (found: string): string => found.replace(/[^\n]/g, BLANK);

/** The reply with all that is not spoken blanked out. */
function spokenOf(reply: string): string {
  return NOT_SPOKEN.reduce((text, pattern) => text.replace(pattern, blanked), reply.replace(CODE, blanked));
}

/** Hides quoted text, in which no sentence or clause ends: `Playing "Who Are You?"` is not a question. */
export function withQuotesHidden(text: string): string {
  return text.replace(QUOTED, (quoted: string, at: number) => {
    if (quoted.length === text.trim().length) return quoted;
    const isOwnQuestion = quoted.at(-2) === '?' && ASKS_OF_QUOTE.test(text.slice(Math.max(0, at - 60), at));
    const endsSentence = quoted.at(-2) === '.' && /^(?:\s+\p{Lu}|\s*$)/u.test(text.slice(at + quoted.length));
    const kept = isOwnQuestion || endsSentence ? 2 : 1;
    return `"${'x'.repeat(quoted.length - 1 - kept)}${quoted.slice(-kept)}`;
  });
}

/** The sentences of a reply, without its code. A heading, a list item and a table row each end one. */
export function sentencesOf(reply: string): Sentence[] {
  const text = reply.slice(0, LONGEST_TEXT);
  const spoken = spokenOf(text);
  const sentences: Sentence[] = [];
  for (const { 0: line, index: lineStart } of text.matchAll(/[^\n]+/g)) {
    const bullet = BULLET.exec(line)?.[0].length ?? 0;
    const from = lineStart + bullet;
    const shape = withQuotesHidden(spoken.slice(from, lineStart + line.length));
    for (const [start, end] of rangesOf(shape)) {
      const span = spanOf(text, from + start, from + end, spoken);
      if (span) sentences.push({ ...span, isQuestion: /[?？؟¿]/.test(shape.slice(start, end)), isItem: bullet > 0 });
    }
  }
  return sentences;
}

function rangesOf(line: string): [start: number, end: number][] {
  const ends = [...line.matchAll(END)]
    .map((mark) => mark.index + mark[0].length)
    .filter((end) => {
      const before = line.slice(Math.max(0, end - 8), end);
      const goesOn = /\b[ap]\.m\.$/i.test(before) && !/^\s+\p{Lu}/u.test(line.slice(end, end + 3));
      return !ABBREVIATION.test(before) && !goesOn;
    });
  const ranges: [number, number][] = [];
  let start = 0;
  for (const end of [...ends, line.length]) {
    for (; start < end; start = Math.min(end, start + LONGEST_SENTENCE)) {
      ranges.push([start, Math.min(end, start + LONGEST_SENTENCE)]);
    }
  }
  return ranges;
}

/** Undefined if the range contains no word. */
export function spanOf(text: string, from: number, to: number, spoken: string = spokenOf(text)): Span | undefined {
  const shown = spoken.slice(from, to);
  if (!/[\p{L}\p{N}]/u.test(shown)) return undefined;
  const raw = text.slice(from, to);
  const start = from + raw.length - raw.trimStart().length;
  const end = from + raw.trimEnd().length;
  const plain = withPlainTypography(shown.replaceAll(BLANK, '')).replace(/\s+/g, ' ').trim();
  return { quote: text.slice(start, end), start, end, text: plain };
}
