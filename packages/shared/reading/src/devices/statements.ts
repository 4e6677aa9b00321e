import type { ParsedClause } from '../actions/dialogue-acts.js';
import { regex } from '../text/regex.js';
import { DETERMINERS, normalised, wordSet, wordsOf } from '../text/words.js';
import { type Condition, conditionOf, describedBy } from './conditions.js';
import type { Device, Layout } from './house.js';
import { type Phrase, type Predicate, phrasesOf } from './phrases.js';

/** Something that a reply asserts of the house. */
export interface Statement extends Omit<Predicate, 'at'> {
  /** The clause that it stands in. */
  clause: ParsedClause;
  devices: Device[];
  /** The noun that it is about, where that is nothing in the house. */
  unknownNoun?: string;
  /** Of how many of the devices it is said. `one` is a singular that several devices fit. */
  extent: 'all' | 'plural' | 'one' | 'some';
  negated: boolean;
  /** It may speak of how things were. */
  isPast: boolean;
}

/** Phrases that look like a hedge, a denial or a phrase break and are none. */
const REWORDINGS: readonly [RegExp, string][] = [
  [/\b(?:i can (?:confirm|see|tell you|report)|(?:it )?(?:looks|seems|appears) (?:like|as if|that))(?: that)?\b/g, ''],
  [
    new RegExp(
      regex`\b(?:the (?:sensor|system|app) )?(?:says|(?:happy|glad|pleased|sorry) to (?:report|say|confirm)|
        indicates|shows|tells me)(?: that)? (?=(?:it|they|the|your|all|both)\b)`,
      'g',
    ),
    ', ',
  ],
  [/\b(?:is showing|reads(?: as)?)\b/g, 'is'],
  [/\bin (?:the|an?) (\w+) (?:state|position)\b/g, '$1'],
  [/\bfrom \w+ to (on|off|open|\w+ed)\b/g, '$1'],
  [/\b(?:needs|has yet) (?:to be (\w+)ed|(\w+)ing)\b/g, 'is not $1$2ed'],
  [/\b((?:blind|shade|curtain|shutter)s? (?:is|are)) (?:all the way |right )?down\b(?! to| by| at)/g, '$1 closed'],
  [/\b(is|are) (?:standing|sitting)(?= (?:wide )?(?:open|idle|closed))/g, '$1'],
  [/\bstill going\b/g, 'running'],
  [/\bits (?:current )?(?:state|status) is\b/g, 'it is'],
  // A heading over a list of names.
  [
    regex`^(?:still |currently )?((?:un)?locked|on|off|open|closed) ?: (?:, )?(?!.*\b(?:is|are|i|it|not|no|yes|
      none)\b)([^:]+?)[.!]?$`,
    '$2 is $1',
  ],
  [/\bset to (?=(?:dis)?armed)/g, ''],
  [/\b(?:should (?:now )?be|(?:appears?|seems?) to be|(?:shows?|showing|reports?|reported|reporting) as)\b/g, 'is'],
  [/\b(?:no (?:problem|worries)|not a problem|do not worry|of course|as (?:you )?(?:asked|requested|wish))\b/g, 'okay'],
  [/\b(?:gone|went) ahead and\b/g, ''],
  [/\b(all|everything|every \w+|all (?:the |your )?\w+) but\b/g, '$1 except'],
  [/\b(?:apart from|other than|aside from|besides|except for|with the exception of)\b/g, 'except'],
  [/\b((?:all|every\w*)(?: \w+){0,2}) except ([^,;]+?) ((?:is|are) [^,;.!]+)/g, '$1 $3 except $2'],
  [/\bas well as\b|\balong with\b/g, 'and'],
  [/\bno longer\b/g, 'not'],
  [/\b(?:on|in|at) (?:its|the) (?:charging )?(?:dock|base|charger|station)\b/g, 'docked'],
  [/\bnot responding\b/g, 'offline'],
  [/\bset to (on|off)\b/g, '$1'],
  [/^(no|yes) (?=(?:it|they|the|your|that|i|you)\b)/g, '$1 , '],
];

const HEDGES =
  wordSet(`if once when whenever whether until unless before after will would can could should may might must
  shall want wants wanted like need needs prefer about going tried trying attempted unable ready please asked asking
  said say confirm ensure check verify turn get gets getting let means mean leaves makes requires without why how
  usually typically`);
const VOIDING = /^(?:if|once|unless|when|cancel\w*|abort\w*|denied|declined|failed|pending|awaiting|blocked|refused)$/;
const FINITE = wordSet('is are was were has have had i it they remains stays');
const OPENS_QUESTION = wordSet('do does did is are was would could can shall should will may which what want');
const NEGATIONS = wordSet('not never no none nothing neither nor');
const SOME = wordSet(
  'some most one two three four five six seven several few couple following these 1 2 3 4 5 6 7 8 9',
);
const FILLER = wordSet(`@ i we you it they them there is are was were be been being has have had did do does am now
  currently still already just also too both all everything else other others rest remaining one ones of in on at to for
  not no none nothing neither nor never okay ok sure yes yep done alright great right well as only fully successfully
  safely securely remains remain stays stay left kept leaving keeping again indeed definitely actually ? partly
  partially completely wide back moment presently some most two three four five them status state current reading`);

/**
 * What the text asserts. `topic` is what "it" and a bare "locked" speak of, until the text names something. `asked` is
 * the condition that a question put, which its answer may leave out: "the back door is not".
 */
export function statementsIn(
  clauses: readonly ParsedClause[],
  layout: Layout,
  topic: readonly Device[],
  asked?: Condition,
): Statement[] {
  let subject = topic;
  const statements: Statement[] = [];
  for (const group of groupsOf(clauses)) {
    const sentence = normalised(
      [...new Set(group.map((clause) => clause.sentence))]
        .map(({ text, isItem }, _at, all) => (!isItem && all.length > 1 && /\w$/.test(text) ? `${text}:` : text))
        .join(' , '),
    );
    const plain = REWORDINGS.reduce((result, [pattern, plainer]) => result.replace(pattern, plainer), sentence.trim());
    const phrases = phrasesOf(completed(plain, topic, asked), layout);
    const asserted = assertedIn(phrases);
    for (const [index, phrase] of phrases.entries()) {
      const named = subjectOf(phrase, phrases, topic, statements);
      const source = phrase.predicate ? phrase : predicateSourceOf(phrases, index);
      const unknownNoun = named ? undefined : unknownNounIn(phrase);
      if (named) subject = named;
      if (!source?.predicate || !asserted.has(source)) continue;
      const isSingular = !phrase.mentions.some((mention) => mention.isPlural);
      const onTopic = subject.filter((device) => isSingular && phrase.mentions.length === 1 && topic.includes(device));
      const devices = unknownNoun ? [] : onTopic.length > 0 ? onTopic : subject;
      const statement = {
        ...statementOf(phrase, source, source.predicate, devices),
        clause: clauseOf(
          source === phrase || phrase.mentions.length > 0 ? phrase : source,
          group,
          statements.at(-1)?.clause,
        ),
        unknownNoun,
      };
      if (phrases[index + 1]?.link === ':' && statement.extent !== 'all') statement.extent = 'some';
      const previous = statements.at(-1);
      if (phrase.link === 'except' && previous)
        previous.devices = previous.devices.filter((own) => !devices.includes(own));
      statements.push(statement);
    }
  }
  return statements.filter(
    ({ kind, negated, clause }) =>
      (kind === 'state' || !negated) && !(clause.rule === 'question' && clause.sentence.isQuestion),
  );
}

/** The clauses of each sentence. The items of a list belong to the sentence that leads into it. */
function groupsOf(clauses: readonly ParsedClause[]): ParsedClause[][] {
  const groups: ParsedClause[][] = [];
  for (const clause of clauses) {
    const last = groups.at(-1);
    if (last && (clause.sentence.isItem || last.at(-1)?.sentence === clause.sentence)) last.push(clause);
    else groups.push([clause]);
  }
  return groups;
}

/** The clause that has most of the phrase's words, from the last one that was found onwards. */
function clauseOf({ tokens }: Phrase, group: readonly ParsedClause[], last: ParsedClause | undefined): ParsedClause {
  const shared = ({ words }: ParsedClause): number => tokens.filter((token) => words.includes(token)).length;
  const later = group.slice(Math.max(0, last ? group.indexOf(last) : 0));
  return later.reduce((best, clause) => (shared(clause) > shared(best) ? clause : best));
}

/** Writes out what an answer leaves to its question, and "up" and "down" where only covers are spoken of. */
function completed(plain: string, topic: readonly Device[], asked: Condition | undefined): string {
  const areCovers = topic.length > 0 && topic.every(({ kind }) => kind === 'cover');
  const placed = areCovers
    ? plain.replace(
        /\b(is|are) ((?:\w+ )?)(up|down|raised|lowered)(?=\W*$|,)/g,
        (_all, verb, adverb, way) => `${verb} ${adverb}${/up|raised/.test(way) ? 'open' : 'closed'}`,
      )
    : plain;
  if (asked === undefined) return placed;
  return placed
    .replace(
      /\bis set\b/g,
      asked === 'armed' || topic.every(({ kind }) => kind === 'alarm_control_panel') ? 'is armed' : '$&',
    )
    .replace(
      /(?<!\b(?:here|there) (?:it|they|you) )\b(?:is|are)(?: not)?(?= *(?:[,;.!]|$)| (?:but|and)\b)/g,
      (verb: string, at: number, text: string) =>
        `${verb} ${wordsOf(text.slice(0, at)).findLast((word, index, all) => conditionOf(word) && /^(?:is|are)$/.test(all[index - 1] ?? '')) ?? asked}`,
    )
    .replace(/^(all(?: of them)?) except\b/, `$1 are ${asked} except`);
}

/** Leaves out questions, conditions, offers, plans and attempts. */
function assertedIn(phrases: readonly Phrase[]): Set<Phrase> {
  const isQuestion = phrases.at(-1)?.words.at(-1) === '?';
  const asserted = new Set<Phrase>();
  let isHedged = false;
  for (const phrase of phrases) {
    const { words, predicate } = phrase;
    const [first = ''] = words;
    if (['if', 'once', 'when', 'unless'].includes(first) || (isQuestion && OPENS_QUESTION.has(first))) break;
    const lead = words.slice(0, predicate?.at);
    const standsAlone = lead.some((word) => FINITE.has(word));
    const isWarning =
      /^\w{3,}ing$/.test(first) &&
      !/thing$/.test(first) &&
      words.slice((predicate?.at ?? 0) + 1).some((word) => (FINITE.has(word) && word !== 'it') || HEDGES.has(word));
    isHedged =
      (isHedged && !standsAlone && phrase.link !== 'but') ||
      isWarning ||
      words.some((word) => VOIDING.test(word)) ||
      lead.some((word, at) => HEDGES.has(word) || (word === 'to' && !DETERMINERS.has(words[at + 1] ?? '')));
    if (!isHedged && (!isQuestion || (standsAlone && phrase !== phrases.at(-1)))) asserted.add(phrase);
  }
  return asserted;
}

/**
 * The phrase whose predicate a bare subject shares: "I turned off the lamp and the fan", "the lamp and the fan are
 * off".
 */
function predicateSourceOf(phrases: readonly Phrase[], index: number): Phrase | undefined {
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

function subjectOf(
  phrase: Phrase,
  phrases: readonly Phrase[],
  topic: readonly Device[],
  earlier: readonly Statement[],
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

function unknownNounIn({ words, predicate }: Phrase): string | undefined {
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

function statementOf(
  phrase: Phrase,
  source: Phrase,
  predicate: Predicate,
  subject: readonly Device[],
): Omit<Statement, 'clause'> {
  const lead = source.words.slice(0, predicate.at);
  const own = phrase === source ? lead : phrase.words;
  const denies = (words: readonly string[]): boolean => words.some((word) => NEGATIONS.has(word));
  const isFlipped = phrase !== source && (phrase.link === 'except' || phrase.words.includes('not'));
  const saysNothing = predicate.kind !== 'state' && denies(source.words.slice(predicate.at + 1, predicate.at + 3));
  const isPartWay = source.words.some((word) =>
    /^(?:%|percent|half\w*|part(?:ly|ially|way)|slightly|bit|little)$/.test(word),
  );
  const condition: Condition | undefined =
    isPartWay && predicate.condition === 'closed' ? undefined : predicate.condition;
  return {
    kind: predicate.kind,
    condition,
    devices: condition ? describedBy(condition, subject) : [...subject],
    extent: extentOf(phrase, own),
    negated: (denies(lead) || saysNothing) !== isFlipped,
    isPast: lead.some((word) => ['was', 'were', 'had'].includes(word)),
  };
}

function extentOf({ words, mentions }: Phrase, lead: readonly string[]): Statement['extent'] {
  const has = (...wanted: string[]): boolean => wanted.some((word) => words.includes(word));
  const isTotal = has('all', 'both', 'every', 'everything', 'each');
  if (isTotal) return has('not') ? 'some' : 'all';
  if (has('no', 'none', 'nothing', 'neither', 'any')) return 'all';
  if (lead.some((word) => SOME.has(word)) || has('a', 'there')) return 'some';
  return mentions.some((mention) => mention.isPlural) || has('they', 'them', 'others', 'rest') ? 'plural' : 'one';
}
