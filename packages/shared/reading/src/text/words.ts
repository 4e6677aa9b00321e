import { memoised } from './memo.js';
import { withPlainTypography } from './typography.js';

const CONTRACTIONS: readonly [RegExp, string][] = [
  [/\b(ca|wo|do|does|did|is|are|was|could|have|has)nt\b/g, "$1n't"],
  [/\b(?:can't|cannot)/g, 'can not'],
  [/\b(?:won't|shan't)/g, 'will not'],
  [/n't\b/g, ' not'],
  [/\blet's\b/g, 'let us'],
  [/\b(it|that|there|what|everything|nothing|nobody|he|she|who|here|one|how|where)'s\b/g, '$1 is'],
  // Before any other word, 's is taken for a possessive.
  [
    /'s (?=(?:been|now|not|still|already|currently|all|on|off|open|shut|set|in|at|up|down|back|\w+ed|\w+ing)\b)/g,
    ' is ',
  ],
  [/'s (?=(?:a|an|the|just|gone|done|got|lit|sent|nice|out|too|no)\b)/g, ' is '],
  [/'s\b/g, ''],
  [/'re\b/g, ' are'],
  [/'ve\b|(?<=\bi)ve\b/g, ' have'],
  [/'ll\b/g, ' will'],
  [/'d\b/g, ' would'],
  [/'m\b|(?<=\bi)m\b/g, ' am'],
];

/** The set of words in a whitespace-separated list. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const DETERMINERS: ReadonlySet<string> = wordSet('the a an my your our this that these those any every each');

/** Lower case, with plain punctuation, no emphasis or quotation marks, and contractions written out. */
export function normalised(text: string): string {
  return text.length > LONGEST_KEPT ? normalise(text) : normaliseShort(text);
}

/** Names, keys and short replies come again and again. */
const LONGEST_KEPT = 200;
const normaliseShort = memoised(normalise, 5000);

function normalise(text: string): string {
  const folded = withPlainTypography(text)
    .toLowerCase()
    .replace(/[*`#"]/g, '')
    .replace(/—| - /g, ' ; ');
  return CONTRACTIONS.reduce((result, [pattern, full]) => result.replace(pattern, full), folded);
}

/** The words and numbers of normalised text, and the punctuation between its clauses. */
export function tokensOf(plain: string): string[] {
  return plain.match(/(?<![\p{L}\p{N}])-?\d+(?:[.,]\d+)?|[\p{L}\p{N}]+|[,;:()?%]/gu) ?? [];
}

/** The words and numbers of any text, in lower case and with contractions written out. */
export function wordsOf(text: string): string[] {
  return tokensOf(normalised(text)).filter((token) => !/^[,;:()?]$/.test(token));
}

export function singular(word: string): string {
  if (/(?:ch|sh|x)es$/.test(word)) return word.slice(0, -2);
  return word.length > 2 && /[^su]s$/.test(word) && word !== 'gas' ? word.slice(0, -1) : word;
}

/** What the forms of a regular word have in common: "dim" for dims, dimmed and dimming. It need not be a word. */
export const stemOf: (word: string) => string = memoised(findStem, 20_000);

function findStem(word: string): string {
  const base = singular(word.replace(/(?<=..)ie[sd]$/, 'y'));
  const cut = base.replace(/(?<=[aeiouy].*)(?:ing|(?<!e)ed)$/, '');
  return cut.replace(/(?<=..)e$/, '').replace(/([b-df-hj-np-tv-z])\1$/, '$1');
}
