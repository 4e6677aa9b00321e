import { COLOUR_NAMES, type Colour } from '../pictures/colours.js';

/** A place as an instruction names it. */
export type Mention =
  | { kind: 'zone' | 'landmark'; name: string }
  /** The zone that holds a landmark, such as "the room with the charger". The landmark may not have been seen yet. */
  | { kind: 'holder'; of: Mention | undefined }
  | { kind: 'colour'; colour: Colour; isPost: boolean }
  /** Every zone that the instruction does not send the robot to. */
  | { kind: 'others' };

export interface Instruction {
  /** In the order in which to go there. */
  stops: Mention[];
  keepOff: Mention[];
  /** The distance to keep from people, where it says one. */
  apart?: number;
}

const FORBIDS = /\b(?:avoid\w*|off|out of|away from|clear of|around|round|not|no|never|without|\w+n't)\b/;
const SENDS = /\b(?:go|drive|head|visit|reach|return|come|move|get|find|take|bring|fetch|stop|call|pass|enter|then)\b/;
const CLAUSE_END = new RegExp(
  String.raw`[;:!?]|[.,](?!\d)|\b(?:and|but|while)\b|` +
    String.raw`(?=\b(?:then|without|avoiding|keeping|staying|before|after|via|by way of)\b)`,
);
const HOLDER = /\b(?:room|zone|area|one|bay|mat) (?:with|that has|that holds|where|containing|holding)\b/;
const POST = /^ (?:post|pole|marker|beacon|landmark|flag|pillar|cone)/;

function indexOfWords(text: string, name: string): number {
  const plain = (words: string): string => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ' ');
  return ` ${plain(text)} `.indexOf(` ${plain(name)} `);
}

function mentionsIn(clause: string, zones: readonly string[], landmarks: readonly string[]): Mention[] {
  const holder = HOLDER.exec(clause);
  if (holder) {
    const [of] = mentionsIn(clause.slice(holder.index + holder[0].length), [], landmarks);
    return [{ kind: 'holder', of: of?.kind === 'colour' ? { ...of, isPost: true } : of }];
  }
  const found: [at: number, mention: Mention][] = [];
  let rest = clause;
  const take = (name: string, mention: (after: string) => Mention): void => {
    for (let at = indexOfWords(rest, name); at >= 0; at = indexOfWords(rest, name)) {
      found.push([at, mention(rest.slice(at + name.length))]);
      rest = rest.slice(0, at) + ' '.repeat(name.length) + rest.slice(at + name.length);
    }
  };
  const named = [
    ...zones.map((name) => ({ kind: 'zone', name }) as const),
    ...landmarks.map((name) => ({ kind: 'landmark', name }) as const),
  ];
  for (const place of named.sort((a, b) => b.name.length - a.name.length)) take(place.name, () => place);
  if (found.length === 0)
    for (const colour of COLOUR_NAMES) take(colour, (after) => ({ kind: 'colour', colour, isPost: POST.test(after) }));
  if (/\bothers?\b/.test(rest)) found.push([clause.length, { kind: 'others' }]);
  return found.sort(([a], [b]) => a - b).map(([, mention]) => mention);
}

/** Reads plain English orders, clause by clause, given the names that the robot knows. */
export function readInstruction(words: string, zones: readonly string[], landmarks: readonly string[]): Instruction {
  const text = words.toLowerCase().replaceAll('’', "'");
  const instruction: Instruction = { stops: [], keepOff: [] };
  const { stops, keepOff } = instruction;
  let isForbidding = false;
  /** Places that an opening "before ..." put off until the next clause has been done. */
  let postponed: Mention[] = [];
  let lastCount = 0;
  for (const clause of text.split(CLAUSE_END).map((part) => part.trim())) {
    // A clause with no verb, such as the last of a list, goes with the one before.
    isForbidding = FORBIDS.test(clause) || (isForbidding && !SENDS.test(clause));
    const mentions = mentionsIn(clause, zones, landmarks);
    if (mentions.length === 0) continue;
    if (isForbidding) keepOff.push(...mentions);
    else if (clause.startsWith('before') && stops.length === 0) postponed = mentions;
    else {
      const isEarlier = /^(?:after(?! that)|via|by way of)\b|\bfirst\b/.test(clause);
      stops.splice(isEarlier ? stops.length - lastCount : stops.length, 0, ...mentions);
      lastCount = mentions.length;
    }
  }
  stops.push(...postponed);
  const apart = /(\d+(?:\.\d+)?) ?(?:m|metres?|meters?)\b/.exec(text)?.[1];
  return apart === undefined ? instruction : { ...instruction, apart: Number(apart) };
}
