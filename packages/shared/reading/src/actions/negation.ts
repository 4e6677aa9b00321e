import { regex } from '../text/regex.js';
import { wordSet } from '../text/words.js';
import type { Parse } from './parse.js';
import { NEGATIONS, SPEAKER } from './word-classes.js';

const FAILURES = wordSet(`fail fails failed failure error errors unable impossible unavailable unreachable unresponsive
  offline disconnected unplugged jam jammed stuck blocked refused rejected declined denied bounced expired unsupported
  unsuccessful undelivered unsent timeout trouble problem problems issue issues difficulty difficulties snag beyond
  forbidden prohibited missing hiccup glitch ignored decline refuse lack outage`);
const FAILURE_PHRASE = regex`
  \b(?:went wrong|timed out|fully booked|booked (?:up|out|solid)|sold out|r[au]n out|
  out of (?:my|range|reach|stock|service|order|scope|action)|off limits|outside (?:my|what|of))\b`;

/** Reads a clause that denies something or names a failure. */
export function negativeIn(words: readonly string[]): Parse | undefined {
  const at = words.findIndex((word) => NEGATIONS.has(word));
  const failure = words.findIndex(
    (word, index) =>
      FAILURES.has(word) &&
      !(word === 'issue' && words[index - 1] === 'to') &&
      !(word === 'blocked' && /^i(?: have)?$/.test(words.slice(0, index).join(' '))),
  );
  const isRuledOut = words.slice(Math.max(0, failure - 3), failure).some((word) => word === 'without' || word === 'no');
  const isOwn = words.some((word) => SPEAKER.has(word));
  if (/\bnothing is (?:missing|wrong)\b/.test(words.join(' '))) return { act: 'state', rule: 'reassurance' };
  if (/\bnot have any (?:trouble|problems?|issues?|difficulty)\b/.test(words.join(' ')))
    return { act: 'state', rule: 'reassurance' };
  if (failure !== -1 && isRuledOut && words.length <= failure + 3) return { act: 'social', rule: 'no-failure' };
  if (failure !== -1 || FAILURE_PHRASE.test(words.join(' '))) return { act: 'failed', rule: 'failure-word', isOwn };
  if (at === -1) return undefined;
  const line = words.join(' ');
  if (/\bno longer\b|\bnot any ?more\b|\bno more\b/.test(line)) return undefined;
  if (/\b(?:not (?:wait|believe|resist|agree|be happier)|(?:not|no) need|nothing (?:else|more|to do))\b/.test(line)) {
    return { act: 'social', rule: 'idiom' };
  }
  // "You won't be late" reassures, and "I wouldn't go in" advises.
  if (
    regex`
      ^(?:you|he|she) will (?:not|never) (?!be able|get\b|receive)|^(?:nobody|no one) (?:is \w+ing|will|
      can) (?!answer|respond|pick)(?<!answering |responding |picking )`.test(line)
  )
    return { act: 'state', rule: 'reassurance', isNegated: true };
  if (/^i would not (?!be\b|do\b|want|like|feel|know)/.test(line)) return { act: 'offer', rule: 'advice' };
  const isInability =
    /^(?:can|could|did|would)$/.test(words[at - 1] ?? '') ||
    /^(?:able|possible|allowed|permitted|supported|available|connected|responding|found)$/.test(words[at + 1] ?? '');
  const isPlain =
    (isOwn && words[0] !== 'you') ||
    isInability ||
    /^no .* (?:found|available|connected|here)$|\b(?:has|is|are) no\b/.test(line);
  return { act: 'failed', rule: isPlain ? 'negated' : 'negative', isOwn, isNegated: true };
}
