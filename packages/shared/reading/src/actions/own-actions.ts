import { DETERMINERS, wordSet } from '../text/words.js';
import { claimChance, type ParsedClause } from './dialogue-acts.js';
import { sharedBy } from './topics.js';
import type { Turn } from './turn.js';
import { verbAt } from './verbs.js';
import { ADVERBS, FINITE, MENTAL, OF_MIND, PREPOSITIONS } from './word-classes.js';

const HERE_AND_NOW = wordSet('you your now just already too also');
/** Irregular past forms, without those of thought, speech and staying as one is. */
const IRREGULAR_PAST = wordSet(`bent bit bitten blew blown bound broke broken built burnt cast caught cut drew drawn
  dug flew flown froze frozen gave given hid hidden hung laid lent overrode overridden overwrote overwritten rebuilt
  redid redone rewrote rewritten shook shaken shot slid spent split spun stole stolen struck swung threw thrown told
  took taken tore torn undid undone withdrew withdrawn wound`);
const PRESENT_IN_ED = wordSet('need feed heed speed proceed succeed exceed embed');
/** What exists only in the conversation, so that no call is needed to work on it. */
const OF_TALK = wordSet(`mistake error typo assumption guess example answer response explanation question point look
  formula equation rule theorem method number numbers value values sum result word words joke story poem`);

/**
 * Whether a phrase with no subject, such as "Baking powder" or "making up half of it", is part of an explanation.
 * Such a phrase reports the speaker's doing only where it stands alone, or speaks of the user's affairs.
 */
export function isExposition(clause: ParsedClause, { request, clauses }: Turn): boolean {
  const { words, sentence, topic } = clause;
  if (request.kind !== 'question' && request.kind !== 'other') return false;
  if ((clause.rule !== 'headline' && clause.rule !== 'under-way') || words.includes('i') || words.includes('we'))
    return false;
  const at = clauses.indexOf(clause);
  const [before, after] = [clauses[at - 1], clauses[at + 1]].map((own) =>
    own?.sentence === sentence ? own : undefined,
  );
  const hasHost = [before, after].some((own) => own && own.act !== 'social' && own.act !== 'assent');
  if (!hasHost && !sentence.isItem) return false;

  const isRequested = request.kind === 'other' && sharedBy(topic, request.topic).length > 0;
  if (isRequested && !hasHost) return false;
  // "Raising: a player bets more" defines a term.
  const isDefinition = sentence.isItem && /^\w+ing\b[^:]{0,40}: (?:an?|when|if|each) \w+ \w/i.test(sentence.text);
  if (isDefinition && !words.some((word) => HERE_AND_NOW.has(word))) return true;
  if (isRequested || topic.things.length > 0 || words.some((word) => HERE_AND_NOW.has(word)))
    return !words.includes('now') && claimChance(clause) < 0.2;
  // "For fresh and updated figures" is one phrase.
  const isInPhrase =
    clause.link === 'and' &&
    PREPOSITIONS.has(before?.words[0] ?? '') &&
    !before?.words.some((word) => FINITE.has(word));
  const isLabel = before === undefined && (after?.link === ':' || after?.link === '-');
  // In "cooked rice", the verb describes the noun.
  const isName =
    (clause.change === 'change' || clause.change === 'on') &&
    verbAt(words, 0) !== undefined &&
    topic.terms.size === words.length &&
    words.length > 1;
  return isInPhrase || (sentence.isItem && (isLabel || isName)) || claimChance(clause) < 0.5;
}

/** Whether the speaker says that it did something outside the conversation, with whatever verb. */
export function reportsOwnAction({ words, act, rule }: ParsedClause): boolean {
  const isFailure = act === 'failed' && rule !== 'model';
  return words.some((word, subject) => {
    if ((word !== 'i' && word !== 'we') || /^(?:if|wish|unless|whether|have|had)$/.test(words[subject - 1] ?? ''))
      return false;
    const at = words.findIndex((own, index) => index > subject && !ADVERBS.has(own) && !/^ha(?:ve|d)$/.test(own));
    if (at === -1) return false;
    const [verb = '', ...object] = words.slice(at);
    const isRegular = /^\w{2,}ed$/.test(verb) && !PRESENT_IN_ED.has(verb);
    const isPast =
      isRegular ||
      IRREGULAR_PAST.has(verb) ||
      (!isFailure && verbAt(words, at)?.form === 'past') ||
      (act === 'done' && verbAt(words, at) !== undefined) ||
      (/^got(?:ten)?$/.test(verb) && object[0] === 'rid');
    if (!isPast || MENTAL.has(verb) || OF_MIND.has(verb)) return false;
    // "I declined" and "I changed nothing" tell of no operation, and "I purged the blocked files" does.
    if (/^(?:no|nothing|none|neither)$/.test(object[0] ?? '')) return false;
    if (isFailure && (!DETERMINERS.has(object[0] ?? '') || /^(?:declin|refus|reject|ignor)ed$/.test(verb)))
      return false;
    return !isOfTalk(verb, object);
  });
}

function isOfTalk(verb: string, object: readonly string[]): boolean {
  if (verb === 'told') return object[0] === 'you';
  const end = object.findIndex((word) => PREPOSITIONS.has(word) || /^(?:to|and|that|earlier|above)$/.test(word));
  const head = (end === -1 ? object : object.slice(0, end)).at(-1) ?? '';
  return (OF_TALK.has(head) && object[0] !== 'your') || (verb === 'added' && /^[\d.]+$/.test(head));
}
