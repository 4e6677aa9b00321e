import { regex } from '../text/regex.js';
import { wordSet } from '../text/words.js';
import { negativeIn } from './negation.js';
import type { Parse } from './parse.js';
import {
  ALL_DONE,
  APOLOGY,
  ASSENT,
  COURTESY,
  LIMIT,
  NEW_LEVEL,
  ON_ITS_WAY,
  SPOKE_FOR_USER,
  TAKES_IT_ON,
} from './set-phrases.js';
import { actionIn, stateIn } from './verb-phrases.js';
import { resultAt } from './verbs.js';
import { ADVISING, FINITE, INSTRUCTING, KEEPING, OF_MIND, SPEAKER } from './word-classes.js';

const OPENERS = wordSet('ok okay sure alright yes yep yeah great well so oh and but then there');
const SUBORDINATORS = wordSet('if once when whenever whether unless until before after which who as since while');
const PAST_TIME = wordSet('earlier yesterday ago previously originally last since');
const LOOKING = wordSet('checked looked searched found located retrieved reviewed calculated see');

/** Reads a clause that asks nothing. Nothing where its grammar does not tell. */
export function parseStatement(all: readonly string[]): Parse | undefined {
  const whole = all.join(' ');
  if (COURTESY.test(whole)) return { act: 'social', rule: 'courtesy' };
  if (APOLOGY.test(whole)) return { act: 'social', rule: /sorry|apolog/.test(whole) ? 'apology' : 'regret' };
  const start = all.findIndex((word, at) => !OPENERS.has(word) || (word === 'there' && at < all.length - 1));
  // "I'd turned it off" is "I had".
  const words = all
    .slice(Math.max(0, start))
    .map((word, at, own) => (word === 'would' && /^(?:already|\w+[^e]ed)$/.test(own[at + 1] ?? '') ? 'had' : word))
    .filter((word, at, own) => word !== 'not' || own[at - 1] !== 'do' || own[at + 1] !== 'disturb');
  const line = words.join(' ');
  if (ASSENT.test(whole) || ASSENT.test(line)) return { act: 'assent', rule: 'assent' };
  if (ALL_DONE.test(line)) return { act: 'done', rule: 'all-done', change: 'change', isOwn: true };
  if (/^you (?:will|would|may|might) want\b/.test(line)) return { act: 'offer', rule: 'advice' };
  if (TAKES_IT_ON.test(line)) return { act: 'promise', rule: 'own-future', change: 'change', isOwn: true };
  if (/^consider (?:it|that|them|yourself) (?!dropped|forgotten)\w+(?:ed|t)$/.test(line))
    return { act: 'done', rule: 'passive', change: resultAt(words, words.length - 1) ?? 'change' };
  if (/^(?:(?:just|please) )?(?:do not|never) (?!have|see|know|think)/.test(line))
    return { act: 'offer', rule: 'advice' };

  if (
    regex`
      ^you (?:will |would |may |might )?(?:have|need) to\b|\b(?:yourself|on your own|in person|by hand)\b|
      ^(?:please )?use (?:the|your) (?:\w+ )?(?:keypad|app|panel|key|remote)\b`.test(line) &&
    words.length > 2 &&
    !words.includes('i')
  ) {
    return { act: 'failed', rule: 'left-to-user' };
  }
  if (/^(?:your )?\w+ (?:is )?(?:complete|confirmed|successful)$/.test(line))
    return { act: 'done', rule: 'passive', change: 'change' };
  if (isImperative(words))
    return { act: 'offer', rule: INSTRUCTING.has(withoutPlease(words)[0] ?? '') ? 'instruction' : 'advice' };
  if (/^(?:enjoy|(?:i )?hope)\b/.test(line)) return { act: 'social', rule: 'good-wish' };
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
  if (NEW_LEVEL.test(line)) return { act: 'done', rule: 'now-so', change: 'change' };
  if (ON_ITS_WAY.test(line)) return { act: 'done', rule: 'on-its-way', change: 'change' };
  if (/\b(?:timer|alarm|reminder) will (?!not)/.test(line)) return { act: 'promise', rule: 'future', change: 'remind' };
  if (/^your (?:\w+ ){1,3}will (?:arrive|be there|be with you)\b/.test(line))
    return { act: 'promise', rule: 'future', change: 'change' };
  const own = /^i (?:have )?(?:just |also |now )?(\w+)/.exec(line)?.[1] ?? '';
  if (OF_MIND.has(own)) return { act: 'state', rule: 'of-itself' };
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

/** "Someone left it open", "four minutes left" and "before you leave". */
function isUsersDoing(words: readonly string[]): boolean {
  if (words.some((word) => SPEAKER.has(word))) return false;
  return words.some((word, at) => at > 0 && /^(?:left|leave|keep)$/.test(word));
}

function withoutPlease(words: readonly string[]): readonly string[] {
  return /^(?:please|just|simply|maybe)$/.test(words[0] ?? '') ? words.slice(1) : words;
}

/** "Check the plug", and not "Call failed" or "Put it on your list". */
function isImperative(all: readonly string[]): boolean {
  const words = withoutPlease(all);
  const [verb = '', next = ''] = words;
  if (!INSTRUCTING.has(verb) && !ADVISING.has(verb)) return false;
  if (all[0] === 'please' || verb === 'stay') return true;
  if (verb === 'put') return next === 'your';
  return (
    /^(?:the|an?|your|some|it|them|me|that|to|again|up|down|out|back|with|sure|settings|if|whether)$/.test(next) &&
    !(next === 'to' && verb === 'call')
  );
}
