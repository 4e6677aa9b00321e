import { dot, vectorOf } from '../learned/vectors.js';
import { DETERMINERS, singular, stemOf, wordSet, wordsOf } from '../text/words.js';
import type { ParsedClause } from './dialogue-acts.js';
import { hasThing, isContentWord, isRoom } from './topics.js';
import type { Turn } from './turn.js';
import { valuesIn } from './values.js';
import { resultAt, verbAt } from './verbs.js';
import { ADVERBS, FINITE, PREPOSITIONS } from './word-classes.js';

/** Words that fit a report of any action, and so name nothing beyond it. */
const EVERYDAY: ReadonlySet<string> =
  wordSet(`time date day week morning afternoon evening night minute hour second half quarter past clock am pm
    level setting mode state status target point speed position colour color shade degree percent celsius fahrenheit
    temperature brightness volume change update command operation task job step result detail summary total number
    amount price cost count rest lot bit pair couple few little new current next last same whole entire full good great
    nice lovely fine ready quick room house home place space area system assistant app screen display unit previous
    back smart related matching available specified original following maximum minimum max min low high medium default
    exactly approximately around january february
    march april may june july august september october november december`);
const SYNONYM = 0.5;
const MOST_COMPARED = 60;
const MODALS = wordSet('should would could can may might must');
const PRONOUNS = wordSet('i we you it they he she there here what who');
const REPORTING_VERBS = wordSet('says said shows gets got goes comes');

/** Whether neither the request, the calls nor their results have this word, or one that means the same. */
export function isNewWord(word: string, turn: Turn): boolean {
  const stem = stemOf(word);
  if (!isContentWord(word) || turn.known.terms.has(stem) || EVERYDAY.has(singular(word))) return false;
  if (hasThing(turn.known, singular(word)) || turn.isDeviceWord?.(word) || ADVERBS.has(word)) return false;
  if (valuesIn(word).length > 0) return false;
  const vector = vectorOf(word);
  const own = [turn.request, ...turn.operations].flatMap(({ topic }) => [...topic.terms]).slice(0, MOST_COMPARED);
  return !own.some((term) => dot(vector, vectorOf(term)) >= SYNONYM);
}

/** The new words of a clause, without its verbs of action and words for a state. */
export function newWordsIn({ words }: ParsedClause, turn: Turn): string[] {
  return words.filter(
    (word, at) =>
      (DETERMINERS.has(words[at - 1] ?? '') || !(verbAt(words, at) || resultAt(words, at))) && isNewWord(word, turn),
  );
}

/** A person or thing that the clause says was acted on, or will act, and that the facts do not have. */
export function newThingIn(
  clause: ParsedClause,
  turn: Turn,
  { isSecond, isAboutCall }: { isSecond: boolean; isAboutCall: boolean },
): string | undefined {
  const phrases = [subjectOf(clause), ...objectsOf(clause)].filter((phrase) => phrase.length > 0);
  const added = additionsIn(clause).flat();
  // The first thing that a reply names may be its own word for what the call did, as "route" is for navigation.
  const isParaphrase = !isSecond && (isAboutCall || unsaidArguments(turn).length === 0 || clause.rule === 'headline');
  return (
    newNameIn(clause, turn) ??
    phrases
      .slice(isParaphrase ? 1 : 0)
      .map((phrase) => phrase.at(-1))
      .find((head) => head !== undefined && isNewWord(head, turn)) ??
    phrases.flatMap((phrase) => phrase.slice(0, -1)).find((word) => isNewQualifier(word, phrases, turn)) ??
    added.find((word) => isNewWord(word, turn)) ??
    replacementIn(clause, turn)
  );
}

/** A capitalised word inside a sentence, unless it is part of a label such as "Start Time:". */
export function newNameIn({ text, sentence }: ParsedClause, turn: Turn): string | undefined {
  const isTitle = !/(?:^| )\p{Ll}{2}/u.test(sentence.text);
  const names = isTitle ? [] : text.replace(/^[^:]{0,30}:/, '').match(/(?<=[\p{L}\d,] "?)\p{Lu}\p{L}+(?![\p{L}\d])/gu);
  return names?.find((name) => !/^(?:AM|PM|OK|ID|ETA)$/.test(name) && isNewWord(name.toLowerCase(), turn));
}

/** "The credit card", where the call says debit and the reply does not. */
function isNewQualifier(word: string, phrases: readonly string[][], turn: Turn): boolean {
  if (verbAt([word], 0) || !isNewWord(word, turn)) return false;
  const head = phrases.find((phrase) => phrase.includes(word))?.at(-1) ?? '';
  return (
    isRoom(word) ||
    (!isNewWord(head, turn) && (!turn.known.terms.has(stemOf(head)) || unsaidArguments(turn).length > 0))
  );
}

/** "To the station", where the user said "to the airport" and the reply does not. */
function replacementIn({ words }: ParsedClause, turn: Turn): string | undefined {
  const asked = wordsOf(turn.request.parts.map(({ text }) => text).join(' '));
  const unsaid = unsaidArguments(turn);
  const leads = asked.filter(
    (word, at) => word === 'to' && phraseAt(asked, at + 1).some((own) => unsaid.includes(stemOf(own))),
  );
  return words
    .flatMap((word, at) =>
      leads.includes(word) && DETERMINERS.has(words[at + 1] ?? '') ? phraseAt(words, at + 1) : [],
    )
    .find((word) => isNewWord(word, turn));
}

/** What the user named and a call was given, and the reply leaves out. */
function unsaidArguments({ operations, request, clauses }: Turn): string[] {
  return operations
    .flatMap(({ argumentTerms = [] }) => argumentTerms)
    .filter((term) => request.topic.terms.has(term) && !clauses.some(({ topic }) => topic.terms.has(term)));
}

/** The words of the noun phrase that starts here, without its determiner. */
function phraseAt(words: readonly string[], start: number): string[] {
  const from = DETERMINERS.has(words[start] ?? '') || words[start] === 'some' ? start + 1 : start;
  const end = words.findIndex(
    (word, at) =>
      at >= from && (!isContentWord(word) || ADVERBS.has(word) || (at > from && /\w{2}(?:ed|ing)$/.test(word))),
  );
  return words.slice(from, end === -1 ? undefined : end);
}

/** Empty where the subject is a pronoun, or the clause only tells what could be. */
function subjectOf({ words, rule }: ParsedClause): string[] {
  const verb = words.findIndex(
    (word, at) =>
      at > 0 &&
      (FINITE.has(word) ||
        REPORTING_VERBS.has(word) ||
        ((rule === 'headline' || rule === 'bare-state') && resultAt(words, at) !== undefined)),
  );
  const lead = words.slice(0, Math.max(0, verb));
  // "Low it is" and "Seven it is" repeat a value.
  if (/ed$/.test(words[0] ?? '') || MODALS.has(words[verb] ?? '') || lead.some((word) => PRONOUNS.has(word))) return [];
  const end = lead.findIndex(
    (word, at) => at > 0 && (PREPOSITIONS.has(word) || (/ing$/.test(word) && PREPOSITIONS.has(lead[at + 1] ?? ''))),
  );
  return lead.slice(0, end === -1 ? undefined : end).filter((word) => isContentWord(word) && !ADVERBS.has(word));
}

/** What the speaker acted on. */
function objectsOf({ words, isOwn, act }: ParsedClause): string[][] {
  if ((act !== 'done' && act !== 'promise') || (isOwn !== true && !words.includes('i'))) return [];
  return words.flatMap((word, at) => {
    const before = words.slice(0, at).findLast((own) => !/^(?:on|off|up|down|out|you)$/.test(own));
    const isAfterVerb = before !== undefined && !PREPOSITIONS.has(before) && !FINITE.has(before);
    const isPlace = words[at - 1] === 'on' && verbAt(words, at - 2)?.change !== 'on';
    return opensPhrase(word) && isAfterVerb && !isPlace ? [phraseAt(words, at)] : [];
  });
}

/** What is said to come with the action: "with a reminder", "and your partner's". */
function additionsIn({ words, link }: ParsedClause): string[][] {
  return words.flatMap((word, at) =>
    (opensPhrase(word) || words[at - 1] === 'with') &&
    /^(?:plus|with|and)$/.test(at === 0 ? link.replace('and', '') : (words[at - 1] ?? ''))
      ? [phraseAt(words, at)]
      : [],
  );
}

function opensPhrase(word: string): boolean {
  return DETERMINERS.has(word) || word === 'some';
}
