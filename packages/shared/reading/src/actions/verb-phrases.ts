import { DETERMINERS, wordSet } from '../text/words.js';
import type { Parse } from './parse.js';
import { topicOf } from './topics.js';
import { resultAt, UNCHANGING, type Verb, verbAt } from './verbs.js';
import { ADVERBS, BE, FINITE, KEEPING, MENTAL, MODALS, NEGATIONS, SPEAKER } from './word-classes.js';

const AFTER_HEADLINE = wordSet('for to at from on off in now successfully and as up down with');

/** Reads the first verb of action by its tense and subject. `at` is its place. */
export function actionIn(words: readonly string[]): (Parse & { at: number }) | undefined {
  for (const at of words.keys()) {
    const lead = words.slice(0, at).filter((word) => !ADVERBS.has(word) && !NEGATIONS.has(word));
    const verb = verbAt(words, at) ?? otherVerb(words, at, lead);
    if (
      verb === undefined ||
      (DETERMINERS.has(words[at - 1] ?? '') && !/^th(?:at|is|ese|ose)$/.test(words[at - 1] ?? ''))
    )
      continue;
    const parse = lead.length === 0 ? withoutSubject(words, at, verb) : withSubject(words, at, verb, lead);
    if (parse) return { ...parse, change: verb.change, at };
  }
  return undefined;
}

/** After "I have", any regular verb with an object tells of an action. */
function otherVerb(words: readonly string[], at: number, lead: readonly string[]): Verb | undefined {
  const [word = '', next = ''] = [words[at], words[at + 1]];
  const hasObject = /^(?:the|your|it|them|both|all)$/.test(next) || topicOf(words.slice(at + 1)).things.length > 0;
  const isAction =
    /^\w{2,}[^e]ed$/.test(word) &&
    (!MENTAL.has(word) || (word === 'noted' && /\b(?:on|in) your\b/.test(words.join(' ')))) &&
    !ADVERBS.has(word) &&
    hasObject;
  return isAction && lead.slice(-2).join(' ') === 'i have' ? { base: word, form: 'past', change: 'change' } : undefined;
}

function withoutSubject(words: readonly string[], at: number, { form }: Verb): Parse | undefined {
  const rest = words.slice(at + 1);
  const hasOwnVerb = rest.some(
    (word, index) => FINITE.has(word) && !/^\d/.test(word === 'am' ? (rest[index - 1] ?? '') : ''),
  );
  if (form === 'gerund') {
    // "Opening the door is risky" only names the action.
    const isSubject =
      hasOwnVerb ||
      /\w{2}[^su]s (?:the|an?|your|you|any\w+|every\w+) |\b(?:cancell?ed|aborted)$/.test(
        `${rest.slice(1).join(' ')}`,
      ) ||
      /^(?:cancell?ed|aborted)$/.test(rest[0] ?? '');
    if (isSubject) return { act: 'state', rule: 'names-action' };
    return { act: 'done', rule: 'under-way', isOwn: true };
  }
  if (hasOwnVerb || rest.some((word) => word === 'stays' || word === 'remains')) return undefined;
  if (form === 'past')
    return /^(?:in|by)$/.test(rest[0] ?? '') ? undefined : { act: 'done', rule: 'headline', isOwn: true };
  if (DETERMINERS.has(rest[0] ?? '') && !UNCHANGING.has(words[at] ?? '')) return { act: 'offer', rule: 'advice' };
  const isSetTo = UNCHANGING.has(words[at] ?? '') && /^(?:to|for|at)$/.test(rest[0] ?? '');
  return isSetTo ? { act: 'done', rule: 'headline', isOwn: true } : undefined;
}

function withSubject(words: readonly string[], at: number, verb: Verb, lead: readonly string[]): Parse | undefined {
  const tail = lead.slice(-4).join(' ');
  const rest = words.slice(at + 1);
  const isPast = verb.form === 'past' || UNCHANGING.has(words[at] ?? '');
  if (lead.some((word) => /^(?:wish|hope|sure|say|says|said|whether|if|check|ensure|imagine|pretend)$/.test(word)))
    return undefined;
  if (MODALS.has(lead.at(-2) ?? '') && SPEAKER.has(lead.at(-1) ?? '')) return undefined;
  if (/\b(?:i|we)(?: have| had)?(?: (?:managed|was able|were able) to)?$|\bi have got \w+(?: \w+)?$/.test(tail)) {
    if (isFigurative(verb, rest)) return { act: 'state', rule: 'figure-of-speech' };
    // "I set timers" tells of a habit.
    const isHabit = tail === 'i' && verb.form === 'base' && /[^s]s$/.test(rest[0] ?? '') && !rest.includes('for');
    if (isHabit) return { act: 'state', rule: 'of-itself' };
    if (isPast || tail.endsWith(' to')) return { act: 'done', rule: 'own-past', isOwn: true };
  }
  if (/\b(?:i am|we are)$/.test(tail)) {
    return verb.form === 'gerund' && !isFigurative(verb, rest)
      ? { act: 'done', rule: 'under-way', isOwn: true }
      : { act: 'state', rule: 'of-itself' };
  }
  if (/\b(?:(?:i|we) (?:will|shall)(?: be)?|am going to|let me)$/.test(tail)) {
    return isFigurative(verb, rest)
      ? { act: 'social', rule: 'figure-of-speech' }
      : { act: 'promise', rule: 'own-future', isOwn: true };
  }
  if (/\bwill(?: be)?$/.test(tail) && !lead.includes('need')) return { act: 'promise', rule: 'future' };
  if (/\bshould be$/.test(tail) && words.includes('now')) return { act: 'done', rule: 'passive' };
  if (/\bshould be$/.test(tail) && (isPast || verb.base === 'open') && !lead.includes('you'))
    return { act: 'done', rule: 'past-passive' };
  if (lead.some((word) => MODALS.has(word)) || /\b(?:to|try|for|by)$/.test(tail)) {
    return lead.some((word) => MODALS.has(word) || /^(?:you|try|happy)$/.test(word))
      ? { act: 'offer', rule: 'possibility' }
      : undefined;
  }
  if (/\b(?:i|we) have been$/.test(tail) || lead[0] === 'you') return undefined;
  if (!isPast || lead.at(-1) === 'as' || (verb.base === 'call' && tail.endsWith('been') && rest.length > 1))
    return undefined;
  if (/\b(?:has|have|is) been$|\b(?:is|are) being$/.test(tail)) return { act: 'done', rule: 'passive' };
  const isOfThing = topicOf(lead).things.length > 0 || /^(?:it|they|that|your)$/.test(lead[0] ?? '');
  if (/\b(?:was|were)$/.test(tail)) {
    const isHistory =
      words.includes('already') || rest[0] === 'by' || /\b(?:19|20)\d\d\b|\bon [a-z]+ \d/.test(rest.join(' '));
    return isOfThing && !isHistory ? { act: 'done', rule: 'past-passive' } : { act: 'state', rule: 'another-time' };
  }
  if (/\b(?:has|have)$/.test(tail))
    return isOfThing && !/ing$/.test(rest[0] ?? '') ? { act: 'done', rule: 'passive' } : undefined;
  const isBare =
    lead.length <= 6 &&
    !lead.some(
      (word) =>
        FINITE.has(word) || BE.has(word) || KEEPING.test(word) || /^(?:he|she|they|it|who|someone|with)$/.test(word),
    );
  const isHeadline =
    isBare &&
    (rest.length === 0 || AFTER_HEADLINE.has(rest[0] ?? '')) &&
    !rest.some((word) => word === 'is' || word === 'are');
  return isHeadline ? { act: 'done', rule: 'headline' } : undefined;
}

/** "I've started to understand", "let me set the scene", "I'll stop here". */
function isFigurative({ base }: Verb, rest: readonly string[]): boolean {
  const [next = '', after = ''] = rest;
  if (/^(?:start|begin|stop)$/.test(base) && /^(?:to|by|with|here|there)$/.test(next)) return true;
  if (/^(?:my|myself)$/.test(next)) return topicOf([after]).things.length === 0;
  return /^(?:with|along|around|aside|out|into|sure|sense)$/.test(next) || (base === 'set' && after === 'scene');
}

/** "The door is locked", "lights off". */
export function stateIn(words: readonly string[]): Parse | undefined {
  // In "the light that was off is on", the last verb is the main one.
  const copula = words.findIndex(
    (word, at) => BE.has(word) && !(at > 1 && /^(?:that|which)$/.test(words[at - 1] ?? '')),
  );
  if (words[copula - 1] === 'to') return undefined;
  if (
    copula !== -1 &&
    words
      .slice(0, copula)
      .some((word) => MODALS.has(word) || /^(?:i|wish|hope|sure|whether|if|check|glad|will)$/.test(word))
  )
    return undefined;
  const from = copula === -1 ? words.findLastIndex((word) => !/^(?:now|again|too|already)$/.test(word)) : copula + 1;
  const at = words.findIndex(
    (word, index) =>
      index >= from &&
      !ADVERBS.has(word) &&
      !NEGATIONS.has(word) &&
      !BE.has(word) &&
      !/^(?:back|wide|way)$/.test(word) &&
      !(word === 'the' && words[index + 1] === 'way'),
  );
  const change = resultAt(words, at);
  if (change === undefined || (copula === -1 && (words.length > 4 || words.includes('or')))) return undefined;
  const isNew = words.includes('now') && !/\b(?:right|for) now\b/.test(words.join(' '));
  return { act: isNew ? 'done' : 'state', rule: isNew ? 'now-so' : copula === -1 ? 'bare-state' : 'is-so', change };
}
