import { DETERMINERS, wordSet } from '../text/words.js';
import { FINITE } from './assertion.js';
import type { Device } from './house.js';
import type { Phrase } from './phrases.js';

const FILLER = wordSet(`@ i we you it they them there is are was were be been being has have had did do does am now
  currently still already just also too both all everything else other others rest remaining one ones of in on at to for
  not no none nothing neither nor never okay ok sure yes yep done alright great right well as only fully successfully
  safely securely remains remain stays stay left kept leaving keeping again indeed definitely actually ? partly
  partially completely wide back moment presently some most two three four five them status state current reading`);

/**
 * The phrase whose predicate a bare subject shares: "I turned off the lamp and the fan", "the lamp and the fan are
 * off".
 */
export function predicateSourceOf(phrases: readonly Phrase[], index: number): Phrase | undefined {
  const phrase = phrases[index];
  if (phrase === undefined) return undefined;
  const previous = phrases.slice(0, index).findLast((own) => own.predicate);
  const next = phrases.slice(index + 1).find((own) => own.predicate);
  const takesObjects = previous?.predicate && previous.predicate.kind !== 'state' && !previous.words.includes('been');
  const isNounPhrase = phrase.words.length === 2 && DETERMINERS.has(phrase.words[0] ?? '') && phrase.link === 'and';
  if (phrase.mentions.length === 0) return takesObjects && isNounPhrase ? previous : undefined;
  if (!phrase.words.every(isFiller)) return undefined;
  const followsList = phrases.slice(phrases.indexOf(previous ?? phrase) + 1, index + 1)[0]?.link === ':';
  const looksBack =
    takesObjects ||
    followsList ||
    phrase.link === 'except' ||
    phrase.words.some((word) => FINITE.has(word) || word === 'not');
  return (looksBack ? previous : next) ?? previous ?? next;
}

function isFiller(word: string): boolean {
  return FILLER.has(word) || DETERMINERS.has(word) || /^-?\d/.test(word);
}

export function subjectOf(
  phrase: Phrase,
  phrases: readonly Phrase[],
  topic: readonly Device[],
  earlier: readonly { devices: Device[] }[],
): Device[] | undefined {
  const ofKind = (kind: string): Device[][] =>
    phrase.mentions.filter((own) => own.kind === kind).map((own) => own.devices);
  const inPlaces = ofKind('place').flat();
  const onTopic = (devices: Device[]): Device[] => devices.filter((device) => topic.includes(device));
  const groups = ofKind('device');
  // In "the only light on is the hall light", the narrower mention is the subject.
  const isWider = (group: Device[]): boolean =>
    groups.some((own) => own.length < group.length && own.every((device) => group.includes(device)));
  let devices = groups.filter((group) => !isWider(group)).flat();
  if (groups.length > 0 && devices.some((device) => inPlaces.includes(device)))
    devices = devices.filter((own) => inPlaces.includes(own));
  if (groups.length === 0 && inPlaces.length > 0) {
    const kinds = phrases
      .flatMap((own) => own.mentions)
      .flatMap((own) => (own.kind === 'device' ? own.devices : []))
      .map(({ kind }) => kind);
    const akin = inPlaces.filter(({ kind }) => kinds.includes(kind));
    devices = [onTopic(inPlaces), akin, inPlaces].find((group) => group.length > 0) ?? [];
  } else if (groups.length === 0) devices = onTopic(ofKind('hint').flat());

  const isNamed = groups.length > 0 || devices.length > 0;
  if (!phrase.words.some((word) => ['other', 'others', 'rest', 'else', 'remaining'].includes(word))) {
    if (isNamed) return devices;
    return phrase.words.some((word) => ['all', 'both', 'everything', 'none', 'nothing'].includes(word)) &&
      !unknownNounIn(phrase)
      ? [...topic]
      : undefined;
  }
  const spokenOf = earlier.flatMap((statement) => statement.devices);
  return (isNamed ? devices : topic).filter((device) => !spokenOf.includes(device));
}

export function unknownNounIn({ words, predicate }: Phrase): string | undefined {
  const lead = words.slice(0, predicate?.at);
  // What comes before "it is" only leads up to it.
  if (
    lead.some((word, at) => ['it', 'they'].includes(word) && lead.slice(at + 1).every(isFiller) && at < lead.length - 1)
  )
    return undefined;
  const subject = lead.findLast((word) => !isFiller(word) || word === '@');
  if (subject !== undefined || predicate?.kind === 'state') return subject;
  const rest = words.slice((predicate?.at ?? 0) + 1).filter((word) => word !== 'on' && word !== 'off');
  return rest[0] === 'it' || rest[0] === 'them'
    ? undefined
    : rest.slice(0, 2).find((word) => !isFiller(word) || word === '@');
}
