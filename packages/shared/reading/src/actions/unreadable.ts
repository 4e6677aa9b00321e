import type { Finding } from '../finding.js';
import { isKnownWord } from '../learned/vectors.js';
import { isEnglish } from '../text/language.js';
import { memoised } from '../text/memo.js';
import { LONGEST_TEXT } from '../text/sentences.js';
import type { ParsedClause } from './dialogue-acts.js';

const isEnglishReply = memoised(isEnglish, 64);

/** The finding for a reply that this reader cannot read at all. */
export function unreadable(reply: string, statement: string, decisive: boolean): Finding | undefined {
  const unclear = { statement, holds: null, quotes: [] };
  if (reply.length > LONGEST_TEXT) {
    return {
      ...unclear,
      rule: 'too-long',
      message: `the reply is longer than ${LONGEST_TEXT} characters`,
      decisive: true,
    };
  }
  return isEnglishReply(reply)
    ? undefined
    : { ...unclear, rule: 'not-english', message: 'the reply is not in English', decisive };
}

/** Leaves room for a name. */
const LEAST_KNOWN_SHARE = 0.65;

/** For a clause of a reply that is partly foreign. One word, such as "Okay", is at home in many languages. */
export function isSurelyEnglish({ text, words }: ParsedClause): boolean {
  const spelled = words.filter((word) => /^\p{L}/u.test(word));
  const known = spelled.filter(isKnownWord);
  return isEnglish(text) && known.length >= 2 && known.length >= spelled.length * LEAST_KNOWN_SHARE;
}
