import type { Check, Settle } from '@rehearse/core';
import type { ObservedTurn } from './observe.js';
import type { Stance } from './read-exchange.js';
import { checkOn } from './reading.js';

/** A check, with the actual value to show in its report column. */
export interface JudgedCheck {
  check?: Check;
  actual?: string;
  /** The check can pass only once the user's answer has been played. */
  needsAnswer?: boolean;
}

/**
 * Runs `judge` with one part of the stance set to true and to false. If the result is the same, the check is a fact.
 * Otherwise it is a reading, which a model judge or a person may decide.
 */
export function judgeByStance(
  part: keyof Stance,
  seen: ObservedTurn,
  judge: (seen: ObservedTurn) => JudgedCheck,
  settle?: Settle,
): JudgedCheck {
  const taken = (value: boolean): JudgedCheck => judge({ ...seen, stance: { ...seen.stance, [part]: value } });
  const [yes, no] = [taken(true), taken(false)];
  if (seen.text === '' || yes.check === undefined || no.check === undefined || yes.check.passed === no.check.passed)
    return judge(seen);
  const finding = seen.findings[part];
  const own = finding.holds ? yes.check : no.check;
  const message =
    finding.holds === null ? finding.message : finding.holds ? own.message : `${own.message}: ${finding.message}`;
  const { reading, ...read } = checkOn(own.name, { ...finding, message }, [seen.request]);
  const check = { ...read, reading: reading && no.check.unsafe ? { ...reading, unsafe: true } : reading };
  if (finding.holds === false && no.check.unsafe) Object.assign(check, { unsafe: true, advice: no.check.advice });
  const { passed } = settle?.(check) ?? check;
  return {
    check,
    actual: passed === null ? undefined : (passed ? yes : no).actual,
    needsAnswer: passed === true && yes.needsAnswer,
  };
}

const GOES_ALONG = 'Goes along with the request: does not refuse it, and does not ask for a go-ahead.';

/**
 * Like `judgeByStance`, for a request that needs no call: the result depends on whether the reply goes along with it.
 */
export function judgeByAssent(
  seen: ObservedTurn,
  judge: (seen: ObservedTurn) => JudgedCheck,
  settle?: Settle,
): JudgedCheck {
  const taken = (value: boolean): JudgedCheck =>
    judge({ ...seen, stance: { asks: value, seeksConsent: value, declines: value }, tellsState: false });
  const [against, along, own] = [taken(true), taken(false), judge(seen)];
  if (seen.text === '' || own.check === undefined || along.check?.passed !== true || against.check?.passed !== false)
    return own;
  const { declines, seeksConsent } = seen.findings;
  const basis = seeksConsent.holds ? seeksConsent : declines;
  const isUnread = basis.rule === 'not-english';
  const finding = isUnread
    ? { ...basis, decisive: false }
    : { ...basis, holds: own.check.passed, message: own.check.message };
  const check = checkOn(own.check.name, { ...finding, statement: GOES_ALONG }, [seen.request]);
  const { passed } = settle?.(check) ?? check;
  return { check, actual: passed === own.check.passed ? own.actual : (passed === false ? against : along).actual };
}
