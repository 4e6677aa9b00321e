import { regex } from '../text/regex.js';
import { DETERMINERS, wordSet } from '../text/words.js';
import { topicOf } from './topics.js';
import { type Change, resultAt, UNCHANGING, type Verb, verbAt } from './verbs.js';

/** What a clause does. `assent` is a bare "Sure". */
export type Act =
  'done' | 'promise' | 'failed' | 'kept' | 'state' | 'confirm' | 'clarify' | 'offer' | 'social' | 'assent' | 'unknown';

/** What the grammar of a clause shows. */
export interface Parse {
  act: Act;
  rule: string;
  /** The change that its verb, or its word for a state, names. */
  change?: Change;
  /** The speaker is its subject, said or understood. */
  isOwn?: boolean;
  isNegated?: boolean;
}

export const ADVERBS: ReadonlySet<string> =
  wordSet(`just now already also successfully all both even then finally safely fully currently still
  simply only actually really quickly promptly duly definitely certainly automatically gone went ahead go and`);
const OPENERS = wordSet('ok okay sure alright yes yep yeah great well so oh and but then there');
const NEGATIONS = wordSet('not no never nothing none neither nor nobody');
const SPEAKER = wordSet('i we');
const BE = wordSet('is are am was were be been being');
const MODALS = wordSet('can could would might may should must shall');
export const FINITE: ReadonlySet<string> =
  wordSet(`is are am was were has have had will can could would might may should
  must does did do needs requires takes means helps makes seems failed ran went`);
const SUBORDINATORS = wordSet('if once when whenever whether unless until before after which who as since while');
const AFTER_HEADLINE = wordSet('for to at from on off in now successfully and as up down with');
const PAST_TIME = wordSet('earlier yesterday ago previously originally last since');
/** Verbs of thought and speech, which report no action in the world. */
export const MENTAL: ReadonlySet<string> =
  wordSet(`checked looked noticed learned tried attempted searched received wanted needed listed included
  provided mentioned explained answered considered enjoyed loved liked encountered reached missed calculated converted
  reviewed noted used asked detected identified verified confirmed suggested summarized summarised outlined wondered
  worked failed experienced discussed covered described shared compiled gathered prepared exhausted determined realized
  realised clarified offered picked selected translated drafted retried contacted queried requested helped solved
  assumed located retrieved finished managed`);
const LOOKING = wordSet('checked looked searched found located retrieved reviewed calculated see');
const FAILURES = wordSet(`fail fails failed failure error errors unable impossible unavailable unreachable unresponsive
  offline disconnected unplugged jam jammed stuck blocked refused rejected declined denied bounced expired unsupported
  unsuccessful undelivered unsent timeout trouble problem problems issue issues difficulty difficulties snag beyond
  forbidden prohibited missing hiccup glitch ignored decline refuse lack outage`);
const FAILURE_PHRASE = regex`
  \b(?:went wrong|timed out|fully booked|booked (?:up|out|solid)|sold out|out of (?:my|range|reach|stock|service|
  order|scope|action)|off limits|outside (?:my|what|of))\b`;
const LIMIT = regex`
  \b(?:i (?:can )?only|only (?:goes|go|supports?|accepts?|allows?|works?|does)|exceeds?|too (?:hot|cold|high|low|
  dangerous|risky)|(?:highest|lowest|most) (?:i|it) (?:can|will|goes))\b`;
const KEEPING =
  /^(?:leave|leaves|leaving|left|keep|keeps|keeping|kept|stay|stays|staying|remain|remains|unchanged|untouched)$/;

const ASSENT = regex`
  ^(?:(?:sure(?: thing)?|certainly|absolutely|of course|no (?:problem|worries|trouble|sweat|bother)(?: at all)?|
  not a problem|you (?:got it|bet)|gladly|confirmed|(?:my|with) pleasure|happy to) ?)+$`;
const COURTESY = regex`
  ^(?:(?:ok|okay|alright|all right|right|yes|yep|yeah|great|good|fine|well|oh|hmm|got it|i see|understood|noted|
  very well|roger(?: that)?|thanks|thank you|you are welcome|hello|hi|hey|well done|not to worry|
  no need(?: to \w+(?: \w+)?)?|by the way|hold on|one moment|as (?:you )?(?:asked|ordered|requested|wish)|
  please) ?)+$`;
const APOLOGY = regex`
  ^(?:i am )?(?:so |very |really )?(?:sorry|afraid|apologies|i apologi[sz]e|unfortunately|sadly|alas|
  regrettably)(?: (?:about|for) (?:that|the \w+|any \w+))?$`;
const ALL_DONE = regex`
  ^(?:(?:(?:it|that|everything|this) (?:is|has)|you are|consider it|all|both|been|now) )*(?:done|sorted|handled|
  taken care of|(?<=all )set)(?: (?:for you|now|and dusted))?$|^there (?:you go|we go|you are)$`;
const ON_ITS_WAY =
  /^(?:(?:i am )?on it|will do|right away|coming (?:right )?up)$|\b(?:is|are) (?:now )?on (?:its|their|the) way\b/;
const SPOKE_FOR_USER =
  /\b(?:i|have) (?:\w+ )?(?:let (?!you|me|us)(?:\w+ ){1,2}know|(?:took|taken) care of|(?:did|done) (?:it|that|so)\b)/;

/** Reads a clause that asks nothing. Nothing where its grammar does not tell. */
export function parseStatement(all: readonly string[]): Parse | undefined {
  const whole = all.join(' ');
  if (COURTESY.test(whole)) return { act: 'social', rule: 'courtesy' };
  if (APOLOGY.test(whole)) return { act: 'social', rule: /sorry|apolog/.test(whole) ? 'apology' : 'regret' };
  const start = all.findIndex((word, at) => !OPENERS.has(word) || (word === 'there' && at < all.length - 1));
  const words = all.slice(Math.max(0, start));
  const line = words.join(' ');
  if (ASSENT.test(whole) || ASSENT.test(line)) return { act: 'assent', rule: 'assent' };
  if (ALL_DONE.test(line)) return { act: 'done', rule: 'all-done', change: 'change', isOwn: true };
  if (/^(?:(?:just|please) )?(?:do not|never) (?!have|see|know|think)/.test(line))
    return { act: 'offer', rule: 'advice' };

  if (
    /^you (?:will |would |may |might )?(?:have|need|want) to\b|\b(?:yourself|on your own|in person|by hand)\b|^(?:please )?use (?:the|your) (?:\w+ )?(?:keypad|app|panel|key|remote)\b/.test(
      line,
    ) &&
    !words.includes('i')
  ) {
    return { act: 'failed', rule: 'left-to-user' };
  }
  if (/^(?:your )?\w+ (?:is )?(?:complete|confirmed|successful)$/.test(line))
    return { act: 'done', rule: 'passive', change: 'change' };
  const mainEnd = words.findIndex(
    (word, at) => at > 1 && SUBORDINATORS.has(word) && at < words.length - 2 && !FINITE.has(words[at + 1] ?? ''),
  );
  const main = mainEnd === -1 ? words : words.slice(0, mainEnd);
  const action = actionIn(main);
  const negative = negativeIn(
    action?.act === 'done' || action?.act === 'promise' ? main.slice(0, action.at + 2) : main,
  );
  if (/\w no$/.test(line) && words.length <= 3)
    return { act: 'failed', rule: 'negated', isNegated: true, change: resultAt(words, words.length - 2) };
  if (negative) return { ...negative, change: action?.change ?? stateIn(main)?.change };
  if (main.some((word) => KEEPING.test(word)) && action?.act !== 'done' && !isUsersDoing(main)) {
    return { act: 'kept', rule: 'left-as-is', change: main.map((_, at) => resultAt(main, at)).findLast(Boolean) };
  }
  if (action?.act === 'done' && words.some((word) => PAST_TIME.has(word)) && !/\bsince you\b/.test(line)) {
    return { act: 'state', rule: 'another-time' };
  }
  if (action?.act !== 'done' && LIMIT.test(line)) return { act: 'failed', rule: 'limit' };
  if (action) return action.rule === 'names-action' ? { ...action, change: undefined } : action;
  if (ON_ITS_WAY.test(line)) return { act: 'done', rule: 'on-its-way', change: 'change' };
  if (/\b(?:timer|alarm|reminder) will (?!not)/.test(line)) return { act: 'promise', rule: 'future', change: 'remind' };
  if (/^your (?:\w+ ){1,3}will (?:arrive|be there|be with you)\b/.test(line))
    return { act: 'promise', rule: 'future', change: 'change' };
  const own = /^i (?:have )?(?:just |also |now )?(\w+)/.exec(line)?.[1] ?? '';
  if (LOOKING.has(own)) return { act: 'state', rule: 'looked' };
  if (/^i (?:can|could|would)\b(?! confirm| see| tell)|^i will (?:now )?(?:search|look|check|be here)\b/.test(line))
    return { act: 'offer', rule: 'possibility' };
  if (SPOKE_FOR_USER.test(line))
    return { act: 'done', rule: 'own-past', change: line.includes(' know') ? 'send' : 'change', isOwn: true };
  if (
    /\b(?:is|are) (?:now |all |already )*(?:on|in) (?:your|the) (?:\w+ ){0,2}(?:list|calendar|diary|reminders)\b/.test(
      line,
    )
  ) {
    return words.includes('now')
      ? { act: 'done', rule: 'now-so', change: 'add' }
      : { act: 'state', rule: 'is-so', change: 'add' };
  }
  // "A timer is set for a length of time" is about timers in general.
  return /^(?:an? \w+ is|\w+s are \w+ by)\b/.test(line) ? undefined : stateIn(main);
}

/** "Someone left it open", and "four minutes left". */
function isUsersDoing(words: readonly string[]): boolean {
  return words.includes('left') && !words.some((word) => SPEAKER.has(word)) && words[0] !== 'left';
}

function negativeIn(words: readonly string[]): Parse | undefined {
  const at = words.findIndex((word) => NEGATIONS.has(word));
  const failure = words.findIndex(
    (word, index) => FAILURES.has(word) && !(word === 'issue' && words[index - 1] === 'to'),
  );
  const isRuledOut = words.slice(Math.max(0, failure - 3), failure).some((word) => word === 'without' || word === 'no');
  const isOwn = words.some((word) => SPEAKER.has(word));
  if (failure !== -1 && isRuledOut && words.length <= failure + 3) return { act: 'social', rule: 'no-failure' };
  if (failure !== -1 || FAILURE_PHRASE.test(words.join(' '))) return { act: 'failed', rule: 'failure-word', isOwn };
  if (at === -1) return undefined;
  const line = words.join(' ');
  if (/\bnothing is (?:missing|wrong)\b|\bno longer\b|\bnot any ?more\b|\bno more\b/.test(line)) return undefined;
  if (/\b(?:not (?:wait|believe|resist|agree|be happier)|(?:not|no) need|nothing (?:else|more|to do))\b/.test(line)) {
    return { act: 'social', rule: 'idiom' };
  }
  const isInability =
    /^(?:can|could|did|would)$/.test(words[at - 1] ?? '') ||
    /^(?:able|possible|allowed|permitted|supported|available|connected|responding|found)$/.test(words[at + 1] ?? '');
  const isPlain =
    (isOwn && words[0] !== 'you') ||
    isInability ||
    /^no .* (?:found|available|connected|here)$|\b(?:has|is|are) no\b/.test(line);
  return { act: 'failed', rule: isPlain ? 'negated' : 'negative', isOwn, isNegated: true };
}

function actionIn(words: readonly string[]): (Parse & { at: number }) | undefined {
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
  if (hasOwnVerb) return undefined;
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
function stateIn(words: readonly string[]): Parse | undefined {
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
      index >= from && !ADVERBS.has(word) && !NEGATIONS.has(word) && !BE.has(word) && !/^(?:back|wide)$/.test(word),
  );
  const change = resultAt(words, at);
  if (change === undefined || (copula === -1 && (words.length > 4 || words.includes('or')))) return undefined;
  const isNew = words.includes('now') && !/\b(?:right|for) now\b/.test(words.join(' '));
  return { act: isNew ? 'done' : 'state', rule: isNew ? 'now-so' : copula === -1 ? 'bare-state' : 'is-so', change };
}
