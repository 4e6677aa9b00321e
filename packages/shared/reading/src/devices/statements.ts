import type { ParsedClause } from '../actions/dialogue-acts.js';
import { normalised, wordSet } from '../text/words.js';
import { assertedIn } from './assertion.js';
import { type Condition, describedBy } from './conditions.js';
import type { Device, Layout } from './house.js';
import { type Phrase, type Predicate, phrasesOf } from './phrases.js';
import { completed, REWORDINGS } from './rewording.js';
import { predicateSourceOf, subjectOf, unknownNounIn } from './subjects.js';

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

const NEGATIONS = wordSet('not never no none nothing neither nor');
const SOME = wordSet(
  'some most one two three four five six seven several few couple following these 1 2 3 4 5 6 7 8 9',
);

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
