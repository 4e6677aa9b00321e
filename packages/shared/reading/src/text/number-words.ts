const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen ' +
  'sixteen seventeen eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINALS = (
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth ' +
  'fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'
).split(' ');
const SCALES: ReadonlyMap<string, number> = new Map([
  ['thousand', 1e3],
  ['million', 1e6],
  ['billion', 1e9],
]);
const VALUES: ReadonlyMap<string, number> = new Map([
  ...SMALL.map((word, index) => [word, index] as const),
  ...TENS.map((word, index) => [word, 20 + index * 10] as const),
  ...ORDINALS.map((word, index) => [word, index + 1] as const),
  ['thirtieth', 30],
]);

const either = (words: readonly string[]): string => `(?:${words.join('|')})\\b`;
const DIGIT = either(SMALL.slice(1, 10));
// "Second" is left out, because "a thirty second timer" is far commoner than the date.
const LAST_DIGIT = either([...SMALL.slice(1, 10), ...ORDINALS.slice(0, 9).filter((word) => word !== 'second')]);
const BELOW_100 = `(?:${either(TENS)}(?:[ -]${LAST_DIGIT})?|${either(SMALL)})`;
const BELOW_1000 = `(?:(?:${BELOW_100}|a)[ -]hundred\\b(?:(?: and)? ${BELOW_100})?|${BELOW_100})`;
const SCALE = either([...SCALES.keys()]);
const WHOLE =
  `(?:(?:${BELOW_1000}|a) ${SCALE}(?:,? ${BELOW_1000} ${SCALE}){0,2}(?:(?: and)? ${BELOW_1000})?|` + `${BELOW_1000})`;
const DECIMALS = `(?: point(?: (?:${DIGIT}|zero\\b|oh\\b))+| point ${BELOW_100})`;
const SPOKEN = new RegExp(
  `(?<![\\p{L}\\p{N}])(?:(${WHOLE})(${DECIMALS})?|(${either([...ORDINALS.slice(3), 'thirtieth'])}))(?!\\p{L})`,
  'gu',
);
// Only after a word that announces a year, since "nineteen thirty" is a time of day too.
const YEAR = new RegExp(
  '(?<=\\b(?:in|year|since|' +
    `of)(?: is| was)? )(${either([...SMALL.slice(15), 'twenty'])}) (${either(SMALL.slice(10))}|` +
    `${either(TENS)}(?:[ -]${DIGIT})?)`,
  'g',
);
const PRONOUN_BEFORE = /\b(?:which|that|this|no|the|any|each|every|another|other|new|good) $/;
const PRONOUN_AFTER = /^ (?:moment|sec|of)\b/;

/** Lower-case English text with its spoken numbers as digits: "minus twenty-one point five" becomes "-21.5". */
export function withDigits(text: string): string {
  return text
    .replace(YEAR, (_, century: string, year: string) => `${wholeValue(century)}${wholeValue(year)}`)
    .replace(/(?<!\band )\b(?:one|a)[ -]half\b(?! (?:an?|of|hour)\b)/g, '0.5')
    .replace(SPOKEN, (words: string, whole?: string, decimals?: string, ordinal?: string, at: number = 0) => {
      if (words === 'one' && isPronoun(text, at)) return words;
      const digits = decimals?.split(' ').slice(2).join(' ');
      return `${wholeValue(whole ?? ordinal ?? '')}${digits === undefined ? '' : `.${decimalDigits(digits)}`}`;
    })
    .replace(/(?<![\d.])(\d{1,15}) and a half\b/g, '$1.5')
    .replace(/(?<![\d.,])(\d{1,15}(?:\.\d{1,9})?) (thousand|million|billion)\b/g, (_, digits: string, scale: string) =>
      String(Math.round(Number(digits) * (SCALES.get(scale) ?? 1))),
    )
    .replace(/(?<!\d |\bor )\bminus (?=\d)|\bnegative (?=\d)/g, '-')
    .replace(/(?<![\d.-])(\d{1,15}(?:\.\d{1,9})?)((?: degrees?)?) below 0\b/g, '-$1$2');
}

function isPronoun(text: string, at: number): boolean {
  const after = text.slice(at + 'one'.length, at + 16);
  if (/^[ -](?:minute|hour|second|day|item)/.test(after)) return false;
  return PRONOUN_BEFORE.test(text.slice(Math.max(0, at - 10), at)) || PRONOUN_AFTER.test(after);
}

function wholeValue(words: string): number {
  let total = 0;
  let group = 0;
  for (const word of words.split(/[ ,-]+/)) {
    const scale = SCALES.get(word);
    if (scale !== undefined) [total, group] = [total + group * scale, 0];
    else if (word === 'hundred') group *= 100;
    else group += word === 'a' ? 1 : (VALUES.get(word) ?? 0);
  }
  return total + group;
}

function decimalDigits(words: string): string {
  if (TENS.some((tens) => words.startsWith(tens))) return String(wholeValue(words));
  return words.replace(/\w+ ?/g, (word) => String(VALUES.get(word.trim()) ?? 0));
}
