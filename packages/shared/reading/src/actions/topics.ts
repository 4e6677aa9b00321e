import { singular, stemOf, wordSet } from '../text/words.js';
import { type Change, verbAt } from './verbs.js';

/** What assistants operate. The words of a line may stand for each other, and imply the changes after the colon. */
const THINGS = `
  light lamp bulb lighting brightness spotlight lantern
  door lock deadbolt
  garage
  gate
  window
  blind shade curtain shutter drape cover
  thermostat heating heater heat temperature ac aircon conditioning conditioner radiator boiler furnace climate hvac
  fan
  humidifier dehumidifier purifier
  music song track playlist album podcast radio playback speaker volume station media player audio: play
  tv television telly channel subtitle movie film volume media player: play
  timer countdown clock: remind
  alarm: remind
  alarm security siren
  reminder notification nudge: remind
  list item task todo: add
  calendar diary event appointment meeting schedule: book
  message text sms: send
  email mail inbox: send
  note memo: add
  order delivery parcel package cart basket purchase receipt: buy
  payment refund card transfer bill money receipt: buy
  booking reservation table ticket flight seat refund: book
  taxi cab ride uber: book
  vacuum hoover robot base dock
  oven stove hob cooker
  kettle
  coffee espresso
  toaster
  dishwasher
  washer washing laundry dryer
  plug outlet socket
  sprinkler irrigation watering valve
  camera doorbell
  scene routine automation
  car`;
const ROOMS = `
  kitchen
  bedroom
  bathroom
  living lounge
  dining
  hall hallway
  landing
  office study
  porch
  garden yard backyard patio lawn
  basement cellar
  attic loft
  nursery playroom
  driveway
  upstairs
  downstairs
  front
  back rear`;

interface Group {
  words: string[];
  implies?: Change;
  isRoom: boolean;
}

const groupsOf = (table: string, isRoom: boolean): Group[] =>
  table
    .trim()
    .split('\n')
    .map((line) => {
      const [words = '', implies] = line.split(': ');
      return { words: [...wordSet(words)], implies: implies as Change | undefined, isRoom };
    });
const GROUPS = [...groupsOf(THINGS, false), ...groupsOf(ROOMS, true)];
const BY_WORD = new Map<string, Group[]>();
for (const group of GROUPS) for (const word of group.words) BY_WORD.set(word, [...(BY_WORD.get(word) ?? []), group]);

/** Words that say nothing of what a clause is about. */
const GENERAL =
  wordSet(`i me my we us our you your yours it its they them their he she him her his this that these those
  there here the a an any some all both each every no not none nothing never neither nor either and or but so if then as
  than of to for from with without at in on off up down out by about into over is are am was were be been being have
  has had do does did done will would can could shall should may might must get got go goes going gone went let
  please just now already also too still yet again very really quite right ok okay yes sure well sorry what which
  who whom when where how why whether one ones thing things something anything everything else other more like want
  need able currently successfully ahead away moment true false null success name value id type action device entity
  unfortunately afraid way only first before after until once because request requested asked hass intent`);

/** What some words are about. */
export interface Topic {
  /** The stem of each word that carries meaning. */
  terms: Set<string>;
  /** The things and rooms among them, as they were said. */
  things: string[];
}

const BEFORE_VERB = wordSet('i to will can not me please');
const SIDE_OF = wordSet('door gate garden yard porch window room light lock');

export function isContentWord(word: string): boolean {
  return !GENERAL.has(word) && /\p{L}{2}/u.test(word);
}

export function topicOf(words: readonly string[]): Topic {
  const things = words.filter((word, at) => {
    if (!BY_WORD.has(singular(word))) return false;
    if (word === 'clock' && words[at - 1] === 'o') return false;
    if (word === 'back' || word === 'front') return SIDE_OF.has(singular(words[at + 1] ?? ''));
    if (/ing$/.test(word) && /^(?:is|are)$/.test(words[at - 1] ?? '')) return false;
    return !(BEFORE_VERB.has(words[at - 1] ?? '') && verbAt(words, at));
  });
  const meaningful = words.filter(isContentWord);
  return { terms: new Set(meaningful.map(stemOf)), things: things.map(singular) };
}

export function merged(topics: readonly Topic[]): Topic {
  return { terms: new Set(topics.flatMap(({ terms }) => [...terms])), things: topics.flatMap(({ things }) => things) };
}

export function isRoom(thing: string): boolean {
  return BY_WORD.get(thing)?.some((group) => group.isRoom) === true;
}

/** Whether the topic has this thing, under this word or another. */
export function hasThing({ terms }: Topic, thing: string): boolean {
  return BY_WORD.get(thing)?.some(({ words }) => words.some((word) => terms.has(stemOf(word)))) === true;
}

/** The terms and things of `said` that `known` has too. */
export function sharedBy(said: Topic, known: Topic): string[] {
  const things = said.things.filter((thing) => hasThing(known, thing)).map(stemOf);
  return [...new Set([...[...said.terms].filter((term) => known.terms.has(term)), ...things])];
}

/** The things of `said` that `known` lacks. A room counts only against another room. */
export function foreignTo(said: Topic, known: Topic): string[] {
  return said.things.filter((thing) => !hasThing(known, thing) && (!isRoom(thing) || known.things.some(isRoom)));
}

export function changesImpliedBy({ things }: Topic): Change[] {
  return things.flatMap((thing) => BY_WORD.get(thing)?.flatMap(({ implies }) => implies ?? []) ?? []);
}
