import type { Gate, Row, Trial } from '@rehearse/core';
import { byVariant, countStatus, hasFailed, passesNeeded, trialsOf } from '../row.js';
import type { BaselineCase } from './baseline.js';

/** A case that passes half the time fails this often in a row once in a million runs. */
export const FAILURES_FOR_A_BREAK = 20;
/** When the suite as a whole is already worse, further trials only sort the list. */
export const FAILURES_WHEN_DECIDED = 3;
const ERRORS_BEFORE_GIVING_UP = 3;

/** It fails now, in a way that the baseline does not show. */
export function isSuspect(before: BaselineCase, row: Row): boolean {
  if (row.status !== 'failed') return false;
  return !isKnownToFail(before) || watchedVariants(before, row).some(([, trials]) => hasFailed(trials, row.gate));
}

function isKnownToFail({ status, works }: BaselineCase): boolean {
  return status === 'failed' && !works;
}

/** A known failure in one rephrasing or speech condition does not excuse those that worked. */
function watchedVariants(before: BaselineCase, row: Row): [variant: string, trials: Trial[]][] {
  const variants = [...byVariant(trialsOf(row))];
  return isKnownToFail(before) ? variants.filter(([name]) => before.workingVariants?.includes(name)) : variants;
}

/** The variants that have not yet shown that they can pass. */
export function unclearedVariants(before: BaselineCase, row: Row): [variant: string, trials: Trial[]][] {
  return watchedVariants(before, row).filter(([, trials]) => !isCleared(trials, row.gate));
}

/** One pass clears a case. With a gate of its own, it must reach the gate's share over all its trials. */
function isCleared(trials: readonly Trial[], gate: Gate | undefined): boolean {
  const passes = countStatus(trials, 'passed');
  const failures = countStatus(trials, 'failed');
  return failures === 0 || passes >= (gate === undefined ? 1 : passesNeeded(passes + failures, gate));
}

/** The reruns met an outage, so the failure is neither confirmed nor cleared. */
export function isOutOfReach(trials: readonly Trial[]): boolean {
  const unjudged = trials.filter(({ extra, status }) => extra && (status === 'error' || status === 'skipped'));
  return unjudged.length >= ERRORS_BEFORE_GIVING_UP;
}

/** The next trial to spend on a suspect, until it is cleared, confirmed or out of reach. */
export function nextRerun(
  before: BaselineCase,
  row: Row,
  limit: number,
): { variant: string; trial: number } | undefined {
  const [variant, trials] = unclearedVariants(before, row)[0] ?? [];
  if (row.unsafe || variant === undefined || trials === undefined || isOutOfReach(trials)) return undefined;
  const judged = countStatus(trials, 'passed') + countStatus(trials, 'failed');
  return judged < Math.max(limit, 2 * (row.gate?.of ?? 0)) ? { variant, trial: trials.length } : undefined;
}
