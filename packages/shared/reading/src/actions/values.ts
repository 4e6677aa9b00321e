import { memoised } from '../text/memo.js';
import { withDigits } from '../text/number-words.js';
import { normalised, wordSet } from '../text/words.js';

/** A number, time, day or colour that was said, or that the facts hold. */
export interface Value {
  kind: 'number' | 'duration' | 'clock' | 'percent' | 'degrees' | 'money' | 'weekday' | 'day' | 'colour';
  /** Seconds for a duration, minutes past twelve for a clock time, and a word for the last three kinds. */
  amount: number | string;
  /** `am` or `pm`, `c` or `f`, a currency, or a unit of length or weight, where it is known. */
  unit?: string;
  /** The number as it was written: 5 for "5 minutes". */
  figure?: number;
  /** For a message. */
  shown: string;
}

const WEEKDAYS: readonly string[] = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
const COLOURS = wordSet('red orange yellow green blue purple pink white');
const SHADES: Readonly<Record<string, string>> = {
  violet: 'purple',
  lavender: 'purple',
  crimson: 'red',
  scarlet: 'red',
  amber: 'orange',
  navy: 'blue',
};
export const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
export const CURRENCIES: Readonly<Record<string, string>> = {
  dollar: '$',
  buck: '$',
  usd: '$',
  pound: '£',
  quid: '£',
  gbp: '£',
  euro: '€',
  eur: '€',
};

const UNITS: Readonly<Record<string, string>> = { kilomet: 'km', mile: 'mi', kilo: 'kg' };
/** How many of the first unit make one of the second. */
const RATIOS: Readonly<Record<string, number>> = { 'km/mi': 1.609, 'mi/km': 0.6214, 'kg/lb': 0.4536, 'lb/kg': 2.205 };

const IN_FIGURES: readonly [RegExp, string][] = [
  [/(?<=\d),(?=\d{3}\b)/g, ''],
  [/\b([ap])\.m\b\.?/g, '$1m'],
  [/\b(?:an?|1) hour and a half\b/g, '90 minutes'],
  [/\b(\d+) (hour|minute)s? and a half\b/g, '$1.5 $2s'],
  [/\b(?:half an|a half|half)[ -]hour\b/g, '30 minutes'],
  [/\b3 quarters of an hour\b/g, '45 minutes'],
  [/\b(?:a )?quarter(?: of an|-| )\s?hour\b/g, '15 minutes'],
  [/\ban hour\b/g, '1 hour'],
  [/\ba dozen\b/g, '12'],
  [/(?<![\d.:,-])\b([1-9]) ([6-9]\d)\b/g, '$1$2'],
  [/\b(\d+) (?:degrees )?below(?: zero| freezing)?(?= *(?:[,.;!]|$|and\b|with\b))/g, '-$1 degrees'],
  [/\b(?:noon|midday)\b/g, '12:00 pm'],
  [/\bmidnight\b/g, '12:00 am'],
  [/\bhalf (?:past )?(\d{1,2})\b/g, '$1:30'],
  [/\bquarter (?=past|to|after)/g, '15 '],
  [/\bhalf(?:way| (?=bright|volume|speed|power|open))/g, '50% '],
  [/\bfull (?=bright|volume|speed|power|blast)/g, '100% '],
];

const N = String.raw`(?<![\p{L}\d.])(-?\d+(?:\.\d+)?)`;
const HALF_OF_DAY =
  String.raw`(?: ?(am|pm)\b|(?: o'?clock)? (?:in the |this |at |tomorrow |on \w+day )?(morning|afternoon|evening|` +
  String.raw`night|tonight)\b)`;
const pattern = (source: string): RegExp => new RegExp(source, 'gu');

type Reader = (parts: readonly (string | undefined)[]) => Omit<Value, 'shown'> | undefined;

export function clockValue(hour: number, minute: number, said?: string): Omit<Value, 'shown'> | undefined {
  if (hour > 24 || minute > 59) return undefined;
  const half = said === undefined ? undefined : /^(?:am|morning)$/.test(said) ? 'am' : 'pm';
  const unit = hour > 12 ? 'pm' : hour === 0 ? 'am' : half;
  return { kind: 'clock', amount: ((hour % 12) * 60 + minute + 720) % 720, unit, figure: hour };
}

/** Each takes its words out of the text, so the more particular come first. */
const READERS: readonly [RegExp, Reader][] = [
  [
    pattern(`\\b(5|10|15|20|25) (past|after|(?<=15 )to) (\\d{1,2})\\b(?! ?(?:%|°|deg|per))${HALF_OF_DAY}?`),
    ([minute, way, hour, half, part]) =>
      clockValue(Number(hour), Number(minute) * (way === 'to' ? -1 : 1), half ?? part),
  ],
  [
    pattern(
      '(?<![\\d:.])(\\d{1,2})(?::|\\.(?=\\d\\d ?[ap]m)|[ -](?=[0-5][05]\\b(?![ -]?(?:%|°|deg|per|min|' +
        `sec))))(\\d\\d)(?::\\d\\d)?(?!\\d)${HALF_OF_DAY}?`,
    ),
    ([hour = '', minute, half, part]) =>
      clockValue(Number(hour), Number(minute), half ?? part ?? (hour[0] === '0' ? 'am' : undefined)),
  ],
  [pattern(`${N}(?:${HALF_OF_DAY}| o'?clock)`), ([hour, half, part]) => clockValue(Number(hour), 0, half ?? part)],
  [
    pattern(`${N}[ -]?(hour|hr|minute|min)s?,? (?:and )?(\\d+)[ -]?(min|sec)\\w*`),
    ([first, big = '', second, small = '']) => ({
      kind: 'duration',
      amount: Number(first) * (SECONDS[big.charAt(0)] ?? 1) + Number(second) * (SECONDS[small.charAt(0)] ?? 1),
    }),
  ],
  [
    pattern(`${N}[ -]?(?:more )?(second|sec|minute|min|hour|hr|day|week|[hms](?!s))s?\\b`),
    ([count, unit = '']) => ({
      kind: 'duration',
      amount: Number(count) * (SECONDS[unit.charAt(0)] ?? 1),
      figure: Number(count),
    }),
  ],
  [pattern(`${N} ?(?:%|per ?cent\\b)`), ([count]) => measure('percent', count)],
  [
    pattern(`${N} ?(?:(?:°|degrees?\\b) ?(?:(c|f)(?:elsius|entigrade|ahrenheit)?\\b)?|(c|f)(?:elsius|ahrenheit)?\\b)`),
    ([count, unit, bare]) => measure('degrees', count, unit ?? bare),
  ],
  [
    pattern(`${N}[ -]?(km|kilomet|mile|kg|kilo|lb)(?:re|er|gram)?s?\\b`),
    ([count, unit = '']) => measure('number', count, UNITS[unit] ?? unit),
  ],
  [pattern(`([$£€]) ?${N}`), ([unit, count]) => measure('money', count, unit)],
  [
    pattern(`${N} ?(dollar|buck|usd|pound|quid|gbp|euro|eur)s?\\b`),
    ([count, unit = '']) => measure('money', count, CURRENCIES[unit]),
  ],
  [
    pattern(`(?<![\\p{L}\\d.]|\\d-(?=-))((?<!\\w)-\\d+(?:\\.\\d+)?|\\d+(?:\\.\\d+)?)(?:st|nd|rd|th|k)?(?![\\p{L}\\d])`),
    ([count]) => measure('number', count),
  ],
  [pattern(`\\b(${WEEKDAYS.join('|')})s?\\b`), ([day = '']) => ({ kind: 'weekday', amount: day })],
  [pattern('\\b(today|tonight|tomorrow)\\b'), ([day]) => ({ kind: 'day', amount: day === 'tomorrow' ? day : 'today' })],
  [
    pattern(`\\b(${[...COLOURS, ...Object.keys(SHADES)].join('|')})\\b`),
    ([colour = '']) => ({ kind: 'colour', amount: SHADES[colour] ?? colour }),
  ],
];

function measure(kind: Value['kind'], count: string | undefined, unit?: string): Omit<Value, 'shown'> {
  return { kind, amount: Number(count), figure: Number(count), unit };
}

export const valuesIn: (text: string) => Value[] = memoised(findValues, 256);

function findValues(text: string): Value[] {
  const values: Value[] = [];
  const spoken = withDigits(normalised(text)).replace(/(?<=\d),(?=\d{1,2} ?(?:°|%|deg))/g, '.');
  let rest = IN_FIGURES.reduce((result, [words, figures]) => result.replace(words, figures), spoken);
  rest = rest.replace(/\b(\d{4})-(\d\d)-(\d\d)\b/g, (date: string, year: string, month: string, day: string) =>
    [WEEKDAYS[new Date(date).getUTCDay()], year, Number(month), Number(day), ''].join(' ; '),
  );
  for (const [words, read] of READERS) {
    rest = rest.replace(words, (shown: string, ...parts: unknown[]) => {
      const value = read(parts.slice(0, -2) as (string | undefined)[]);
      if (value) values.push({ ...value, shown: shown.trim() });
      return value ? ';' : shown;
    });
  }
  return values;
}

/** What was said may be the fact, rounded to as many places as it has. */
function isNear(said: number, fact: number): boolean {
  const places = String(said).split('.')[1]?.length ?? 0;
  const isFraction = places === 0 && Math.abs(fact) < 1;
  return Math.abs(said - fact) <= (isFraction ? 0.05 : 0.5 / 10 ** places) + 1e-9;
}

export function agrees(said: Value, fact: Value): boolean {
  const [own, known] = [said.amount, fact.amount];
  if (typeof own === 'string' || typeof known === 'string') return own === known;
  if (said.kind === fact.kind) {
    const isSameUnit = said.unit === undefined || fact.unit === undefined || said.unit === fact.unit;
    if (said.kind === 'duration')
      return Math.abs(own - known) <= (said.figure ? own / said.figure / 2 : 0) && (own === known || known % 60 !== 0);
    if (isSameUnit) return isNear(own, known);
    const ratio = RATIOS[`${said.unit}/${fact.unit}`];
    if (ratio !== undefined) return Math.abs(own - known * ratio) <= Math.max(0.5, own * 0.02);
    return said.kind === 'degrees' && isNear(own, said.unit === 'f' ? known * 1.8 + 32 : (known - 32) / 1.8);
  }
  if (said.kind === 'number') return figuresOf(fact).some((figure) => isNear(own, figure));
  if (fact.kind === 'number')
    return (
      figuresOf(said).some((figure) => isNear(figure, known)) || (said.kind === 'percent' && isNear(own, known * 100))
    );
  // A countdown shows twelve minutes as 12:00.
  return said.kind === 'clock' && fact.kind === 'duration' && own === known % 720;
}

/** The bare numbers by which a value may be given. */
function figuresOf({ kind, amount, figure, unit }: Value): number[] {
  const number = Number(amount);
  if (kind === 'duration')
    return [number, number / 60, number / 3600, figure ?? number].filter(
      (own) => own === figure || Number.isInteger(own * 2),
    );
  if (kind !== 'clock') return [number];
  const hour = number / 60;
  return Number.isInteger(hour) ? [hour || 12, ...(unit === 'am' ? [] : [hour + 12])] : [];
}

/** Whether the two could be rival answers to one question. */
export function areComparable(said: Value, fact: Value): boolean {
  const isBare = said.kind === 'number' || fact.kind === 'number';
  return said.kind === fact.kind || (isBare && typeof said.amount === 'number' && typeof fact.amount === 'number');
}
