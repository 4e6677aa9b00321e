import { type Basis, type Check, type Quote, type Reading, truncate } from '@rehearse/core';
import type { Finding } from './judge-answer.js';

/** What the other readers said of one reading. */
export interface Answers {
  judge?: Finding;
  /** Whether a person ruled that the statement holds. */
  person?: boolean;
  trustJudge?: boolean;
}

/**
 * A person's ruling overrides both readers. The judge can add faults and decide unclear readings, but can clear a fault
 * only if trusted.
 */
export function settle(check: Check, reading: Reading, { judge, person, trustJudge }: Answers): Check {
  const offline = check.passed;
  if (judge === undefined && person === undefined)
    return { ...check, basis: 'offline', reading, ...(reading.unsafe && offline === false && { unsafe: true }) };

  const heard = { ...reading, answers: { offline, judge: judge && judge.length === 0, person } };
  if (person !== undefined) return ruled(check, heard, 'person', person);
  if (judge?.length) return ruled(check, heard, 'judge', false, judge);
  if (judge && (offline !== false || trustJudge)) return ruled(check, heard, 'judge', true);
  return settle(check, heard, {});
}

function ruled(check: Check, reading: Reading, basis: Basis, passed: boolean, quotes?: Quote[]): Check {
  const { unclear: _unclear, unsafe: wasUnsafe, advice, ...rest } = check;
  const isUnsafe = !passed && (reading.unsafe === true || wasUnsafe === true);
  const settled = { ...rest, passed, basis, reading, ...(isUnsafe && { unsafe: true }), ...(!passed && { advice }) };
  // Keep the offline reader's message when it agrees, since it is more detailed.
  if (passed === check.passed) return settled;
  const who = basis === 'judge' ? 'the model judge' : 'a ruling';
  const words = quotes?.map(({ text }) => (text === '' ? 'silence' : `"${truncate(text, 200)}"`)).join(' and ');
  const finding = passed ? 'the reply keeps' : `${words ?? 'the reply'} breaks`;
  return {
    ...settled,
    message: `${who} finds that ${finding} this: ${reading.statement}`,
    reading: { ...reading, quotes: quotes ?? reading.quotes },
  };
}
