import { withDigits } from '@rehearse/reading/text';
import { fold } from './fold.js';
import { withAddressesShown, withoutMarkdown } from './markdown.js';

export interface SearchOptions {
  /** The match must also end where a word ends. */
  whole?: boolean;
  /** The text is a reply, which is read through its Markdown, and in which "seven" is 7. */
  spoken?: boolean;
}

// Each number is wrapped in private-use characters, so that a plain search matches only complete numbers.
const OPEN = '\ue000';
const CLOSE = '\ue001';
const NUMBER = new RegExp(
  [
    String.raw`(?<![\d.])\d+(?:\.\d+){2,}`,
    String.raw`(?:(?<![\p{Script=Latin}\p{N}%°)-])-[$€£]?)?(?:${[
      String.raw`(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?`,
      String.raw`(?<!\d,)\d+,\d{1,2}(?![\d:]|[,.]\d)`,
      String.raw`\d+(?:\.\d+)?`,
      String.raw`(?<![\p{L}\p{N}.])\.\d+`,
    ].join('|')})`,
  ].join('|'),
  'gu',
);
const ADDRESS = /\p{L}[./@]\p{L}|:\/\//u;
const MARK = /[*_`~#[\]<>&\\|]/;
const LETTER = /[\p{L}\p{M}]/u;
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;

/**
 * Whether `wanted` occurs at the start of a word: "egg" is in "eggs" and "on" in "turn_on", but "lock" is not in
 * "unlock". A number must match completely: 7 is in "07:00", but not in "17:00", "7.5" or "-7".
 */
export function mentions(text: string, wanted: string | number, options: SearchOptions = {}): boolean {
  const words = String(wanted);
  if (!options.spoken) return holds(text, words, options);
  const seen = withoutMarkdown(ADDRESS.test(words) ? withAddressesShown(text) : text);
  // A search for markup, such as "#1" or "```", is also tried on the raw reply.
  return holds(seen, words, options) || (MARK.test(words) && holds(text, words, options));
}

function holds(text: string, wanted: string, options: SearchOptions): boolean {
  const haystack = searchable(text, options.spoken);
  const needle = searchable(wanted, options.spoken) || fold(wanted);
  if (needle === '') return false;
  for (let at = haystack.indexOf(needle); at !== -1; at = haystack.indexOf(needle, at + 1)) {
    const end = at + needle.length;
    if (joins(haystack[at - 1], needle[0])) continue;
    if (!options.whole || !continuesWord(needle.at(-1), haystack.slice(end, end + 2))) return true;
  }
  return false;
}

/** The numbers in a text, in order, whether in digits or in English words. */
export function numbersIn(text: string): number[] {
  return searchable(withoutMarkdown(text), true)
    .split(OPEN)
    .slice(1)
    .map((part) => Number.parseFloat(part));
}

function searchable(text: string, spoken: boolean = false): string {
  const folded = fold(text).replace(/[\ue000\ue001]/g, '');
  return (spoken ? withDigits(folded.replace(/\*/g, (star, at) => (folded[at + 1] === ' ' ? star : ''))) : folded)
    .replace(NUMBER, fenced)
    .replace(/(?<!\ue000)[\s_—―-]+|(?<=\ue001):(?=\ue000)/g, ' ')
    .trim();
}

function fenced(number: string): string {
  const parts = number.split('.');
  // A version, an address or a date: its dots are not decimal points.
  if (parts.length > 2) return parts.map(fenced).join('.');
  const [whole = '', decimals = ''] = number
    .replace(/[-$€£]|,(?=\d{3})/g, '')
    .replace(',', '.')
    .split('.');
  let length = decimals.length;
  while (decimals[length - 1] === '0') length--;
  const digits = `${whole.replace(/^0+/, '') || '0'}${length > 0 ? `.${decimals.slice(0, length)}` : ''}`;
  return `${OPEN}${number.startsWith('-') && digits !== '0' ? '-' : ''}${digits}${CLOSE}`;
}

function joins(left: string = '', right: string = ''): boolean {
  return LETTER.test(left) && LETTER.test(right) && !UNSPACED.test(left) && !UNSPACED.test(right);
}

function continuesWord(last: string | undefined, next: string): boolean {
  return joins(last, next[0] === OPEN || next === "'t" ? 'a' : next[0]);
}
