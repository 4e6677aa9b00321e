import { DETERMINERS, singular, wordSet } from '../text/words.js';
import { conditionOf } from './conditions.js';
import type { Device, Layout } from './house.js';
import { type Known, type Vocabulary, vocabularyOf } from './vocabulary.js';

/** A run of words that points at something in the house. */
export interface Mention {
  /** Token indices; `end` is past the last. */
  start: number;
  end: number;
  /** `device`: by name or kind. `place`: an area or floor. `hint`: a mere part of a name, as "the back". */
  kind: 'device' | 'place' | 'hint';
  /** All that it could mean. Empty for a kind of device that the place does not have. */
  devices: Device[];
  isPlural: boolean;
}

const LINKS = wordSet('in of at for');
const OBJECTS = wordSet('it them all both up on off to everything');
/** Kinds of device that are also verbs. */
const VERBS = wordSet('lock switch light vacuum list cover');
/** "The garage door" does not mean the garage door's LED. */
const PARTS = wordSet('led battery signal tamper firmware update connectivity indicator obstruction button');

export function mentionsIn(tokens: readonly string[], layout: Layout): Mention[] {
  const vocabulary = vocabularyOf(layout);
  const mentions: Mention[] = [];
  for (let start = 0; start < tokens.length; ) {
    const mention = startsMention(tokens, start, vocabulary) ? readMention(tokens, start, vocabulary) : undefined;
    if (mention) mentions.push(mention);
    start = mention?.end ?? start + 1;
  }
  return mentions;
}

function startsMention(tokens: readonly string[], at: number, vocabulary: Vocabulary): boolean {
  const [word = '', next = ''] = tokens.slice(at, at + 2);
  const previous = tokens[at - 1];
  const takesObject =
    DETERMINERS.has(next) || (OBJECTS.has(next) && [undefined, 'to', 'please', 'and'].includes(previous));
  const isVerb = VERBS.has(word) && takesObject && !(word === 'light' && ['on', 'off'].includes(next));
  // In "the alarm is armed", "armed" does not name a switch called "Alarm Armed".
  const isPredicate = conditionOf(word) !== undefined && !vocabulary.words.has(singular(next));
  return vocabulary.words.has(singular(word)) && !isPredicate && !isVerb && !/^-?\d/.test(word);
}

/** Takes in words for as long as some device fits them all. */
function readMention(tokens: readonly string[], start: number, vocabulary: Vocabulary): Mention {
  const words = [singular(tokens[start] ?? '')];
  let fitting = vocabulary.known.filter((known) => known.words.has(words[0] ?? ''));
  let end = start + 1;
  for (;;) {
    const at = pastLink(tokens, end);
    const word = singular(tokens[at] ?? '');
    if (!vocabulary.words.has(word) || (at > end && !beginsPlace(word, vocabulary))) break;
    const narrowed = fitting.filter((known) => known.words.has(word));
    const isMissingKind = areasNamed(words, vocabulary) && vocabulary.known.some(({ kinds }) => kinds.has(word));
    const staysPlace = vocabulary.places.some((place) => [...words, word].every((own) => place.words.includes(own)));
    if (narrowed.length === 0 && !isMissingKind && !staysPlace && at === end) break;
    words.push(word);
    fitting = narrowed;
    end = at + 1;
  }
  const isPlural =
    ['every', 'each', 'any'].includes(tokens[start - 1] ?? '') ||
    tokens.slice(start, end).some((token) => token !== singular(token) && !beginsPlace(singular(token), vocabulary));
  return { start, end, isPlural, ...classify(words, fitting, isPlural, vocabulary) };
}

/** Steps over "in the" in "the lights in the kitchen". */
function pastLink(tokens: readonly string[], at: number): number {
  if (!LINKS.has(tokens[at] ?? '')) return at;
  return DETERMINERS.has(tokens[at + 1] ?? '') ? at + 2 : at + 1;
}

function beginsPlace(word: string, { places }: Vocabulary): boolean {
  return places.some((place) => place.words[0] === word);
}

function areasNamed(words: readonly string[], { places }: Vocabulary): string[] | undefined {
  return places.find((place) => isSameSet(place.words, words))?.areas;
}

function isSameSet(left: readonly string[], right: readonly string[]): boolean {
  return left.every((word) => right.includes(word)) && right.every((word) => left.includes(word));
}

function classify(
  words: readonly string[],
  all: readonly Known[],
  isPlural: boolean,
  vocabulary: Vocabulary,
): Pick<Mention, 'kind' | 'devices'> {
  const devicesOf = (known: readonly Known[]): Device[] => known.map(({ device }) => device);
  const isPart = ({ names: [name = []] }: Known): boolean =>
    name.some((word) => PARTS.has(word) && !words.includes(word));
  const fitting = all.every(isPart) ? all : all.filter((known) => !isPart(known));
  const areas = areasNamed(words, vocabulary);
  const exact = fitting.filter(({ names }) => names.some((name) => isSameSet(name, words)));
  if (areas && exact.length === 0) {
    return { kind: 'place', devices: devicesOf(vocabulary.known).filter(({ area = '' }) => areas.includes(area)) };
  }
  const ofKind = fitting.filter(({ kinds }) => words.some((word) => kinds.has(word)));
  const named = fitting.filter(({ names }) => names.some((name) => name.every((word) => words.includes(word))));
  if (isPlural && ofKind.length > 0) return { kind: 'device', devices: devicesOf([...new Set([...ofKind, ...exact])]) };
  // "The front door" is also its lock and its sensor, which what is said of it tells apart.
  const akin = ofKind.filter(({ kinds }) => kinds.has('door'));
  const best = [exact, named].find((known) => known.length > 0);
  if (best) return { kind: 'device', devices: devicesOf([...new Set([...best, ...(words.length > 1 ? akin : [])])]) };
  if (ofKind.length > 0 || fitting.length === 0) return { kind: 'device', devices: devicesOf(ofKind) };
  const heads = fitting.filter(({ names }) => names.some((name) => name.at(-1) === words.at(-1)));
  return heads.length > 0
    ? { kind: 'device', devices: devicesOf(heads) }
    : { kind: 'hint', devices: devicesOf(fitting) };
}
