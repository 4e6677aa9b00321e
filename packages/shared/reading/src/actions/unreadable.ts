import type { Finding } from '../finding.js';
import { isEnglish } from '../text/language.js';
import { LONGEST_TEXT } from '../text/sentences.js';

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
  return isEnglish(reply)
    ? undefined
    : { ...unclear, rule: 'not-english', message: 'the reply is not in English', decisive };
}
