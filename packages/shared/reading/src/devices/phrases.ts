import { DETERMINERS, tokensOf, wordSet } from '../text/words.js';
import { type Condition, conditionOf } from './conditions.js';
import type { Layout } from './house.js';
import { type Mention, mentionsIn } from './mentions.js';

export interface Predicate {
  at: number;
  /** `under_way` is "unlocking the door", which may also be the mere subject of a warning. */
  kind: 'state' | 'action' | 'under_way';
  condition?: Condition;
}

/** A stretch between two commas or conjunctions, so that each noun of a list has one of its own. */
export interface Phrase {
  /** The word or mark that joins it to the phrase before. */
  link: string;
  /** A mention's words are replaced by one `@`. */
  words: string[];
  /** As they were said. */
  tokens: string[];
  mentions: Mention[];
  predicate?: Predicate;
}

const LINKS = wordSet(', ; : ( ) and but however though although while whereas so because since except or then');
const SWITCHED = wordSet('turned switched powered shut flipped put flicked');
const SWITCHING = wordSet('turning switching powering shutting');
const DONE = wordSet(`set dimmed brightened raised lowered adjusted changed increased decreased reduced started resumed
  added removed made brewed ordered unmuted skipped sent launched preheated toasted boiled`);
/** Each with the participle that names its result. */
const UNDER_WAY: ReadonlyMap<string, string> = new Map(
  `locking unlocking opening closing arming disarming disabling enabling activating deactivating securing pausing
  stopping
  starting setting dimming raising lowering brewing making adding toasting`
    .split(/\s+/)
    .map((word) => [word, word.replace(/ing$/, 'ed')]),
);
const AFTER_STATE = wordSet(`now already again at for in as too right currently with anymore either upstairs downstairs
  here there successfully yet still just ? today tonight`);
const BE = wordSet('is are was were be been remains remain stays stay');
const SPEAKER = wordSet('i we have has am just also now already successfully ahead okay ok sure alright not never');

export function phrasesOf(sentence: string, layout: Layout): Phrase[] {
  const tokens = tokensOf(sentence);
  const mentions = new Map(mentionsIn(tokens, layout).map((mention) => [mention.start, mention]));
  let phrase: Phrase = { link: '', words: [], tokens: [], mentions: [] };
  const phrases = [phrase];
  for (let at = 0; at < tokens.length; ) {
    const word = tokens[at] ?? '';
    const mention = mentions.get(at);
    const end = mention?.end ?? at + 1;
    if (mention || !LINKS.has(word)) phrase.tokens.push(...tokens.slice(at, end));
    at = end;
    if (mention) phrase.mentions.push(mention);
    if (mention || !LINKS.has(word)) phrase.words.push(mention ? '@' : word);
    else if (phrase.words.length > 0) {
      phrase = { link: word, words: [], tokens: [], mentions: [] };
      phrases.push(phrase);
    } else if (/\w/.test(word) && phrase.link !== 'except') phrase.link = word;
  }
  return phrases.filter(({ words }) => words.length > 0).map((own) => ({ ...own, predicate: predicateOf(own.words) }));
}

function predicateOf(words: readonly string[]): Predicate | undefined {
  for (const at of words.keys()) {
    const predicate = predicateAt(words, at);
    if (predicate) return predicate;
  }
  return undefined;
}

function predicateAt(words: readonly string[], at: number): Predicate | undefined {
  const [word = '', next, previous = ''] = [words[at], words[at + 1], words[at - 1]];
  const before = words.slice(0, at);
  const leads = before.every((own) => SPEAKER.has(own));
  // In "an unlocked door" it describes, and claims nothing.
  if (DETERMINERS.has(previous) && previous !== 'that') return undefined;

  const particle = words.slice(at).find((own) => own === 'on' || own === 'off') as Condition | undefined;
  if (SWITCHED.has(word) && particle)
    return { at, kind: isPassiveState(before) ? 'state' : 'action', condition: particle };
  if (SWITCHING.has(word) && leads) return { at, kind: 'under_way', condition: particle };
  const result = UNDER_WAY.get(word);
  if (result && leads) return { at, kind: 'under_way', condition: conditionOf(result) };
  if (result && BE.has(previous)) return { at, kind: 'state', condition: conditionOf(result) };
  if (DONE.has(word) || (SWITCHED.has(word) && word !== 'shut'))
    return { at, kind: isPassiveState(before) ? 'state' : 'action' };

  const condition = conditionOf(word);
  if (condition === undefined) return undefined;
  const isPreposition = ['on', 'off'].includes(word) && next !== undefined && !AFTER_STATE.has(next);
  const takesObject = next !== undefined && (DETERMINERS.has(next) || ['@', 'it', 'them'].includes(next));
  if (isPreposition || (word === 'open' && takesObject && !before.includes('there'))) return undefined;
  const isAction = /ed$|^shut$/.test(word) && ((leads && (takesObject || at > 0)) || before.includes('been'));
  return { at, kind: isAction ? 'action' : 'state', condition };
}

/** "It is set to 21" tells how things are, where "it has been set" tells what was done. */
function isPassiveState(before: readonly string[]): boolean {
  return before.some((word) => BE.has(word)) && !before.includes('been') && !before.includes('now');
}
