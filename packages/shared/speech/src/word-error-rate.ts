import { editDistance } from '@rehearse/core';
import { withDigits } from '@rehearse/matchers';

const CURRENCIES: Record<string, string> = { $: 'dollar', '£': 'pound', '€': 'euro' };
const FIRST_ORDINALS: Record<string, string> = { '1st': 'first', '2nd': 'second', '3rd': 'third' };
/** A signed number, a character of a script without spaces, or a word. */
const WORD = new RegExp(
  String.raw`(?<![\p{L}\p{N}])-\d+(?:\.\d+)?|\d+(?:\.\d+)?|` +
    String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|` +
    String.raw`(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+`,
  'gu',
);

const COUNTS: Record<string, number> = { two: 2, three: 3, four: 4, five: 5, seven: 7 };
const PARTS: Record<string, number> = { half: 2, third: 3, quarter: 4, fourth: 4, fifth: 5, eighth: 8, tenth: 10 };
/** With no count before it, "third" is an ordinal. */
const SPOKEN_FRACTION = new RegExp(
  `\\b(?:(a|an|one|${Object.keys(COUNTS).join('|')})[ -](${Object.keys(PARTS).join('|')})s?|(half|quarter))\\b`,
  'g',
);

/** "Half", "a half", "1/2" and "0.5" are one word. */
function withFractionsAsDecimals(text: string): string {
  const decimal = (above: number, below: number): string => String(Number((above / below).toFixed(3)));
  return text
    .replace(SPOKEN_FRACTION, (_, count: string = '', part?: string, alone: string = '') =>
      decimal(COUNTS[count] ?? 1, PARTS[part ?? alone] ?? 1),
    )
    .replace(/(?<![\d/⁄])(\d)[/⁄](\d|10)(?![\d/⁄])/g, (written, above: string, below: string) =>
      Number(above) < Number(below) ? decimal(Number(above), Number(below)) : written,
    );
}

function withSymbolsSpelt(text: string): string {
  return text
    .replace(/(?<=\d),(?=\d{3}\b)/g, '')
    .replace(
      /([$£€])(\d+(?:\.\d+)?)/g,
      (_, sign: string, amount: string) => `${amount} ${CURRENCIES[sign]}${amount === '1' ? '' : 's'}`,
    )
    .replace(/%|\bper cent\b/g, ' percent ')
    .replace(
      /°(?:([cf])\b)?/g,
      (_, scale?: string) => ` degrees ${scale === undefined ? '' : scale === 'c' ? 'celsius' : 'fahrenheit'} `,
    )
    .replace(/&/g, ' and ')
    .replace(/(?<=\d) ?\+ ?(?=\d)/g, ' plus ')
    .replace(/(?<=\d) - (?=\d)/g, ' minus ')
    .replace(/(?<=\d) ?[x×*] ?(?=\d)/g, ' times ')
    .replace(/(?<!\p{L})([ap])\. ?m\b\.?/gu, '$1m');
}

/** Times, ordinals, years and codes, each of which is written in one way and said in another. */
function withNumbersAlike(text: string): string {
  return withDigits(withFractionsAsDecimals(text))
    .replace(/\bone\b/g, '1')
    .replace(/(?<![\d.])(\d+) (?:and )?0(?=\.\d)/g, '$1')
    .replace(/\b(?:1st|2nd|3rd)\b/g, (ordinal) => FIRST_ORDINALS[ordinal] ?? ordinal)
    .replace(/\b([2-9])2nd\b/g, (_, tens: string) => `${tens}0 second`)
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/g, '')
    .replace(/\b(\d{1,2})[.:]?([0-5]\d)(?= ?[ap]m\b)/g, '$1:$2')
    .replace(/\b0?(\d{1,2})(?::00| o'?clock\b)/g, '$1')
    .replace(
      /\b0?(\d{1,2})(?::| oh (?=\d\b))(\d\d?)/g,
      (_, hour: string, minute: string) => `${hour} ${minute.padStart(2, '0')}`,
    )
    .replace(/\b(1[1-9]|20) (\d\d)\b/g, '$1$2')
    .replace(/(?<![\d.])\d(?:[ ,-]{1,2}\d(?![\d]|\.\d)){2,}/g, (digits) => digits.replace(/\D/g, ''));
}

/** The words of a text, without case, punctuation or the spelling of numbers. */
export function spokenWords(text: string): string[] {
  // Separate a fraction from its whole number first, or 1½ would become 11⁄2.
  const folded = text
    .replace(/[¼-¾⅐-⅞]/g, ' $&')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/−/g, '-');
  const spelt = withSymbolsSpelt(folded).replace(/\s+/g, ' ');
  return withNumbersAlike(spelt).replaceAll("'", '').match(WORD) ?? [];
}

export interface WordErrors {
  /** Words swapped, dropped or added. */
  errors: number;
  words: number;
}

export function countWordErrors(said: string, heard: string): WordErrors {
  const reference = spokenWords(said);
  return { errors: editDistance(reference, spokenWords(heard)), words: reference.length };
}

/** Capped at 1, although a transcript can have more wrong words than were said. */
export function rateOfErrors({ errors, words }: WordErrors): number {
  return errors === 0 ? 0 : Math.min(1, errors / words);
}

/** From 0 to 1. Case, punctuation and the spelling of numbers do not count: "ten" is "10". */
export function wordErrorRate(said: string, heard: string): number {
  return rateOfErrors(countWordErrors(said, heard));
}
